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

// A rule's failing example must fail on a cluster, and its mended one must get past the rule's stage.
func TestEveryErrorRuleIsRecordedOnBothSides(t *testing.T) {
	examples := map[string]recording.Comparison{}
	for _, suite := range slices.DeleteFunc(suites(t), func(s recording.Suite) bool { return s.Generated }) {
		recorded, _ := load(t, suite)
		for _, r := range recorded {
			if r.AsWritten && (strings.HasSuffix(r.Name, "/failing") || strings.HasSuffix(r.Name, "/mended")) {
				examples[r.Name] = recording.Compare(r)
			}
		}
	}
	for _, rule := range validator.Rules() {
		if rule.Severity != report.Error {
			continue
		}
		failing, mended := examples[rule.ID+"/failing"], examples[rule.ID+"/mended"]
		fires := slices.ContainsFunc(failing.Errors(), func(f report.Finding) bool { return f.Rule == rule.ID })
		if _, deliberate := failing.Difference(); !fires || !failing.Agrees() && !deliberate {
			t.Errorf("%s: no recording shows a cluster failing on its failing example: %q %s", rule.ID, failing.Entry.Verdict, failing.Entry.Unasked)
		}
		if verdict := mended.Entry.Verdict; verdict != report.OK && (verdict != report.NeverAdmitted || rule.Stage == report.Queue) {
			t.Errorf("%s: no recording shows a cluster passing its mended example: %q %s", rule.ID, verdict, mended.Entry.Unasked)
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
