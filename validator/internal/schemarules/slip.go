package schemarules

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/schema"
)

// isPlainSlip reports whether an unknown field's name can only be a slip for near: it differs in capitals or separators alone,
// or it is one key stroke away, near no other of the fields, and not itself a field elsewhere in the kind, as hostIP is.
func isPlainSlip(p *rule.Pass, name, near string, fields []string, value any) bool {
	written, meant := strings.ToLower(strings.NewReplacer("_", "", "-", "").Replace(name)), strings.ToLower(near)
	if written == meant {
		return true
	}
	_, hasRival := phrase.Nearest(name, slices.DeleteFunc(slices.Clone(fields), func(field string) bool { return field == near }))
	isOneStroke := levenshtein.ComputeDistance(written, meant) == 1 || swapsNeighbours(written, meant)
	return isOneStroke && !hasRival && !hasField(p.Schema.At(""), name, value)
}

func swapsNeighbours(a, b string) bool {
	for i := range len(a) - 1 {
		if a[:i]+a[i+1:i+2]+a[i:i+1]+a[i+2:] == b {
			return true
		}
	}
	return false
}

// hasField reports whether a schema has, at any depth, a field of this name that can hold the value.
func hasField(node *schema.Node, name string, value any) bool {
	if node == nil {
		return false
	}
	if field := node.Field(name); field != nil && fits(field, value) {
		return true
	}
	return hasField(node.Items(), name, value) || hasField(node.Values(), name, value) ||
		slices.ContainsFunc(node.Fields(), func(field string) bool { return hasField(node.Field(field), name, value) })
}
