package editor

import (
	"slices"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/editor/internal/topic"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/fieldpath"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/schema"
)

// Hover describes the field, key or name at the cursor. It returns nil where there is nothing to say.
func Hover(r Request) *Info {
	c := locate(r)
	if c == nil || c.word.text == "" {
		return nil
	}
	info := &Info{Line: r.Line, Column: c.from, EndColumn: c.to, Title: c.word.text}
	path := c.pathTo(c.entry)
	known, isKnown := c.metadataKey(path)
	switch {
	case !c.onKey:
		values := c.valuesAt(path)
		i := slices.IndexFunc(values, func(item Item) bool { return item.Label == c.word.text })
		if i < 0 || values[i].Doc == (Doc{}) {
			return nil
		}
		info.Doc = values[i].Doc
	case isKnown:
		info.Doc = known
	case c.schemaAt(path) != nil && c.schemaAt(path.Parent()).Values() == nil:
		info.Doc = c.fieldDoc(path)
	default:
		return nil
	}
	return info
}

func (c *cursor) fieldDoc(path fieldpath.Path) Doc {
	node := c.schemaAt(path)
	var facts []string
	if choices := c.choices(path); len(choices) > 0 {
		facts = append(facts, phrase.Or(choices))
	} else if name := typeName(node); name != "" {
		facts = append(facts, name)
	}
	if slices.Contains(c.schemaAt(path.Parent()).Required(), path.Last()) {
		facts = append(facts, "required")
	}
	if value := node.Default(); value != nil && node.Type() != "object" && value != "" {
		facts = append(facts, "default "+strings.Trim(phrase.Value(value), `"`))
	}
	return Doc{Detail: strings.Join(facts, ", "), Topic: c.topic(path)}
}

func (c *cursor) topic(path fieldpath.Path) string {
	var version, kind string
	if c.kind != nil {
		version, kind = c.kind.Version, c.kind.Kind
	}
	var fields []string
	for ; path != ""; path = path.Parent() {
		if holder := c.schemaAt(path.Parent()); holder.Type() != "array" && holder.Values() == nil {
			fields = append(fields, path.Last())
		}
	}
	slices.Reverse(fields)
	return topic.Of(version, kind, fields)
}

func typeName(node *schema.Node) string {
	switch {
	case node.Type() == "array" && node.Items().Type() != "":
		return "list of " + node.Items().Type() + "s"
	case node.Type() == "array":
		return "list"
	case node.Values() != nil:
		return "map"
	}
	return node.Type()
}
