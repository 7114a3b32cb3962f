package recording_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/recording"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

const root = "../../.."

func suitesAndExcuses(t *testing.T) ([]recording.Suite, map[string]recording.Excuse) {
	t.Helper()
	suites, err := recording.Suites(root)
	if err != nil {
		t.Fatal(err)
	}
	excuses, err := recording.Excuses(root)
	if err != nil {
		t.Fatal(err)
	}
	return suites, excuses
}

func load(t *testing.T, suite recording.Suite) ([]recording.Recorded, []recording.Case) {
	t.Helper()
	recorded, missing, err := suite.Load()
	if err != nil {
		t.Fatal(err)
	}
	return recorded, missing
}

// With -v, TestReplay prints the figures of docs/conformance.md.
func TestReplay(t *testing.T) {
	suites, excuses := suitesAndExcuses(t)
	for _, suite := range suites {
		t.Run(suite.Name, func(t *testing.T) {
			t.Parallel()
			replay(t, suite, excuses)
		})
	}
}

func replay(t *testing.T, suite recording.Suite, excuses map[string]recording.Excuse) {
	t.Helper()
	counts := map[string]int{}
	expect := func(name, difference string, details any) {
		name = suite.Name + "/" + name
		switch listed := excuses[name].Difference; {
		case listed == difference:
		case difference == "":
			t.Errorf("%s no longer differs: remove it from differences.yml", name)
		default:
			t.Errorf("%s: %s is not in differences.yml: %v", name, difference, details)
		}
	}
	recorded, missing := load(t, suite)
	if len(recorded) == 0 {
		t.Error("the suite has no recordings")
	}
	for _, c := range missing {
		counts["not recorded"]++
		if c.Repeated {
			expect(c.Name, "", nil)
		} else {
			expect(c.Name, recording.NotRecorded, `run "make conformance"`)
		}
	}
	for _, r := range recorded {
		c := recording.Compare(r)
		if c.Report.Error != "" {
			t.Errorf("%s: %s", c.Name, c.Report.Error)
		}
		outcome, difference := "not asked", ""
		if c.Asked() {
			if outcome, difference = "same answer", c.Difference(); difference != "" {
				outcome = "different answer"
			}
		}
		expect(c.Name, difference, c)
		counts[outcome]++
		counts["cluster: "+string(r.Entry.Verdict)]++
		counts["with flavors and counts"] += min(1, len(r.Entry.Admitted))
	}
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		t.Logf("%5d of %d: %s", counts[name], len(suite.CaseNames), name)
	}
}

func TestEveryExcuseNamesACase(t *testing.T) {
	suites, excuses := suitesAndExcuses(t)
	for _, suite := range suites {
		for _, name := range suite.CaseNames {
			delete(excuses, suite.Name+"/"+name)
		}
	}
	for name := range excuses {
		t.Errorf("%s is in differences.yml, but there is no such case", name)
	}
}

// TestReplay holds each of these cases to its recording, or to its excuse.
func TestEveryErrorRuleIsRecordedOnBothSides(t *testing.T) {
	suites, excuses := suitesAndExcuses(t)
	fails, passes := map[string]bool{}, map[string]bool{}
	for _, suite := range slices.DeleteFunc(suites, func(s recording.Suite) bool { return s.Generated }) {
		recorded, missing := load(t, suite)
		for _, c := range missing {
			if excuses[suite.Name+"/"+c.Name].Difference == recording.NotRecorded {
				recorded = append(recorded, recording.Recorded{Case: c, Entry: recording.Entry{Through: c.Through}})
			}
		}
		for _, r := range slices.DeleteFunc(recorded, func(r recording.Recorded) bool { return r.Repeated }) {
			c := recording.Compare(r)
			if !c.Asked() {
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
