package general

import (
	"slices"
	"strconv"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/schema"
)

var unknownField = &rule.Rule{
	ID:      "unknown-field",
	Stage:   rule.Apply,
	Summary: "The object has a field that its kind does not know: misspelt, at the wrong level, or from another release.",
	Advice:  "Correct its name or its indentation.",
	Explains: []string{
		`strict decoding error: unknown field "*"`, `Warning: unknown field "*"`,
		`ValidationError(*): unknown field "*"`, "field not declared in schema",
	},
	Sharpen: func(p *rule.Pass, problem rule.Problem) bool {
		if problem.Type != rule.UnknownField {
			return false
		}
		path := problem.Path
		parent, name := path.Split()
		f := p.Errorf(path, "%s has no field %s.", owner(p, parent), phrase.Value(name)).AtKey()
		if other, ok := releaseWhere(p, path, func(n *schema.Node) bool { return n != nil }); ok {
			f.Addf("%s", whichRelease(p, other)).Offer(other.Switch())
			return true
		}
		fields := p.Schema.At(parent).Fields()
		free := slices.DeleteFunc(slices.Clone(fields), func(field string) bool { return p.Wrote(parent.Child(field)) })
		near, isNear := phrase.Nearest(name, free)
		home, hasHome := homeOf(p, path, problem.BadValue)
		switch {
		case !isNear && isBareLabel(p, path, problem.BadValue):
			mendBareLabel(p, f, problem.BadValue)
		case (!hasHome || p.Wrote(home)) && isSpareSpec(p, path, problem.BadValue):
			mendSpareSpec(p, f, problem.BadValue.(map[string]any))
		case isNear && (!hasHome || strings.EqualFold(near, name)):
			f.Addf("Did you mean %q?", near)
			// The field is unreadable once another slip has claimed it, and renaming both would hide one.
			if fits(p.Schema.At(parent.Child(near)), problem.BadValue) && p.Readable(parent.Child(near)) {
				f.SafeFix("Rename to "+near, manifest.Rename(path, near))
			}
			p.MarkUnreadable(parent.Child(near))
		case hasHome && p.Wrote(home):
			f.Addf("It belongs %s, which already has one.", placeName(p, home.Parent()))
		case hasHome:
			f.Addf("It belongs %s.", placeName(p, home.Parent())).Fix("Move it there", manifest.Move(path, home))
			p.MarkUnreadable(home)
		case len(fields) > 0 && len(fields) <= 8:
			f.Addf("Its fields are %s.", phrase.And(fields))
		default:
			f.Addf("Remove it, or check its spelling and indentation.")
		}
		return true
	},
}

func owner(p *rule.Pass, path rule.Path) string {
	switch {
	case path == "":
		return "This " + p.Schema.Kind
	case specName(p, path) != "":
		return "The " + specName(p, path)
	case path.Last() == "spec" || path.Last() == "metadata" || path.Last() == "template":
		return string(path)
	}
	return path.Name()
}

func placeName(p *rule.Pass, path rule.Path) string {
	switch {
	case path == "":
		return "at the top level"
	case specName(p, path) != "":
		return "in the " + specName(p, path) + ", under " + string(path)
	}
	return "under " + string(path)
}

// specName tells a JobSet's three nested specs apart, each by a field that only it has.
func specName(p *rule.Pass, path rule.Path) string {
	switch node := p.Schema.At(path); {
	case path.Last() != "spec":
	case node.Field("containers") != nil:
		return "Pod spec"
	case node.Field("backoffLimit") != nil:
		return "Job spec"
	case path == "spec":
		return p.Schema.Kind + " spec"
	}
	return ""
}

// homeOf looks for the nearest place that has a field of this name and can hold the value:
// under the field's parent, then under each ancestor in turn.
func homeOf(p *rule.Pass, path rule.Path, value any) (rule.Path, bool) {
	type candidate struct {
		path     rule.Path
		distance int
	}
	parent, name := path.Split()
	// So many places have these fields that only an empty one next door is likely to be meant.
	reach, common := 5, slices.Contains([]string{"name", "type", "kind", "key", "value", "path"}, name)
	if common {
		reach = 1
	}
	queue, seen := []candidate{{parent, 0}}, map[rule.Path]bool{parent.Canonical(): true}
	for ; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		node := p.Schema.At(at.path)
		if home := at.path.Child(name); node.Field(name) != nil && fits(p.Schema.At(home), value) && (!common || !p.Wrote(home)) {
			return home, true
		}
		for _, next := range neighbours(p, at.path, node) {
			if key := next.Canonical(); at.distance < reach && !seen[key] {
				seen[key], queue = true, append(queue, candidate{next, at.distance + 1})
			}
		}
	}
	return "", false
}

// neighbours are the objects one level from path: those under it that are written or that
// only hold others, then the one above it.
func neighbours(p *rule.Pass, path rule.Path, node *schema.Node) []rule.Path {
	var next []rule.Path
	for _, field := range node.Fields() {
		child := path.Child(field)
		switch kind := node.Field(field).Type(); {
		case field == "status":
		case kind == "array" && p.Wrote(child.Index(0)):
			next = append(next, child.Index(0))
		case kind == "object" && (p.Wrote(child) || slices.Contains([]string{"metadata", "spec", "template", "resources"}, field)):
			next = append(next, child)
		}
	}
	if path != "" {
		above, last := path.Split()
		if _, err := strconv.Atoi(last); err == nil {
			above = above.Parent()
		}
		next = append(next, above)
	}
	return next
}

// fits reports whether a value has the right shape for a schema, at a glance.
func fits(node *schema.Node, value any) bool {
	if node.Type() == "" || value == nil {
		return true
	}
	if fields, ok := value.(map[string]any); ok && len(node.Fields()) > 0 {
		for name := range fields {
			if node.Field(name) != nil {
				return true
			}
		}
		return len(fields) == 0
	}
	return node.Type() == schema.TypeOf(value)
}
