package schemarules

import (
	"slices"
	"strconv"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/schema"
)

// homeOf looks for the place where a field of this name belongs, and that can hold the value.
func homeOf(p *rule.Pass, path rule.Path, value any) (rule.Path, bool) {
	parent, name := path.Split()
	var below []rule.Path
	for _, field := range p.Schema.At(parent).Fields() {
		holder := parent.Child(field)
		if field == "status" || p.Schema.At(holder).Field(name) == nil || !fits(p.Schema.At(holder.Child(name)), value) {
			continue
		}
		// A key with nothing under it has lost its fields to the indentation.
		if written, present := holder.Get(p.Text.Value); present && written == nil {
			return holder.Child(name), true
		}
		below = append(below, holder.Child(name))
	}
	home, found := nearestHome(p, path, value)
	// Another item of the same list is no nearer than the field's own.
	if len(below) == 1 && !isCommon(name) && (!found || home.Parent().Last() == below[0].Parent().Last()) {
		return below[0], true
	}
	return home, found
}

// isCommon holds for the names that so many places have that only an empty one next door is likely to be meant.
func isCommon(name string) bool {
	return slices.Contains([]string{"name", "type", "kind", "key", "value", "path"}, name)
}

// nearestHome searches the objects that the text has: under the field's parent, then under each ancestor in turn.
func nearestHome(p *rule.Pass, path rule.Path, value any) (rule.Path, bool) {
	type candidate struct {
		path     rule.Path
		distance int
	}
	parent, name := path.Split()
	reach, common := 5, isCommon(name)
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
		for _, next := range neighbours(p, at.path, node, parent.Last()) {
			if key := next.Canonical(); at.distance < reach && !seen[key] {
				seen[key], queue = true, append(queue, candidate{next, at.distance + 1})
			}
		}
	}
	return "", false
}

// neighbours are the objects one level from path: those under it that are written, that only hold others
// or that have the namesake's name, as a Pod's and a container's securityContext do; then the one above it.
func neighbours(p *rule.Pass, path rule.Path, node *schema.Node, namesake string) []rule.Path {
	var next []rule.Path
	for _, field := range node.Fields() {
		child := path.Child(field)
		switch kind := node.Field(field).Type(); {
		case field == "status":
		case kind == "array" && p.Wrote(child.Index(0)):
			next = append(next, child.Index(0))
		case kind == "object" && (p.Wrote(child) || slices.Contains([]string{"metadata", "spec", "template", "resources", namesake}, field)):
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
