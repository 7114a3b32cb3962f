package validator

import (
	"slices"
	"sync"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/explain"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// Match is a rule that may be behind a cluster's error message.
type Match struct {
	Rule string `json:"rule"`
	URL  string `json:"url"`
	// Summary says what the message means, and Advice what to do.
	Summary string `json:"summary"`
	Advice  string `json:"advice"`
}

var matcher = sync.OnceValue(func() explain.Matcher {
	patterns := make([]explain.Rule, len(rules))
	for i, r := range rules {
		patterns[i] = explain.Rule{ID: r.ID, Explains: r.Explains}
	}
	return explain.New(patterns)
})

// Explain returns the rules that may be behind what kubectl, an Event, a Workload's condition or a
// controller's log said, likeliest first. It returns an empty list for a message that no rule knows.
// An empty siteURL stands for DefaultSiteURL.
func Explain(message, siteURL string) []Match {
	matches := []Match{}
	for _, id := range matcher().Match(message) {
		r := rules[slices.IndexFunc(rules, func(r *rule.Rule) bool { return r.ID == id })]
		matches = append(matches, Match{Rule: r.ID, URL: RuleURL(siteURL, r.ID), Summary: r.Summary, Advice: r.Advice})
	}
	return matches
}

// LooksLikeMessage reports whether text is for Explain and not for Validate. Events in YAML or JSON
// count as messages, and so do Workloads, pasted alone, whose conditions a rule explains.
func LooksLikeMessage(text string) bool { return matcher().IsMessage(text) }
