package validator_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// The page's menu offers docs/examples as sound jobs.
func TestMenuExamples(t *testing.T) {
	files, err := filepath.Glob("../docs/examples/*/*.yaml")
	if err != nil || len(files) == 0 {
		t.Fatalf("no examples: %v", err)
	}
	for _, file := range files {
		name := strings.TrimSuffix(filepath.Base(file), ".yaml")
		t.Run(name, func(t *testing.T) {
			text, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			got := validator.Validate(validator.Request{Files: []validator.File{{Name: name, Text: string(text)}}})
			if got.Verdict != report.OK || slices.ContainsFunc(got.Findings, func(f report.Finding) bool { return f.Severity != report.Note }) {
				t.Fatalf("%s, with %+v", got.Verdict, got.Findings)
			}
			if filepath.Base(filepath.Dir(file)) == "kinds" {
				if !slices.ContainsFunc(got.Objects, func(o report.Object) bool { return strings.EqualFold(o.Kind, name) && o.Verdict == report.OK }) {
					t.Errorf("no object of the kind %s is checked", name)
				}
			}
		})
	}
}
