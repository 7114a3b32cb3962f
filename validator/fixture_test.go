package validator_test

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/fixture"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

var (
	wantComment       = regexp.MustCompile(`# want: (.*?)(?:\s+# not-checked: .*)?\s*$`)
	wantedFinding     = regexp.MustCompile(`([a-z0-9-]+)(?: ("(?:[^"\\]|\\.)*"))?`)
	notCheckedComment = regexp.MustCompile(`# not-checked: ("(?:[^"\\]|\\.)*")`)
)

func fixtures(t testing.TB) []fixture.Case {
	t.Helper()
	cases, err := fixture.Fixtures("testdata")
	if err != nil || len(cases) == 0 {
		t.Fatalf("read %d fixtures: %v", len(cases), err)
	}
	return cases
}

// TestFixtures holds each fixture against its comments. TestCases covers testdata/cases.
func TestFixtures(t *testing.T) {
	for _, c := range fixtures(t) {
		if strings.HasPrefix(c.Name, "cases/") {
			continue
		}
		t.Run(c.Name, func(t *testing.T) {
			got := validator.Validate(c.Request)
			if string(got.Verdict) != c.Verdict || got.Error != "" {
				t.Errorf("verdict %s, want %q; error %q", got.Verdict, c.Verdict, got.Error)
			}
			checkComments(t, c.Text(), got)
			checkFixes(t, c.Request, got)
		})
	}
}

func checkComments(t *testing.T, text string, got validator.Report) {
	t.Helper()
	left := slices.Clone(got.Findings)
	for i, line := range strings.Split(text, "\n") {
		if comment := wantComment.FindStringSubmatch(line); comment != nil {
			for _, want := range wantedFinding.FindAllStringSubmatch(comment[1], -1) {
				words, _ := strconv.Unquote(want[2])
				at := slices.IndexFunc(left, func(f report.Finding) bool {
					return f.Line == i+1 && !f.Old && f.Rule == want[1] && strings.Contains(f.Message, words)
				})
				if at < 0 {
					t.Errorf("line %d: no %s", i+1, want[0])
					continue
				}
				left = slices.Delete(left, at, at+1)
			}
		}
		for _, comment := range notCheckedComment.FindAllStringSubmatch(line, -1) {
			words, _ := strconv.Unquote(comment[1])
			if !slices.ContainsFunc(got.NotChecked, func(n report.NotChecked) bool { return strings.Contains(n.Reason, words) }) {
				t.Errorf("line %d: nothing is not checked for %q, only %v", i+1, words, got.NotChecked)
			}
		}
	}
	for _, f := range left {
		t.Errorf("line %d: unexpected %s %s: %s", f.Line, f.Severity, f.Rule, f.Message)
	}
}

// checkFixes applies each fix on its own. It must leave fewer findings of its rule, and no more errors of any other.
func checkFixes(t *testing.T, request validator.Request, before validator.Report) {
	t.Helper()
	count := func(r validator.Report, rule string) (n int) {
		for _, f := range r.Findings {
			if f.Rule == rule {
				n++
			}
		}
		return n
	}
	for _, f := range before.Findings {
		for _, fix := range f.Fixes {
			text, _ := validator.ApplyFixes(request.Files[0].Text, []report.Fix{fix})
			fixed := request
			fixed.Files = []validator.File{{Name: request.Files[0].Name, Text: text}}
			after := validator.Validate(fixed)
			if count(after, f.Rule) >= count(before, f.Rule) {
				t.Errorf("line %d: %q does not remove its %s:\n%s", f.Line, fix.Title, f.Rule, text)
			}
			for _, added := range after.Findings {
				if added.Severity == report.Error && count(after, added.Rule) > count(before, added.Rule) {
					t.Errorf("line %d: %q adds %s: %s\n%s", f.Line, fix.Title, added.Rule, added.Message, text)
				}
			}
		}
	}
}
