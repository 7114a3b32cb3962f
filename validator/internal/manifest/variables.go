package manifest

import (
	"maps"
	"sort"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/position"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/template"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// Variables lists the file's ${NAME} and $NAME placeholders, by first use. Call it once the documents are parsed.
func (s *Source) Variables() []report.Variable { return s.variables() }

// HasVariables reports whether supplied values could change the text.
func (s *Source) HasVariables() bool { return len(template.Variables(s.written)) > 0 }

func (s *Source) findVariables() []report.Variable {
	needed := map[string]bool{}
	for _, d := range s.Documents() {
		for name, needs := range d.variables {
			needed[name] = needed[name] || needs
		}
	}
	maps.Insert(needed, maps.All(s.suppliedVariables()))
	if len(needed) == 0 {
		return nil
	}
	var variables []report.Variable
	for _, p := range template.Variables(s.written) {
		needs, used := needed[p.Name]
		if used && !position.InCommentLine(s.written, p.Start) {
			_, supplied := s.values[p.Name]
			variables = append(variables, report.Variable{Name: p.Name, File: s.Name, Line: s.index().Position(p.Start).Line, Needed: needs, Supplied: supplied})
			delete(needed, p.Name)
		}
	}
	return variables
}

// suppliedVariables says for each variable with a value whether it would be needed without one.
// They are gone from the objects, so their places in the text must tell.
func (s *Source) suppliedVariables() map[string]bool {
	needed, documents := map[string]bool{}, s.Documents()
	for i, at := range s.read.To {
		name := strings.Trim(s.read.From[i].Of(s.written), "${}")
		j := sort.Search(len(documents), func(j int) bool { return documents[j].at.End > at.Start })
		if needed[name] || j == len(documents) || position.InCommentLine(s.written, s.read.From[i].Start) {
			continue
		}
		d := documents[j]
		var steps []string
		for n := d.tree(); len(n.Entries) > 0; {
			k := sort.Search(len(n.Entries), func(k int) bool { return d.Back(n.Entries[k].Key).Start > at.Start-d.at.Start }) - 1
			if k < 0 {
				break
			}
			steps, n = append(steps, n.Step(k)), n.Entries[k].Value
		}
		needed[name] = !isFreeText(steps)
	}
	return needed
}

// HasSuppliedValue reports whether a variable with a value stands on one of a range's lines.
func (s *Source) HasSuppliedValue(at report.Range) bool {
	line := func(i int) int { return s.index().Position(s.read.From[i].Start).Line }
	i := sort.Search(len(s.read.From), func(i int) bool { return line(i) >= at.Line })
	return i < len(s.read.From) && line(i) <= at.EndLine
}
