package validator_test

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// answer is a row of testdata/cases/expected.jsonl. The verdicts are a real cluster's; the rest is model-labelled.
type answer struct {
	File     string
	Verdicts []report.Verdict
	// Rule must fire, and Never must not.
	Rule, Never string
	// Warn asks for a warning, and Quiet for no finding.
	Warn, Quiet bool
	// Lines are where an error, or else the warning, may start.
	Lines []int
}

func TestCases(t *testing.T) {
	rows, err := os.ReadFile("testdata/cases/expected.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	answers := map[string]answer{}
	for row := range strings.Lines(string(rows)) {
		var want answer
		if err := json.Unmarshal([]byte(row), &want); err != nil {
			t.Fatal(err)
		}
		answers["cases/"+strings.TrimSuffix(want.File, ".yaml")] = want
	}
	for _, c := range fixtures(t) {
		if !strings.HasPrefix(c.Name, "cases/") {
			continue
		}
		t.Run(c.Name, func(t *testing.T) {
			got := validator.Validate(c.Request)
			answers[c.Name].check(t, got)
			checkFixes(t, c.Request, got)
		})
	}
}

func (want answer) check(t *testing.T, got validator.Report) {
	has := func(match func(report.Finding) bool) bool { return slices.ContainsFunc(got.Findings, match) }
	if !slices.Contains(want.Verdicts, got.Verdict) {
		t.Errorf("verdict %s, want %v", got.Verdict, want.Verdicts)
	}
	if want.Rule != "" && !has(func(f report.Finding) bool { return f.Rule == want.Rule }) {
		t.Errorf("no %s", want.Rule)
	}
	if has(func(f report.Finding) bool { return want.Quiet || f.Rule == want.Never }) {
		t.Errorf("a finding that is not due")
	}
	severity := report.Error
	if got.Verdict == report.OK {
		severity = report.Warning
	}
	if (severity == report.Error || want.Warn) && !has(func(f report.Finding) bool {
		return f.Severity == severity && (want.Lines == nil || slices.Contains(want.Lines, f.Line))
	}) {
		t.Errorf("no %s on lines %v", severity, want.Lines)
	}
	if t.Failed() {
		t.Log(got.Findings)
	}
}
