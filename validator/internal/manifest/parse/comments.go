package parse

import (
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/position"
)

// Comments returns the comments of a text, in order, each from its "#" to the end of its line. The tree tells them from a "#" in a scalar.
func Comments(text string, root *Node) (comments []position.Span) {
	if !strings.Contains(text, "#") {
		return nil
	}
	at := 0
	// skip collects the comments up to a key or a scalar, and goes on after it.
	skip := func(scalar position.Span) {
		for ; at < scalar.Start; at++ {
			if text[at] == '#' {
				comments = append(comments, position.Between(at, position.LineEnd(text, at)))
				at = position.LineEnd(text, at)
			}
		}
		at = max(at, scalar.End)
	}
	var visit func(*Node)
	visit = func(n *Node) {
		switch {
		case n.Kind == BlockScalar:
			skip(position.Between(min(n.End, position.LineEnd(text, n.Start)), n.End))
		case n.IsScalar():
			skip(n.Span)
		}
		for _, e := range n.Entries {
			skip(e.Key)
			visit(e.Value)
		}
	}
	visit(root)
	skip(position.Between(len(text), len(text)))
	return comments
}
