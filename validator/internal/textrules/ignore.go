package textrules

import (
	"fmt"
	"slices"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// noteUnknownIgnores lists the ids in ignore comments that switch nothing off, as a slip in one would go unseen.
func noteUnknownIgnores(p *rule.Pass) {
	comments := p.Text.IgnoredRules()
	if len(comments) == 0 {
		return
	}
	ids := make([]string, len(p.Input.Rules))
	for i, r := range p.Input.Rules {
		ids[i] = r.ID
	}
	var unknown []string
	var hint string
	for _, comment := range comments {
		if slices.Contains(ids, comment.ID) {
			continue
		}
		if unknown = append(unknown, fmt.Sprintf("%s (line %d)", phrase.Value(comment.ID), comment.Line)); len(unknown) == 1 {
			if near, ok := phrase.Nearest(comment.ID, ids); ok {
				hint = fmt.Sprintf(" Did you mean %q?", near)
			}
		}
	}
	if len(unknown) > 0 {
		p.NotCheckedf("", "No rule for the chosen releases is named %s, so jobsetcheck:ignore switches nothing off there.%s", phrase.Or(unknown), hint)
	}
}
