// Command typescript writes the JSON forms of a Go package's types as TypeScript, for the page.
//
// Usage: typescript PACKAGE-FOLDER OUTPUT-FILE
package main

import (
	"fmt"
	"go/ast"
	"go/doc"
	"go/parser"
	"go/token"
	"log"
	"os"
	"path/filepath"
	"reflect"
	"strings"
)

const header = "// Code generated from validator/report by \"go generate\". DO NOT EDIT.\n"

// renamed holds the Go names that mean something else in a browser or in the page.
var renamed = map[string]string{"Object": "ReportObject", "Request": "ResourceTotal"}

var scalars = map[string]string{"string": "string", "bool": "boolean", "int": "number", "int32": "number", "int64": "number", "float64": "number"}

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: typescript PACKAGE-FOLDER OUTPUT-FILE")
	}
	text, err := translate(os.Args[1])
	if err == nil {
		err = os.WriteFile(os.Args[2], []byte(text), 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func translate(folder string) (string, error) {
	paths, err := filepath.Glob(filepath.Join(folder, "*.go"))
	if err != nil {
		return "", err
	}
	positions := token.NewFileSet()
	var files []*ast.File
	for _, path := range paths {
		file, err := parser.ParseFile(positions, path, nil, parser.ParseComments)
		if err != nil {
			return "", err
		}
		files = append(files, file)
	}
	pkg, err := doc.NewFromFiles(positions, files, folder)
	if err != nil {
		return "", err
	}
	text := header
	for _, declared := range pkg.Types {
		text += "\n" + comment("", declared.Doc) + declaration(declared)
	}
	return text, nil
}

// declaration makes an interface of a struct, and a union of a type's constants.
func declaration(declared *doc.Type) string {
	spec := declared.Decl.Specs[0].(*ast.TypeSpec)
	if object, ok := spec.Type.(*ast.StructType); ok {
		return "export interface " + typeName(spec.Name) + members(object)
	}
	var values []string
	for _, group := range declared.Consts {
		for _, constant := range group.Decl.Specs {
			values = append(values, constant.(*ast.ValueSpec).Values[0].(*ast.BasicLit).Value)
		}
	}
	if values == nil {
		values = []string{typeName(spec.Type)}
	}
	return fmt.Sprintf("export type %s = %s;\n", typeName(spec.Name), strings.Join(values, " | "))
}

func members(object *ast.StructType) string {
	var embedded []string
	var fields string
	for _, field := range object.Fields.List {
		if field.Tag == nil {
			embedded = append(embedded, typeName(field.Type))
			continue
		}
		name, options, _ := strings.Cut(reflect.StructTag(strings.Trim(field.Tag.Value, "`")).Get("json"), ",")
		if name == "-" {
			continue
		}
		kind := typeName(field.Type)
		if strings.Contains(options, "omit") {
			name += "?"
		} else if _, pointer := field.Type.(*ast.StarExpr); pointer {
			kind += " | null"
		}
		fields += fmt.Sprintf("%s  %s: %s;\n", comment("  ", field.Doc.Text()), name, kind)
	}
	if embedded != nil {
		return " extends " + strings.Join(embedded, ", ") + " {\n" + fields + "}\n"
	}
	return " {\n" + fields + "}\n"
}

func typeName(expression ast.Expr) string {
	switch kind := expression.(type) {
	case *ast.Ident:
		if name := scalars[kind.Name] + renamed[kind.Name]; name != "" {
			return name
		}
		return kind.Name
	case *ast.StarExpr:
		return typeName(kind.X)
	case *ast.ArrayType:
		return typeName(kind.Elt) + "[]"
	case *ast.MapType:
		record := fmt.Sprintf("Record<%s, %s>", typeName(kind.Key), typeName(kind.Value))
		if typeName(kind.Key) != "string" {
			return "Partial<" + record + ">"
		}
		return record
	}
	log.Fatalf("no TypeScript form is known for a %T", expression)
	return ""
}

func comment(indent, text string) string {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	if text == "" {
		return ""
	}
	if len(lines) == 1 {
		return fmt.Sprintf("%s/** %s */\n", indent, lines[0])
	}
	return fmt.Sprintf("%[1]s/**\n%[1]s * %[2]s\n%[1]s */\n", indent, strings.Join(lines, "\n"+indent+" * "))
}
