package output

import (
	"strings"
	"testing"

	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

func TestOKSaysWhatItCovers(t *testing.T) {
	ok := func(kind string) report.Object { return report.Object{Kind: kind, Name: "a", Verdict: report.OK} }
	spark := report.Object{Kind: "SparkApplication", Name: "etl", Verdict: report.Unchecked}
	warning := func(rule string, object int) []report.Finding {
		return []report.Finding{{Rule: rule, Severity: report.Warning, Object: object}}
	}
	for want, r := range map[string]report.Report{
		`ok: no error in JobSet "a".`: {Objects: []report.Object{ok("JobSet"), spark}},
		"ok: no error in 2 Topologies, 2 PriorityClasses, 1 Job, 1 Pod and 1 more.": {Objects: []report.Object{
			ok("Topology"), ok("PriorityClass"), ok("Topology"), ok("PriorityClass"), ok("Job"), ok("Pod"), ok("JobSet"),
		}},
		`ok: no error in LocalQueue "a". 1 job not checked: SparkApplication "etl".`: {
			Objects: []report.Object{ok("LocalQueue"), spark}, Findings: warning("kind-not-checked", 1),
		},
		`ok: no error in Job "a". Update not checked: --old lacks Job "a".`: {
			Objects: []report.Object{ok("Job")}, Findings: warning("update-without-old", 0),
		},
	} {
		r.Verdict = report.OK
		if got := printed(t, "text", Run{Report: r}); !strings.HasSuffix(got, "\n"+want+"\n") {
			t.Errorf("got:\n%swant: %s", got, want)
		}
	}
}

func TestANoteNeverFailsARun(t *testing.T) {
	note := report.Finding{Rule: "a", Severity: report.Note, Message: "A.", Object: -1}
	run := Run{WarningsAsErrors: true, Report: report.Report{Verdict: report.OK, Findings: []report.Finding{note}}}
	if run.Failed() {
		t.Error("the run fails")
	}
	for format, want := range map[string]string{"text": "1 note.", "github": "::notice title=a", "sarif": `"level": "note"`, "junit": `failures="0"`} {
		if got := printed(t, format, run); !strings.Contains(got, want) {
			t.Errorf("%s has no %s:\n%s", format, want, got)
		}
	}
}

func TestNeverStartsFailsARun(t *testing.T) {
	run := Run{Report: report.Report{Verdict: report.NeverStarts, Objects: []report.Object{{Kind: "Job", Verdict: report.NeverStarts}}}}
	got := printed(t, "text", run)
	if !run.Failed() || !strings.HasSuffix(got, "1 never-starts, 0 not checked.\nnever-starts: it applies, but its Pods would never start.\n") {
		t.Errorf("got:\n%s", got)
	}
}
