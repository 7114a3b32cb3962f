package output

import (
	"io"
	"slices"

	"github.com/fatih/color"

	"github.com/jobsetcheck/jobsetcheck/validator"
)

// RuleTable prints one line a rule.
func RuleTable(w io.Writer, rules []validator.Rule, colored bool) error {
	s := &screen{color: colored}
	rows := [][]string{{"RULE", "STAGE", "SEVERITY", "SUMMARY"}}
	for _, r := range rules {
		rows = append(rows, []string{r.ID, string(r.Stage), string(r.Severity), r.Summary})
	}
	s.table("", rows)
	_, err := io.WriteString(w, s.String())
	return err
}

// RuleDetails prints all that is known of each rule.
func RuleDetails(w io.Writer, rules []validator.Rule, siteURL string, colored bool) error {
	s := &screen{color: colored}
	for i, r := range rules {
		if i > 0 {
			s.linef("")
		}
		s.linef("%s (%s, at the %s stage)", s.style(r.ID, color.Bold), r.Severity, r.Stage)
		s.linef("  %s", r.Summary)
		s.linef("  %s", r.Advice)
		if r.Releases != "" {
			s.linef("  Applies to: %s", r.Releases)
		}
		for _, message := range r.Explains {
			s.linef("  A cluster says: %s", message)
		}
		s.linef("  %s", s.style(validator.RuleURL(siteURL, r.ID), color.FgCyan))
	}
	_, err := io.WriteString(w, s.String())
	return err
}

// Matches prints the rules that may be behind a cluster's message.
func Matches(w io.Writer, matches []validator.Match, located, colored bool) error {
	s := &screen{color: colored}
	for i, match := range matches {
		lead := "Or"
		if i == 0 {
			lead = "Most likely"
		} else if len(match.Details) > 0 {
			lead = "Also"
		}
		s.linef("%s: %s", lead, s.style(match.Rule, color.Bold))
		s.linef("  %s", match.Summary)
		for _, detail := range match.Details {
			s.linef("  - %s", detail)
		}
		s.linef("  %s", match.Advice)
		if f := match.Finding; f != nil {
			found := "Found"
			if match.Elsewhere {
				found = "Found for another field"
			}
			s.linef("  %s at %s: %s", found, place(f.File, f.Line, f.Column), f.Message)
		}
		if match.Needs != "" {
			flag := "--manifest"
			if match.Needs == "old" {
				flag = "--old"
			}
			s.linef("  %s Give this to %s:", match.Add, flag)
			s.linef("    %s", match.Command)
		}
		s.linef("  %s", s.style(match.URL, color.FgCyan))
		s.linef("")
	}
	if len(matches) == 0 {
		s.linef("Unknown message: no rule explains it.")
	}
	switch {
	case !located:
		s.linef("To find the line, name the manifest: add --manifest FILE")
	case !slices.ContainsFunc(matches, func(m validator.Match) bool { return m.Finding != nil || m.Needs != "" }):
		s.linef("No line of the manifest fits the message. For its other findings, run: jobsetcheck FILE")
	}
	_, err := io.WriteString(w, s.String())
	return err
}
