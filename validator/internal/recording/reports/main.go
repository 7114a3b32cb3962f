// Command reports prints each recorded case with its report, as a line of JSON, for the browser tests
// to hold the WebAssembly module against. Run it in the root of the repository.
package main

import (
	"encoding/json"
	"log"
	"os"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/recording"
)

func main() {
	suites, err := recording.Suites(".")
	if err != nil {
		log.Fatal(err)
	}
	out := json.NewEncoder(os.Stdout)
	for _, suite := range suites {
		for i := range suite.CaseNames {
			c := suite.Case(i)
			if err := out.Encode(map[string]any{"name": suite.Name + "/" + c.Name, "request": c.Request, "report": validator.Validate(c.Request)}); err != nil {
				log.Fatal(err)
			}
		}
	}
}
