// Command reports prints each recorded case with its report, as a line of JSON, for the browser tests
// to hold the WebAssembly module against. Run it in the root of the repository.
package main

import (
	"encoding/json"
	"flag"
	"log"
	"os"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/recording"
)

func main() {
	stride := flag.Int("stride", 1, "take one case in so many")
	flag.Parse()
	suites, err := recording.Suites(".")
	if err != nil {
		log.Fatal(err)
	}
	out := json.NewEncoder(os.Stdout)
	for _, suite := range suites {
		for i := 0; i < len(suite.CaseNames); i += *stride {
			c := suite.Case(i)
			if err := out.Encode(map[string]any{"name": suite.Name + "/" + c.Name, "request": c.Request, "report": validator.Validate(c.Request)}); err != nil {
				log.Fatal(err)
			}
		}
	}
}
