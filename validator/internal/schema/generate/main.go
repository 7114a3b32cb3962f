// Command generate derives the embedded schemas and the table of feature gates from the supported releases.
package main

import (
	"log"
	"os"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/schema"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/schema/upstream"
)

func main() {
	if err := generate(); err != nil {
		log.Fatal(err)
	}
}

func generate() error {
	for _, r := range release.Supported {
		crds, err := upstream.CRDs(r)
		if err != nil {
			return err
		}
		if err := writeTable(r.Slug(), crds); err != nil {
			return err
		}
	}
	if err := writeTable(schema.BuiltInTable, builtInKinds()); err != nil {
		return err
	}
	return writeGates("../release/gates_generated.go")
}

func writeTable(name string, crds []apiextensionsv1.CustomResourceDefinition) error {
	text, err := schema.Encode(crds)
	if err != nil {
		return err
	}
	return os.WriteFile("data/"+name+".jsonl", []byte(text), 0o644)
}
