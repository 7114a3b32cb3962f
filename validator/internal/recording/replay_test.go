package recording_test

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/recording"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

const root = "../../.."

func suites(t *testing.T) []recording.Suite {
	t.Helper()
	all, err := recording.Suites(root)
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func load(t *testing.T, suite recording.Suite) ([]recording.Recorded, []recording.Case) {
	t.Helper()
	recorded, missing, err := suite.Load()
	if err != nil {
		t.Fatal(err)
	}
	return recorded, missing
}

func TestEveryCaseIsRecorded(t *testing.T) {
	for _, suite := range suites(t) {
		if _, missing := load(t, suite); len(missing) > 0 {
			t.Errorf("%s: %d cases have no recording, such as %s; run \"make conformance\"", suite.Name, len(missing), missing[0].Name)
		}
	}
}

// With -v, TestReplay prints the figures of docs/conformance.md.
func TestReplay(t *testing.T) {
	for _, suite := range suites(t) {
		t.Run(suite.Name, func(t *testing.T) {
			t.Parallel()
			recorded, _ := load(t, suite)
			counts := map[string]int{}
			for _, r := range recorded {
				counts[outcome(t, recording.Compare(r))]++
				counts["cluster: "+string(r.Entry.Verdict)]++
			}
			for _, name := range slices.Sorted(maps.Keys(counts)) {
				t.Logf("%5d of %d: %s", counts[name], len(recorded), name)
			}
		})
	}
}

func outcome(t *testing.T, c recording.Comparison) string {
	t.Helper()
	switch {
	case c.Report.Error != "":
		t.Errorf("%s: %s", c.Name, c.Report.Error)
		return "unexplained"
	case !c.Asked():
		return "not asked"
	case c.Agrees():
		return "agree"
	}
	if difference, known := c.Difference(); known {
		return "deliberate: " + difference.Name
	}
	var said strings.Builder
	for _, f := range c.Errors() {
		fmt.Fprintf(&said, "\nengine: %s, line %d: %s", f.Rule, f.Line, f.Message)
	}
	for _, message := range c.Entry.Messages() {
		fmt.Fprintf(&said, "\ncluster: %s", message)
	}
	t.Errorf("%s: the engine says %s, the cluster %s%s", c.Name, c.Verdict(), c.Entry.Verdict, &said)
	return "unexplained"
}

func TestEveryErrorRuleIsRecordedOnBothSides(t *testing.T) {
	fails, passes := map[string]bool{}, map[string]bool{}
	for _, suite := range slices.DeleteFunc(suites(t), func(s recording.Suite) bool { return s.Generated }) {
		recorded, _ := load(t, suite)
		for _, r := range slices.DeleteFunc(recorded, func(r recording.Recorded) bool { return !r.AsWritten }) {
			c := recording.Compare(r)
			if _, deliberate := c.Difference(); !c.Asked() || !c.Agrees() && !deliberate {
				continue
			}
			for _, f := range c.Errors() {
				fails[f.Rule] = true
			}
			if id, fixed := strings.CutSuffix(r.Name, "/fixed"); fixed {
				passes[id] = c.Verdict() == report.OK
			}
		}
	}
	for _, rule := range validator.Rules() {
		if rule.Severity == report.Error && !fails[rule.ID] {
			t.Errorf("%s: no recorded fixture or example has this error", rule.ID)
		}
		if rule.Severity == report.Error && !passes[rule.ID] {
			t.Errorf("%s: no recording shows that its fixed example passes", rule.ID)
		}
	}
}

func TestEveryDifferenceIsDocumented(t *testing.T) {
	page, err := os.ReadFile(root + "/docs/conformance.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, difference := range recording.Differences {
		if !strings.Contains(string(page), "| "+difference.Name+" |") {
			t.Errorf("docs/conformance.md gives no reason for %q", difference.Name)
		}
	}
}
