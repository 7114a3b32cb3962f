package output

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/fatih/color"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/need"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

func writeText(w io.Writer, run Run) error {
	s := &screen{color: run.Color}
	shown := run.Request
	shown.Files = slices.Concat(run.Sources, shown.Files)
	source := newExcerpts(shown)
	for _, f := range run.Findings {
		s.finding(f, source)
	}
	for _, route := range run.Routes {
		// A route takes every queue as empty, which would mislead beside an answer for a busy one.
		if workload := run.Objects[route.Object]; workload.Now == nil || route.Outcome == report.Failed {
			s.route(route, workload)
		}
	}
	s.busyCluster(run)
	if gaps := run.gaps(); len(gaps) > 0 {
		s.linef("%s", s.style("Not checked:", color.Bold))
		for _, g := range gaps {
			s.linef("  %s: %s", place(g.File, g.Line, 0), g.String())
		}
		s.linef("")
	}
	s.needs(run.Needs)
	s.failedObjects(run.Objects)
	s.summary(run)
	_, err := io.WriteString(w, s.String())
	return err
}

func (s *screen) finding(f report.Finding, source excerpts) {
	lastLine := f.Line
	for _, related := range f.Related {
		lastLine = max(lastLine, related.Line)
	}
	gutter := len(strconv.Itoa(lastLine)) + 2
	note := func(format string, args ...any) {
		s.linef("%s "+format, append([]any{s.style(strings.Repeat(" ", gutter)+" =", color.Faint)}, args...)...)
	}
	tint := severityColor(f.Severity)
	s.linef("%s: %s: %s %s", s.style(place(f.File, f.Line, f.Column), color.Bold),
		s.style(string(f.Severity), tint, color.Bold), f.Message, s.style("["+f.Rule+"]", color.Faint))
	source.show(s, f.Range, gutter, "^", tint)
	for _, related := range f.Related {
		note("%s: %s", place(related.File, related.Line, related.Column), related.Message)
		source.show(s, related.Range, gutter, "-", color.FgBlue)
	}
	for _, fix := range f.Fixes {
		if Automatic(fix) {
			note("fix (--fix applies it): %s", fix.Title)
		} else {
			note("fix: %s", fix.Title)
		}
	}
	if f.Switch != nil {
		note("%s: %s", f.Switch.Title, switchFlags(*f.Switch))
	}
	note("%s", s.style(f.URL, color.FgCyan))
	for _, other := range f.SeeAlso {
		note("%s", s.style(other.URL, color.FgCyan))
	}
	s.linef("")
}

func switchFlags(settings report.Switch) string {
	var flags []string
	if settings.JobSetVersion != "" {
		flags = append(flags, "--jobset-version "+settings.JobSetVersion)
	}
	if settings.KueueVersion != "" {
		flags = append(flags, "--kueue-version "+settings.KueueVersion)
	}
	for _, name := range slices.Sorted(maps.Keys(settings.FeatureGates)) {
		flags = append(flags, fmt.Sprintf("--feature-gates %s=%t", name, settings.FeatureGates[name]))
	}
	return strings.Join(flags, " ")
}

// needs adds the commands that print what the input lacks.
func (s *screen) needs(needs []report.Need) {
	for _, missing := range needs {
		// Most runs check files in CI, where what is running is beside the point.
		if missing == need.Usage {
			continue
		}
		into := "as one more file"
		if missing.Input == "old" {
			into = "to --old"
		}
		s.linef("%s Give this %s:", missing.Add, into)
		s.linef("  %s", missing.Command)
		s.linef("")
	}
}

// failedObjects says which objects fail, where there is more than one to choose from.
func (s *screen) failedObjects(objects []report.Object) {
	rows := [][]string{{"VERDICT", "OBJECT", "PLACE"}}
	for _, o := range objects {
		if o.Verdict != report.OK && o.Verdict != report.Unchecked {
			rows = append(rows, []string{string(o.Verdict), objectName(o), place(o.File, o.Line, 0)})
		}
	}
	if len(objects) > 1 && len(rows) > 1 {
		s.table("", rows)
		s.linef("")
	}
}
