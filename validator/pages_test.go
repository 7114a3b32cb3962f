package validator_test

import (
	"regexp"
	"slices"
	"testing"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/fixture"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

func examples(t testing.TB) []fixture.Case {
	t.Helper()
	cases, err := fixture.Examples("../docs/rules")
	if err != nil {
		t.Fatal(err)
	}
	return cases
}

func TestEveryRuleIsDescribed(t *testing.T) {
	pages, kebab, seen := examples(t), regexp.MustCompile(`^[a-z0-9]+(-[a-z0-9]+)*$`), map[string]bool{}
	for _, r := range validator.Rules() {
		if !kebab.MatchString(r.ID) || seen[r.ID] {
			t.Errorf("the id %q is repeated, or is not kebab-case", r.ID)
		}
		seen[r.ID] = true
		if r.Summary == "" || r.Advice == "" {
			t.Errorf("%s lacks its summary or its advice", r.ID)
		}
		if !slices.ContainsFunc(pages, func(c fixture.Case) bool { return c.Rule == r.ID }) {
			t.Errorf("%s has no page in docs/rules", r.ID)
		}
	}
	for _, page := range pages {
		if !seen[page.Rule] {
			t.Errorf("%s has a page, but is in no package's Rules", page.Rule)
		}
	}
}

func TestExamples(t *testing.T) {
	for _, c := range examples(t) {
		t.Run(c.Name, func(t *testing.T) {
			got := validator.Validate(c.Request)
			if c.Failing {
				if !slices.ContainsFunc(got.Findings, func(f report.Finding) bool { return f.Rule == c.Rule }) {
					t.Errorf("%s does not fire; got %s %v %s", c.Rule, got.Verdict, got.Findings, got.Error)
				}
				checkFixes(t, c.Request, got)
			} else if got.Verdict != report.OK || len(got.Findings) > 0 {
				t.Errorf("got %s %v %s, want ok with no finding", got.Verdict, got.Findings, got.Error)
			}
		})
	}
}
