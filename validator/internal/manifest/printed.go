package manifest

import (
	"iter"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/paste"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/position"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// Printed is a part of a file that kubectl or a controller printed, and that is no manifest: a description, a table or log lines.
type Printed struct {
	source *Source
	paste.Printed
}

// Printed returns those parts of the file. Its documents are what lies between them.
func (s *Source) Printed() []Printed { return s.printed() }

func (s *Source) findPrinted() (parts []Printed) {
	for _, part := range paste.FindPrinted(s.read.Text) {
		parts = append(parts, Printed{s, part})
	}
	return parts
}

// Text returns the whole part.
func (p Printed) Text() string { return p.Of(p.source.read.Text) }

// Noun names the part in a message.
func (p Printed) Noun() string {
	return map[paste.Form]string{paste.Description: "the output of kubectl describe", paste.Table: "a table from kubectl get",
		paste.Log: "an error or a log"}[p.Form]
}

// IsTable reports whether its lines mean something only under their heading.
func (p Printed) IsTable() bool {
	return p.Form == paste.Table && !strings.Contains(p.Text(), " MESSAGE")
}

// Described returns the object that a description is of. What it does not say is empty.
func (p Printed) Described() (kind, namespace, name string) {
	if p.Form != paste.Description {
		return "", "", ""
	}
	field := func(key string) string {
		_, rest, _ := strings.Cut("\n"+p.Text(), "\n"+key+":")
		return strings.TrimSpace(rest[:position.LineEnd(rest, 0)])
	}
	return field("Kind"), field("Namespace"), field("Name")
}

// Lines yields each line that is not blank, with a function that gives its place.
func (p Printed) Lines() iter.Seq2[string, func() report.Range] {
	return func(yield func(string, func() report.Range) bool) {
		at := p.Start
		for line := range strings.Lines(p.Text()) {
			start := at
			if at += len(line); strings.TrimSpace(line) != "" && !yield(line, func() report.Range { return p.lineAt(start) }) {
				return
			}
		}
	}
}

// Heading returns the place of the first line.
func (p Printed) Heading() report.Range { return p.lineAt(p.Start) }

func (p Printed) lineAt(at int) report.Range {
	return p.source.underline(p.source.read.Back(position.TrimmedLine(p.source.read.Text, at)))
}
