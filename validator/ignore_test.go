package validator_test

import (
	"strings"
	"testing"
)

func TestIgnoreCommentThatNamesNoRuleIsListed(t *testing.T) {
	const deployment = "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\n"
	for text, want := range map[string]string{
		"# jobsetcheck:ignore duplicate-key,unknown-field a note\n" + plainJobSet: "",
		"# jobsetcheck:ignore duplicate-key,unknown-feild\n" + plainJobSet:        `"unknown-feild" (line 1), so jobsetcheck:ignore switches nothing off there. Did you mean "unknown-field"?`,
		"# jobsetcheck:ignore all\n# jobsetcheck:ignore none\n" + plainJobSet:     `"all" (line 1) or "none" (line 2)`,
		"# jobsetcheck:ignore all\n" + deployment:                                 "is not a kind that jobsetcheck knows",
	} {
		got := check(text).NotChecked
		if len(got) != min(1, len(want)) || want != "" && !strings.Contains(got[0].Reason, want) {
			t.Errorf("got %v, want %q for:\n%s", got, want, text)
		}
	}
}
