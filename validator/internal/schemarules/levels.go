package schemarules

import (
	"maps"
	"slices"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/schema"
)

// isBareLabel reports whether an unknown field is a label written straight into a label selector.
func isBareLabel(p *rule.Pass, path rule.Path, value any) bool {
	parent, name := path.Split()
	selector, kind := p.Schema.At(parent), schema.TypeOf(value)
	return selector.Field("matchLabels") != nil && selector.Field("matchExpressions").Items().Field(name) == nil &&
		value != nil && kind != "object" && kind != "array"
}

func fixBareLabel(p *rule.Pass, f *rule.Finding, value any) {
	parent, name := f.Path.Split()
	home := parent.Child("matchLabels").Key(name)
	f.Addf("A label to select by belongs under matchLabels.")
	if _, isText := value.(string); isText && !p.Wrote(home) {
		f.Fix("Move it under matchLabels", manifest.Move(f.Path, home))
	}
	p.MarkUnreadable(home)
}

// isSpareSpec reports whether an unknown "spec" holds only fields of the level that it is on.
func isSpareSpec(p *rule.Pass, path rule.Path, value any) bool {
	fields, _ := value.(map[string]any)
	parent, name := path.Split()
	for field := range fields {
		if p.Schema.At(parent).Field(field) == nil {
			return false
		}
	}
	return name == "spec" && len(fields) > 0
}

func fixSpareSpec(p *rule.Pass, f *rule.Finding, fields map[string]any) {
	parent, names := f.Path.Parent(), slices.Sorted(maps.Keys(fields))
	f.Addf("Move %s up a level, and remove spec.", phrase.And(names))
	var moves []manifest.Change
	for _, name := range names {
		if home := parent.Child(name); !p.Wrote(home) {
			if fits(p.Schema.At(home), fields[name]) {
				moves = append(moves, manifest.Move(f.Path.Child(name), home))
			}
			p.MarkUnreadable(home)
		}
	}
	if len(moves) == len(names) {
		f.Fix("Move up a level", append(moves, manifest.Remove(f.Path))...)
	}
}
