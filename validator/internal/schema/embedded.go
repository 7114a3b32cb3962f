package schema

import (
	"embed"
	"strings"
)

//go:generate go run ./generate

//go:embed data/*.jsonl
var data embed.FS

// Fetch returns the text of a table that the page's module has only the first line of. See web/tools/engine/late-schemas.ts.
var Fetch func(name string) string

func load(name string) Catalog {
	path := "data/" + name + ".jsonl"
	file, err := data.Open(path)
	must(err)
	defer file.Close()
	return (&table{shipped: true}).decode(file, func() string {
		text, err := data.ReadFile(path)
		must(err)
		if whole := string(text); !strings.HasSuffix(whole, " ") {
			return whole
		}
		return Fetch(name)
	})
}
