package validator_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/fixture"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

func TestIgnoreCommentThatNamesNoRuleIsListed(t *testing.T) {
	const ingress = "apiVersion: networking.k8s.io/v1\nkind: Ingress\nmetadata: {name: web}\n"
	for text, want := range map[string]string{
		"# jobsetcheck:ignore duplicate-key,unknown-field a note\n" + plainJobSet: "",
		"# jobsetcheck:ignore duplicate-key,unknown-feild\n" +
			plainJobSet: `"unknown-feild" (line 1), so jobsetcheck:ignore switches nothing off there. Did you mean "unknown-field"?`,
		"# jobsetcheck:ignore all\n# jobsetcheck:ignore none\n" + plainJobSet: `"all" (line 1) or "none" (line 2)`,
		"# jobsetcheck:ignore all\n" + ingress:                                "is not a kind that jobsetcheck knows",
	} {
		got := check(text).NotChecked
		if len(got) != min(1, len(want)) || want != "" && !strings.Contains(got[0].Reason, want) {
			t.Errorf("got %v, want %q for:\n%s", got, want, text)
		}
	}
}

func TestIgnoringRulesHidesNoOther(t *testing.T) {
	random, all := rand.New(rand.NewPCG(12, 5)), validator.Rules()
	for _, c := range fixtures(t) {
		before := validator.Validate(c.Request).Findings
		request := c.Request
		for range 10 {
			request.Ignore = append(request.Ignore, all[random.IntN(len(all))].ID)
		}
		if len(before) > 0 {
			request.Ignore = append(request.Ignore, before[random.IntN(len(before))].Rule)
		}
		after := validator.Validate(request).Findings
		for _, f := range before {
			stays := slices.ContainsFunc(after, func(other report.Finding) bool { return other.Rule == f.Rule && other.Range == f.Range })
			if stays == slices.Contains(request.Ignore, f.Rule) {
				t.Errorf("%s, ignoring %v: %s on line %d stays: %t", c.Name, request.Ignore, f.Rule, f.Line, stays)
			}
		}
	}
}

func TestIgnoringACauseShowsItsConsequence(t *testing.T) {
	cases, err := fixture.Examples("../docs/rules")
	if err != nil {
		t.Fatal(err)
	}
	request := cases[slices.IndexFunc(cases, func(c fixture.Case) bool { return c.Name == "limit-range-violated/failing" })].Request
	request.Ignore = []string{"limit-range-violated"}
	if got := summary(validator.Validate(request)); !strings.HasPrefix(got, "children-fail limit-range-refusal:") {
		t.Errorf("got %s", got)
	}
}
