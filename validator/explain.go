package validator

import (
	"slices"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/explain"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/messagerules"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// Match is a rule that may be behind a cluster's error message.
type Match struct {
	Rule string `json:"rule"`
	URL  string `json:"url"`
	// Summary says what the message means, and Advice what to do.
	Summary string `json:"summary"`
	Advice  string `json:"advice"`
	// Details say it with the message's own names and numbers, a sentence for each. A match that has them
	// is one of the message's causes, and not only a possible reading of it.
	Details []string `json:"details,omitempty"`
	// Needs names what the input must hold beside the manifest before the rule can be checked: "old" for the object
	// as the cluster holds it, "queues", "usage", "nodes", "pods", "namespace" or "claims". Locate leaves it empty if the input has that.
	Needs string `json:"needs,omitempty"`
	// Add says so in a sentence, and Command is the kubectl command that prints it.
	Add     string `json:"add,omitempty"`
	Command string `json:"command,omitempty"`
	// Finding is set by Locate: of the rule's findings, the one that fits the message best.
	Finding *report.Finding `json:"finding,omitempty"`
	// Elsewhere is set if that finding is about another field than the message names.
	Elsewhere bool `json:"elsewhere,omitempty"`
}

// Explain returns the rules that may be behind what kubectl, an Event, a Workload's condition or a
// controller's log said, likeliest first. It returns an empty list for a message that no rule knows.
// An empty siteURL stands for DefaultSiteURL.
func Explain(message, siteURL string) []Match { return Locate(message, siteURL, Report{}) }

// Locate is Explain for a message whose manifest has been checked. Each match has the finding that the message
// is about, or else says what the input lacks, if anything. Matches with a finding come first.
func Locate(message, siteURL string, checked Report) []Match {
	matches, clues := []Match{}, explain.ReadClues(message)
	for _, cause := range checker.Matcher().Causes(message) {
		r := checker.Rule(cause.Rule)
		match := Match{Rule: r.ID, URL: RuleURL(siteURL, r.ID), Summary: r.Summary, Advice: r.Advice, Details: cause.Details}
		match.Finding, match.Elsewhere = clues.Find(checked, r.ID)
		if match.Finding == nil && !slices.Contains(messagerules.Package.Rules, r) {
			need := explain.Lacking(r.ID, r.Stage, clues, checked)
			match.Needs, match.Add, match.Command = need.Input, need.Add, need.Command
		}
		matches = append(matches, match)
	}
	slices.SortStableFunc(matches, func(a, b Match) int { return b.certainty() - a.certainty() })
	return matches
}

func (m Match) certainty() int {
	switch {
	case m.Finding == nil:
		return 0
	case m.Elsewhere:
		return 1
	}
	return 2
}

// LooksLikeMessage reports whether text is for Explain and not for Validate. Events in YAML or JSON
// count as messages, and so do Workloads, pasted alone, whose conditions a rule explains.
func LooksLikeMessage(text string) bool { return checker.Matcher().IsMessage(text) }
