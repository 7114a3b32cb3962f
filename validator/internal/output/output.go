// Package output prints a report in the command line's formats, one file a format.
package output

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// Run is one check, with what the formats need to know besides its report.
type Run struct {
	report.Report
	Request validator.Request
	// Sources are further files that the report points into. Renderings counts the charts and kustomizations that were checked.
	Sources    []validator.File
	Renderings int
	// Version is the program's.
	Version          string
	WarningsAsErrors bool
	// AllowUnchecked lets a run pass in which nothing could be checked.
	AllowUnchecked bool
	Color          bool
}

// Format is one way to print a run.
type Format struct {
	Name, Description string
	Write             func(io.Writer, Run) error
}

// Formats lists the formats, the default first.
var Formats = []Format{
	{"text", "for people, with source excerpts", writeText},
	{"json", "the whole report", func(w io.Writer, run Run) error { return JSON(w, run.Report) }},
	{"sarif", "SARIF 2.1.0, for code scanning", writeSARIF},
	{"junit", "JUnit XML, one test case an object", writeJUnit},
	{"github", "annotations for GitHub Actions", writeGitHub},
}

// Failed reports whether the run should end with exit code 1.
func (run Run) Failed() bool {
	for _, f := range run.Findings {
		if run.fails(f) {
			return true
		}
	}
	return run.shortfall() != "" || run.Verdict != report.OK && run.Verdict != report.Unchecked
}

func (run Run) fails(f report.Finding) bool {
	return f.Severity == report.Error || f.Severity == report.Warning && run.WarningsAsErrors
}

// Automatic reports whether --fix applies a fix. Old files are history, and are never changed.
func Automatic(fix report.Fix) bool { return fix.Safe && len(fix.Edits) > 0 && !fix.Edits[0].Old }

// shortfall says why the run fails for what it could not check, or is empty.
func (run Run) shortfall() string {
	switch {
	case run.Error != "":
		return "The check could not finish: " + run.Error + "."
	case run.Verdict == report.Unchecked && !run.AllowUnchecked:
		return "No verdict: " + meanings[report.Unchecked]
	}
	return ""
}

// level is a finding's severity, once warnings count as errors.
func (run Run) level(f report.Finding) report.Severity {
	if run.fails(f) {
		return report.Error
	}
	return f.Severity
}

func objectName(o report.Object) string {
	name := o.Name
	if o.Namespace != "" {
		name = o.Namespace + "/" + name
	}
	return strings.TrimSpace(cmp.Or(o.Kind, "document") + " " + name)
}

// place spells a place as editors and terminals link it, as far as it is known.
func place(file string, line, column int) string {
	switch {
	case line < 1 || file == "":
		return cmp.Or(file, "input")
	case column < 1:
		return fmt.Sprintf("%s:%d", file, line)
	}
	return fmt.Sprintf("%s:%d:%d", file, line, column)
}

// gap is a reason why something was not checked, at its first place.
type gap struct {
	report.NotChecked
	others int
}

// gaps says each reason once, as a rendered chart repeats them by the hundred.
// An entry without a line, which is about a folder or a whole file, stands alone.
func (run Run) gaps() []gap {
	var gaps []gap
	index := map[string]int{}
	for _, entry := range run.NotChecked {
		if i, seen := index[entry.Reason]; seen && entry.Line > 0 {
			gaps[i].others++
			continue
		}
		index[entry.Reason] = len(gaps)
		gaps = append(gaps, gap{NotChecked: entry})
	}
	return gaps
}

func (g gap) String() string {
	if g.others == 0 {
		return g.Reason
	}
	return fmt.Sprintf("%s (and %d more like it)", g.Reason, g.others)
}
