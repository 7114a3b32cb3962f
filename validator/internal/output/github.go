package output

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

var githubLevels = map[report.Severity]string{report.Error: "error", report.Warning: "warning", report.Note: "notice"}

// writeGitHub prints the workflow commands of GitHub Actions, one line an annotation.
func writeGitHub(w io.Writer, run Run) error {
	s := &screen{}
	for _, f := range run.Findings {
		s.annotation(githubLevels[run.level(f)], f.Range, f.Rule, details(f))
	}
	for _, g := range run.gaps() {
		s.annotation("notice", report.Range{File: g.File, Line: g.Line, EndLine: g.Line}, "not checked", []string{Plain(g.String())})
	}
	if shortfall := run.shortfall(); shortfall != "" {
		s.annotation("error", report.Range{}, "not checked", []string{Plain(shortfall)})
	}
	s.summary(run)
	_, err := io.WriteString(w, s.String())
	return err
}

// details is a finding in lines of plain text, without its own place.
func details(f report.Finding) []string {
	lines := []string{Plain(f.Message)}
	for _, related := range f.Related {
		lines = append(lines, Plain(place(related.File, related.Line, related.Column)+": "+related.Message))
	}
	return append(lines, Plain(f.URL))
}

func (s *screen) annotation(level string, at report.Range, title string, lines []string) {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A").Replace
	property := func(text string) string { return strings.NewReplacer(":", "%3A", ",", "%2C").Replace(data(text)) }
	// GitHub shows only ten annotations of a level. The rest are read in the log, which leaves the properties out.
	message := strings.Join(lines, "\n")
	properties := "title=" + property(title)
	if at.File != "" {
		message = Plain(place(at.File, at.Line, at.Column)) + ": " + message
		properties += ",file=" + property(filepath.ToSlash(filepath.Clean(at.File)))
	}
	if at.Line > 0 {
		properties += fmt.Sprintf(",line=%d,endLine=%d", at.Line, at.EndLine)
	}
	// GitHub takes columns only within one line.
	if at.Column > 0 && at.Line == at.EndLine {
		properties += fmt.Sprintf(",col=%d,endColumn=%d", at.Column, at.EndColumn)
	}
	s.linef("::%s %s::%s", level, properties, data(message))
}
