// Package baseline records the findings that a repository has today, so that later checks report only new ones.
package baseline

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/reportedit"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// DefaultName is the baseline's name beside the settings file, unless a setting names another.
const DefaultName = ".jobsetcheck-baseline.json"

const formatVersion = 1

// Baseline is the content of a baseline file.
type Baseline struct {
	Version  int     `json:"version"`
	Findings []Entry `json:"findings"`
}

// Entry is one finding. It has no line and no message, so that it outlives edits elsewhere in the file and new wording.
type Entry struct {
	// File starts from the baseline's own folder.
	File     string          `json:"file"`
	Object   string          `json:"object"`
	Rule     string          `json:"rule"`
	Severity report.Severity `json:"severity"`
	Path     string          `json:"path"`
}

// Parse reads a baseline file.
func Parse(text string) (Baseline, error) {
	var b Baseline
	if err := json.Unmarshal([]byte(text), &b); err != nil {
		return b, fmt.Errorf("it is not a baseline (%w); write it again with --write-baseline", err)
	}
	if b.Version != formatVersion {
		return b, fmt.Errorf("its version is %d, and this jobsetcheck reads version %d", b.Version, formatVersion)
	}
	return b, nil
}

// Of returns the baseline of a report's errors and warnings. relative turns a report's file name into an entry's.
func Of(r report.Report, relative func(string) string) Baseline {
	b := Baseline{Version: formatVersion, Findings: []Entry{}}
	for _, f := range r.Findings {
		if f.Severity != report.Note {
			b.Findings = append(b.Findings, entryOf(r, f, relative))
		}
	}
	slices.SortStableFunc(b.Findings, func(x, y Entry) int {
		return cmp.Or(cmp.Compare(x.File, y.File), cmp.Compare(x.Object, y.Object), cmp.Compare(x.Path, y.Path), cmp.Compare(x.Rule, y.Rule))
	})
	return b
}

// Subtract leaves the baseline's findings out of a report, one for each entry, and counts them as ignored.
func (b Baseline) Subtract(r report.Report, relative func(string) string) report.Report {
	left := map[Entry]int{}
	for _, entry := range b.Findings {
		left[entry]++
	}
	return reportedit.WithoutFindings(r, func(f report.Finding) bool {
		entry := entryOf(r, f, relative)
		left[entry]--
		return left[entry] >= 0
	})
}

func entryOf(r report.Report, f report.Finding, relative func(string) string) Entry {
	entry := Entry{File: relative(f.File), Rule: f.Rule, Severity: f.Severity, Path: f.Path}
	if f.Object >= 0 {
		o := r.Objects[f.Object]
		entry.Object = strings.TrimSpace(o.Kind + " " + strings.TrimPrefix(o.Namespace+"/"+o.Name, "/"))
	}
	return entry
}
