package schema

import (
	"maps"
	"slices"
)

// mostRefusals limits the wrong values that the OpenAPI validator sees in one object:
// it compares each error with all earlier ones.
const mostRefusals = 500

// A thinning cuts lists and maps short once it has met mostRefusals wrong values.
type thinning struct {
	refusals int
	cut      bool
}

func (t *thinning) copy(n *Node, value any) any {
	if n == nil {
		return value
	}
	if !n.acceptsAlone(value) {
		t.refusals++
	}
	switch v := value.(type) {
	case map[string]any:
		kept := make(map[string]any, len(v))
		for _, name := range slices.Sorted(maps.Keys(v)) {
			if field := n.Field(name); field != nil {
				kept[name] = t.copy(field, v[name])
			} else if !t.cuts(len(kept), n.own.MinProperties) {
				kept[name] = t.copy(n.Values(), v[name])
			}
		}
		return kept
	case []any:
		kept := make([]any, 0, len(v))
		for _, item := range v {
			if !t.cuts(len(kept), n.own.MinItems) {
				kept = append(kept, t.copy(n.Items(), item))
			}
		}
		return kept
	}
	return value
}

// cuts leaves a collection the size that its schema asks for, so that cutting makes no error of its own.
func (t *thinning) cuts(size int, least *int64) bool {
	cuts := t.refusals >= mostRefusals && (least == nil || int64(size) >= *least)
	t.cut = t.cut || cuts
	return cuts
}
