package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/schema/upstream"
)

// goTypes names the source of version v1 for the projects that ship their CRDs without descriptions.
var goTypes = map[release.Project]string{release.KubeRay: "apis/ray/v1/*_types.go"}

// readStructs returns the struct types of a release's API by name, or none if its CRDs describe themselves.
func readStructs(r release.Release) (map[string]*ast.StructType, error) {
	pattern, ok := goTypes[r.Project]
	if !ok {
		return nil, nil
	}
	files, err := upstream.Files(r, pattern)
	if err != nil {
		return nil, err
	}
	structs := map[string]*ast.StructType{}
	for _, text := range files {
		file, err := parser.ParseFile(token.NewFileSet(), pattern, text, parser.ParseComments)
		if err != nil {
			return nil, err
		}
		for node := range ast.Preorder(file) {
			if spec, ok := node.(*ast.TypeSpec); ok {
				structs[spec.Name.Name], _ = spec.Type.(*ast.StructType)
			}
		}
	}
	return structs, nil
}

// marker matches the lines of a comment that are meant for code generators.
var marker = regexp.MustCompile(`(?m)^\s*\+.*\n`)

// addStruct describes the fields of a struct type by their comments.
func (d descriptions) addStruct(structs map[string]*ast.StructType, kind string, fields []string, typeName string) {
	if structs[typeName] == nil {
		return
	}
	for _, field := range structs[typeName].Fields.List {
		if field.Tag == nil {
			continue
		}
		under := fields
		if name, _, _ := strings.Cut(reflect.StructTag(strings.Trim(field.Tag.Value, "`")).Get("json"), ","); name != "" {
			under = append(slices.Clip(fields), name)
			d.add("v1", kind, under, marker.ReplaceAllString(field.Doc.Text(), ""))
		}
		written := types.ExprString(field.Type)
		d.addStruct(structs, kind, under, written[strings.LastIndexAny(written, "]*")+1:])
	}
}
