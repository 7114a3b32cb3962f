package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/explain"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/messagerules"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/need"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// A busy cluster or a long log says much the same thousands of times.
const (
	mostStatementsRead = 2_000
	mostExplained      = 20
)

func newMatcher(rules []*rule.Rule) explain.Matcher {
	patterns := make([]explain.Rule, len(rules))
	for i, r := range rules {
		patterns[i] = explain.Rule{ID: r.ID, Explains: r.Explains}
	}
	return explain.New(patterns)
}

// Rule returns the rule that has an id, which must be one's.
func (e *Engine) Rule(id string) *rule.Rule {
	return e.Rules[slices.IndexFunc(e.Rules, func(r *rule.Rule) bool { return r.ID == id })]
}

// explainStatements returns a note for each thing that the cluster said and a rule explains, unless a finding of its object says so already.
func (c *check) explainStatements() (notes []placed) {
	type sameness struct {
		about   *item
		meaning string
	}
	seen, read := map[sameness]bool{}, 0
	for s := range c.statements() {
		if read++; read > mostStatementsRead || len(notes) == mostExplained {
			break
		}
		causes := c.Matcher().CausesOfWhole(s.text)
		if len(causes) == 0 || s.about != nil && s.about.hasFindingFor(causes) {
			continue
		}
		note := c.noteOn(causes)
		if key := (sameness{s.about, note.Message}); !seen[key] {
			seen[key], note.Message, note.Range = true, s.lead+": "+note.Message, s.place()
			if s.about != nil {
				note.Object = s.about.Index
			}
			notes = append(notes, placed{Finding: note, source: s.source})
		}
	}
	return notes
}

func (it *item) hasFindingFor(causes []explain.Cause) bool {
	return slices.ContainsFunc(it.found, func(f placed) bool {
		return slices.ContainsFunc(causes, func(c explain.Cause) bool { return c.Rule == f.Rule })
	})
}

// noteOn words every certain cause, or else the likeliest.
func (c *check) noteOn(causes []explain.Cause) report.Finding {
	first := c.Rule(causes[0].Rule)
	note := report.Finding{Rule: first.ID, Severity: report.Note, Stage: first.Stage, Object: -1, FromCluster: true}
	var sentences []string
	for i, cause := range causes {
		r := c.Rule(cause.Rule)
		switch {
		case len(cause.Details) > 0:
			sentences = append(append(sentences, cause.Details...), r.Advice)
		case i == 0:
			sentences = append(sentences, r.Summary, r.Advice)
		default:
			continue
		}
		// Any other rule's id would claim that the input has the mistake.
		if i == 0 && !slices.Contains(messagerules.Package.Rules, r) {
			note.Rule = messagerules.ClusterMessage.ID
		}
		if r.ID != note.Rule {
			note.SeeAlso = append(note.SeeAlso, report.RuleLink{Rule: r.ID})
		}
	}
	note.Message = strings.Join(sentences, " ")
	return note
}

// reportPrinted lists the text that is no manifest as not checked, and returns a warning for each file that has manifests too.
func (c *check) reportPrinted(r *report.Report) (warnings []placed) {
	for _, source := range c.Sources {
		parts := source.Printed()
		for _, part := range parts[:min(len(parts), mostExplained)] {
			r.NotChecked = append(r.NotChecked, report.NotChecked{
				File: source.Name, Line: part.Heading().Line, Object: -1,
				Reason: fmt.Sprintf("This is %s. Its messages are explained where a rule knows them, but it is not checked as an object.", part.Noun()),
			})
			if kind, namespace, name := part.Described(); kind != "" && len(r.Needs) < mostNeeds {
				r.Needs = append(r.Needs, need.AsYAML(kind, namespace, name))
			}
		}
		if len(parts) > 0 && slices.ContainsFunc(c.items, func(it *item) bool { return it.source == source }) {
			warnings = append(warnings, placed{source: source, Finding: report.Finding{
				Rule: messagerules.PrintedText.ID, Severity: report.Warning, Stage: rule.Apply, Range: parts[0].Heading(), Object: -1,
				Message: fmt.Sprintf("This is %s, so kubectl would not apply the file as it is. The manifests were checked without it.", parts[0].Noun()),
			}})
		}
	}
	return warnings
}
