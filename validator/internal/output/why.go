package output

import (
	"cmp"
	"io"
	"slices"

	"github.com/fatih/color"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

const (
	whyLines    = 10
	whyFindings = 3
)

// Why says in ten lines at most what becomes of a report's first object. Missing names what could not be read of its cluster.
func Why(w io.Writer, checked report.Report, missing []string, colored bool) error {
	s, job := &screen{color: colored}, checked.Objects[0]
	s.whyHeadline(job)

	var lines []string
	findings := findingsOfJob(checked)
	if now := job.Now; now != nil && job.Verdict == report.OK {
		lines = append(lines, now.Reason)
		for _, change := range now.Help {
			lines = append(lines, "Would help: "+change)
		}
		if now.Cluster != nil && now.Cluster.Disagrees {
			lines = append(lines, "But the cluster says: "+cmp.Or(now.Cluster.Message, now.Cluster.Reason))
		}
	}
	for _, f := range findings[:min(len(findings), whyFindings)] {
		lines = append(lines, string(f.Severity)+": "+f.Message, "  "+f.URL)
	}
	for _, gap := range checked.NotChecked {
		if gap.Object == 0 {
			lines = append(lines, "Not checked: "+gap.Reason)
		}
	}
	var last []string
	if len(missing) > 0 {
		last = append(last, "Could not read "+phrase.And(missing)+", so this answer may be incomplete.")
	}
	last = append(last, "For the whole report, add --link or --output json.")
	for _, line := range append(lines[:min(len(lines), whyLines-1-len(last))], last...) {
		s.linef("  %s", line)
	}
	_, err := io.WriteString(w, s.String())
	return err
}

func (s *screen) whyHeadline(job report.Object) {
	state, tint := string(job.Verdict), color.FgRed
	switch {
	case job.Verdict == report.OK && job.Now != nil:
		state, tint = stateName(job.Now), color.FgYellow
	case job.Verdict == report.OK:
		state, tint = "no error found", color.FgGreen
	case job.Verdict != report.Unchecked:
		state += ": " + meanings[job.Verdict]
	}
	s.linef("%s: %s", s.style(objectName(job), color.Bold), s.style(state, tint, color.Bold))
}

// findingsOfJob returns the first object's findings: errors, then what the cluster said, then warnings. Its Now already says why it waits.
func findingsOfJob(checked report.Report) []report.Finding {
	order := []report.Severity{report.Error, report.Note, report.Warning}
	failsForAnother := checked.Objects[0].Verdict != report.OK &&
		!slices.ContainsFunc(checked.Findings, func(f report.Finding) bool { return f.Object == 0 && f.Severity == report.Error })
	findings := slices.DeleteFunc(slices.Clone(checked.Findings), func(f report.Finding) bool {
		// A broken queue is reported once, for the first object that meets it.
		return f.Rule == "waiting-for-quota" || f.Object != 0 && (!failsForAnother || f.Severity != report.Error)
	})
	slices.SortStableFunc(findings, func(a, b report.Finding) int {
		return slices.Index(order, a.Severity) - slices.Index(order, b.Severity)
	})
	return findings
}
