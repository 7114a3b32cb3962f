package output

import (
	"slices"
	"strings"
	"testing"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/need"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// markup would mean something to a terminal, to GitHub, to XML or to a SARIF viewer.
const markup = "\x1b[2J\r\n::error::%0A \u202e<b>]]>&\x00 {0} [a](b)"

func span(file string, line, column, endLine, endColumn int) report.Range {
	return report.Range{File: file, Line: line, Column: column, EndLine: endLine, EndColumn: endColumn}
}

func amount(text string, value float64) report.Amount { return report.Amount{Text: text, Value: value} }

// sample is a run with each part that a report can have.
func sample() Run {
	quota := span("queues.yaml", 1, 8, 1, 10)
	return Run{
		Version: "v1.2.3",
		Request: validator.Request{Files: []validator.File{
			{Name: "job.yaml", Text: "kind: JobSet\r\n名前:\tcpu: 24\r\nlist:\r\n- a\r\n"}, {Name: "queues.yaml", Text: "quota: 16\n"},
		}},
		Report: report.Report{
			Verdict: report.NeverAdmitted, Ignored: 1, Omitted: 2,
			Objects: []report.Object{
				{File: "job.yaml", Line: 1, Kind: "JobSet", Namespace: "team", Name: "train", Verdict: report.NeverAdmitted},
				{File: "queues.yaml", Line: 1, Kind: "ClusterQueue", Name: "pool", Verdict: report.OK},
				{File: "queues.yaml", Line: 5, Kind: "Secret", Name: "a", Verdict: report.Unchecked},
			},
			Findings: []report.Finding{{
				Rule: "fqdn-too-long", Severity: report.Error, Message: "Too much.", Range: span("job.yaml", 2, 10, 2, 12), URL: "https://example.org/a/",
				Related: []report.Related{{Message: "the quota", Range: quota}},
				Fixes:   []report.Fix{{Title: "Ask for 16", Safe: true, Edits: []report.Edit{{Range: span("job.yaml", 2, 10, 2, 12), Text: "16"}}}},
				Switch:  &report.Switch{Title: "Check with A on", KueueVersion: "v0.17", FeatureGates: map[string]bool{"A": true}},
			}, {
				Rule: "memory-in-millibytes", Severity: report.Warning, Message: "Odd.", Range: span("job.yaml", 3, 1, 4, 4), URL: "https://example.org/b/", Object: 1,
			}},
			NotChecked: []report.NotChecked{
				{File: "queues.yaml", Line: 5, Reason: "Unknown kind.", Object: 2}, {File: "queues.yaml", Line: 9, Reason: "Unknown kind.", Object: -1},
			},
			Needs: []report.Need{need.Nodes, need.Usage},
			Routes: []report.Route{{
				Copies: &report.Copies{Count: 3, Noun: "group"},
				Hops:   []report.Hop{{Kind: "ClusterQueue", Name: "pool", At: &quota}, {Kind: "Cohort", Name: "all", Problem: "not in the input"}},
				PodSets: []report.PodSetRoute{{Name: "worker", Pods: 12, Flavors: []report.FlavorFit{
					{Name: "spot", Problem: "tainted"},
					{Name: "standard", Resources: []report.ResourceFit{
						{Name: "cpu", Demand: amount("24", 24), Earlier: amount("1", 1), Nominal: amount("16", 16)},
						{Name: "memory", Demand: amount("1Gi", 1), Nominal: amount("2Gi", 2), Borrowable: amount("1Gi", 1), Fits: true},
					}},
				}}, {Name: "extra", Pods: 2, Wanted: 4, Problem: "gpu is not covered"}},
			}},
		},
	}
}

// marked is the sample with markup wherever a user's text can be.
func marked() Run {
	run := sample()
	file := "a,b:" + markup
	run.Request.Files[0] = validator.File{Name: file, Text: markup + markup}
	run.Objects[0].File, run.Objects[0].Name, run.Error = file, markup, markup
	f := &run.Findings[0]
	f.File, f.Message, f.Related[0].Message, f.Fixes[0].Title, f.Fixes[0].Edits[0].File = file, markup, markup, markup, file
	run.NotChecked[0].Reason, run.Routes[0].Hops[0].Name, run.Routes[0].PodSets[0].Name = markup, markup, markup
	return run
}

// everyShape also has the runs without findings, and with findings that have no object or place.
func everyShape() []Run {
	placeless := Run{Report: report.Report{Verdict: report.Rejected, Findings: []report.Finding{{Rule: "a", Severity: report.Error, Message: "A.", Object: -1}}}}
	return []Run{sample(), marked(), placeless, {Report: report.Report{Verdict: report.OK}}, {Report: report.Report{Verdict: report.Unchecked}}}
}

func printed(t *testing.T, format string, run Run) string {
	t.Helper()
	var out strings.Builder
	if err := Formats[slices.IndexFunc(Formats, func(f Format) bool { return f.Name == format })].Write(&out, run); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestText(t *testing.T) {
	const want = `job.yaml:2:10: error: Too much. [fqdn-too-long]
  2 | 名前:    cpu: 24
    |               ^^
    = queues.yaml:1:8: the quota
  1 | quota: 16
    |        --
    = fix (--fix applies it): Ask for 16
    = Check with A on: --kueue-version v0.17 --feature-gates A=true
    = https://example.org/a/

job.yaml:3:1: warning: Odd. [memory-in-millibytes]
  3 | list:
    | ^^^^^
    = https://example.org/b/

JobSet team/train (one group of 3) -> ClusterQueue pool -> Cohort all (not in the input)
  POD SET  PODS    FLAVOR    RESOURCE  DEMAND           NOMINAL  BORROWABLE  RESULT
  worker   12      spot      -         -                -        -           tainted
  worker   12      standard  cpu       24 (+1 earlier)  16       0           over quota
  worker   12      standard  memory    1Gi              2Gi      1Gi         fits
  extra    2 of 4  -         -         -                -        -           gpu is not covered

Not checked:
  queues.yaml:5: Unknown kind. (and 1 more like it)

This depends on the cluster's Nodes. Add them. Give this as one more file:
  kubectl get nodes -o yaml

VERDICT         OBJECT             PLACE
never-admitted  JobSet team/train  job.yaml:1

3 objects in 2 files, for JobSet v0.12 and Kueue v0.19: 1 never-admitted, 1 ok, 1 not checked.
1 error, 1 warning, 2 more not shown, 1 ignored; --fix can fix 1.
never-admitted: it applies, but Kueue would never admit it.
`
	if got := printed(t, "text", sample()); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestALongLineIsCutAroundTheFinding(t *testing.T) {
	run := sample()
	run.Request.Files[0].Text = "\n" + strings.Repeat("a", 5000) + "HERE" + strings.Repeat("b", 5000)
	run.Findings[0].Range = span("job.yaml", 2, 5001, 2, 5005)
	want := "  2 | …" + strings.Repeat("a", 39) + "HERE" + strings.Repeat("b", 115) + "…\n    | " + strings.Repeat(" ", 40) + "^^^^\n"
	if got := printed(t, "text", run); !strings.Contains(got, want) {
		t.Errorf("got:\n%s", got)
	}
}

func TestUsersTextStaysText(t *testing.T) {
	outputs := map[string]string{}
	for _, format := range []string{"text", "github", "junit"} {
		outputs[format] = printed(t, format, marked())
	}
	var diff strings.Builder
	if err := Diff(&diff, markup, "a\n", markup, true, false); err != nil {
		t.Fatal(err)
	}
	outputs["diff"] = diff.String()
	for format, got := range outputs {
		if strings.ContainsAny(got, "\x1b\r\x00\u202e") || strings.Contains(got, "\n::error::") || !strings.Contains(got, `\x1b[2J`) {
			t.Errorf("%s:\n%q", format, got)
		}
	}
}
