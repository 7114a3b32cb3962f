package validator_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"
)

const modulePrefix = "github.com/jobsetcheck/jobsetcheck/"

// packageCell matches `wasm/`, `validator/editor` and `internal/{a,b}`.
var packageCell = regexp.MustCompile("`([\\w/]+)(?:\\{([\\w,]+)\\})?`")

// packageRows reads the table in docs/architecture.md: each package's row, from the top.
func packageRows(t *testing.T) map[string]int {
	t.Helper()
	page, err := os.ReadFile("../docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	_, table, _ := strings.Cut(string(page), "| package | job |")
	table, _, _ = strings.Cut(table, "\n\n")
	rows := map[string]int{}
	for row, line := range strings.Split(table, "\n") {
		cell, _, _ := strings.Cut(strings.TrimPrefix(line, "|"), "|")
		for _, match := range packageCell.FindAllStringSubmatch(cell, -1) {
			for name := range strings.SplitSeq(match[2], ",") {
				if dir := path.Join(match[1], name); strings.HasPrefix(dir, "internal/") {
					rows["validator/"+dir] = row
				} else {
					rows[dir] = row
				}
			}
		}
	}
	return rows
}

// listedAs returns the entry that a package comes under, or "". That of validator stands for no subpackage.
func listedAs(rows map[string]int, dir string) string {
	for entry := dir; entry != "."; entry = path.Dir(entry) {
		if _, listed := rows[entry]; listed && (entry != "validator" || dir == entry) {
			return entry
		}
	}
	return ""
}

func TestImportsRunOneWay(t *testing.T) {
	rows, root := packageRows(t), os.DirFS("..")
	check := func(file string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(file) != ".go" || strings.HasSuffix(file, "_test.go") {
			return err
		}
		from := listedAs(rows, path.Dir(file))
		if from == "" {
			t.Errorf("%s is not in the package table of docs/architecture.md", path.Dir(file))
			return fs.SkipDir
		}
		parsed, err := parser.ParseFile(token.NewFileSet(), "../"+file, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, imported := range parsed.Imports {
			dir, ours := strings.CutPrefix(strings.Trim(imported.Path.Value, `"`), modulePrefix)
			if to := listedAs(rows, dir); ours && to != from && rows[to] <= rows[from] {
				t.Errorf("%s imports %s, which is not below it in the package table of docs/architecture.md", file, dir)
			}
		}
		return nil
	}
	for _, top := range []string{"validator", "wasm"} {
		if err := fs.WalkDir(root, top, check); err != nil {
			t.Fatal(err)
		}
	}
}
