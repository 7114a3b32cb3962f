package output

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fatih/color"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

func (s *screen) summary(run Run) {
	if run.Error != "" {
		s.linef("%s", s.style(run.shortfall(), color.FgRed))
	}
	s.linef("%s", objectCounts(run))
	if counts := findingCounts(run); counts != "" {
		s.linef("%s", counts)
	}
	tint := color.FgGreen
	switch {
	case run.Failed():
		tint = color.FgRed
	case len(caveats(run)) > 0:
		tint = color.FgYellow
	}
	s.linef("%s: %s", s.style(string(run.Verdict), tint, color.Bold), meaning(run))
}

func objectCounts(run Run) string {
	counts := map[report.Verdict]int{}
	for _, o := range run.Objects {
		counts[o.Verdict]++
	}
	var parts []string
	for _, verdict := range []report.Verdict{report.Rejected, report.ChildrenFail, report.NeverAdmitted, report.NeverStarts, report.OK} {
		if counts[verdict] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[verdict], verdict))
		}
	}
	parts = append(parts, fmt.Sprintf("%d not checked", counts[report.Unchecked]))
	inputs := phrase.Count(len(run.Request.Files), "file")
	if run.Renderings > 0 {
		inputs += " and " + phrase.Count(run.Renderings, "rendering")
	}
	return fmt.Sprintf("%s in %s%s: %s.", phrase.Count(len(run.Objects), "object"), inputs, cluster(run), strings.Join(parts, ", "))
}

func cluster(run Run) string {
	chosen, err := release.Choose(run.Request.Versions(), run.Request.FeatureGates)
	switch {
	case err != nil:
		return ""
	case !chosen.Of(release.Kueue).Installed():
		return fmt.Sprintf(", for %s without Kueue", chosen.Of(release.JobSet))
	}
	return fmt.Sprintf(", for %s and %s", chosen.Of(release.JobSet), chosen.Of(release.Kueue))
}

func findingCounts(run Run) string {
	counts, fixable := map[report.Severity]int{}, 0
	for _, f := range run.Findings {
		counts[f.Severity]++
		if slices.ContainsFunc(f.Fixes, Automatic) {
			fixable++
		}
	}
	var parts []string
	for _, severity := range []report.Severity{report.Error, report.Warning, report.Note} {
		if counts[severity] > 0 {
			parts = append(parts, phrase.Count(counts[severity], string(severity)))
		}
	}
	if run.Omitted > 0 {
		parts = append(parts, fmt.Sprintf("%d more not shown", run.Omitted))
	}
	if run.Ignored > 0 {
		parts = append(parts, fmt.Sprintf("%d ignored", run.Ignored))
	}
	switch {
	case len(parts) == 0:
		return ""
	case fixable > 0:
		return fmt.Sprintf("%s; --fix can fix %d.", strings.Join(parts, ", "), fixable)
	}
	return strings.Join(parts, ", ") + "."
}
