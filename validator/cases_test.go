package validator_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/fixture"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// answer is a row of an expected.jsonl. The verdicts are a real cluster's, unless the row says "decided". Rules, warnings and lines are model-labelled.
type answer struct {
	File     string
	Verdicts []report.Verdict
	// Rule must fire, and Never must not.
	Rule, Never string
	// Warn asks for a warning, and Quiet for no error or warning.
	Warn, Quiet bool
	// Lines are where an error, or else the warning, may start.
	Lines    []int
	Complete bool
	// PodSets are those of a Workload that Kueue made, and Now what became of the JobSet "train".
	PodSets []struct{ Count int64 }
	Now     *struct {
		State   report.State
		Victims []string
	}
}

// readAnswers returns the rows of the files that match a pattern, by FOLDER/NAME.
func readAnswers(t *testing.T, pattern string) map[string]answer {
	t.Helper()
	answers := map[string]answer{}
	files, _ := filepath.Glob(pattern)
	for _, file := range files {
		rows, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for row := range strings.Lines(string(rows)) {
			var want answer
			if err := json.Unmarshal([]byte(row), &want); err != nil {
				t.Fatal(err)
			}
			answers[filepath.Base(filepath.Dir(file))+"/"+strings.TrimSuffix(want.File, ".yaml")] = want
		}
	}
	return answers
}

func TestCases(t *testing.T) {
	answers := readAnswers(t, "testdata/cases/expected.jsonl")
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

// TestAnswered holds whole reports to testdata/answered, whose folders are like testdata/cases, but have no recordings of their own.
func TestAnswered(t *testing.T) {
	cases, err := fixture.Fixtures("testdata/answered")
	if err != nil || len(cases) == 0 {
		t.Fatalf("read %d cases: %v", len(cases), err)
	}
	answers := readAnswers(t, "testdata/answered/*/expected.jsonl")
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			c.Request.Complete = answers[c.Name].Complete
			got := validator.Validate(c.Request)
			answers[c.Name].check(t, got)
			answers[c.Name].checkAdmission(t, got)
		})
	}
}

func (want answer) checkAdmission(t *testing.T, got validator.Report) {
	var counts []int64
	for _, set := range want.PodSets {
		counts = append(counts, set.Count)
	}
	if len(counts) > 0 && !slices.ContainsFunc(got.Routes, func(route report.Route) bool {
		var pods []int64
		for _, set := range route.PodSets {
			pods = append(pods, set.Pods)
		}
		return slices.Equal(sortedAboveZero(pods), sortedAboveZero(counts))
	}) {
		t.Errorf("no route has pod sets of %v Pods", counts)
	}
	if want.Now == nil {
		return
	}
	now := got.Objects[slices.IndexFunc(got.Objects, func(o report.Object) bool { return o.Kind == "JobSet" && o.Name == "train" })].Now
	var victims []string
	for _, victim := range now.Victims {
		victims = append(victims, victim.Name)
	}
	if slices.Sort(victims); now.State != want.Now.State || !slices.Equal(victims, want.Now.Victims) {
		t.Errorf("now %s %v, want %v", now.State, victims, *want.Now)
	}
}

func sortedAboveZero(counts []int64) []int64 {
	return slices.DeleteFunc(slices.Sorted(slices.Values(counts)), func(n int64) bool { return n == 0 })
}

func (want answer) check(t *testing.T, got validator.Report) {
	has := func(match func(report.Finding) bool) bool { return slices.ContainsFunc(got.Findings, match) }
	if !slices.Contains(want.Verdicts, got.Verdict) {
		t.Errorf("verdict %s, want %v", got.Verdict, want.Verdicts)
	}
	if want.Rule != "" && !has(func(f report.Finding) bool { return f.Rule == want.Rule }) {
		t.Errorf("no %s", want.Rule)
	}
	if has(func(f report.Finding) bool { return want.Quiet && f.Severity != report.Note || f.Rule == want.Never }) {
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
