package editor

import (
	"slices"
	"strconv"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/fieldpath"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/schema"
)

// Complete returns what could stand at the cursor.
func Complete(r Request) Completions {
	c := locate(r)
	if c == nil {
		return Completions{From: r.Column, To: r.Column, Items: []Item{}}
	}
	result := Completions{From: c.from, To: c.to, Items: []Item{}}
	holder, path := c.parent, c.pathTo(c.entry)
	switch {
	case c.onKey:
		path = c.pathTo(holder)
	case c.item && !c.flow && c.schemaAt(path).Type() == "object":
		holder = c.entry // the first key of a new item
	default:
		return c.completeValue(result, path, "")
	}

	dash := ""
	if node := c.schemaAt(path); node.Type() == "array" && !c.flow && !c.colon {
		// A new item, whose dash is not typed yet.
		dash, path, holder = "- ", path.Index(0), &entry{}
		if node.Items().Type() != "object" {
			return c.completeValue(result, path, dash)
		}
	}
	if c.word.closed && !c.colon {
		result.To++
	}
	keys := c.keysAt(path)
	restIsKey := slices.ContainsFunc(keys, func(item Item) bool { return item.Label == c.rest })
	for _, item := range keys {
		if slices.ContainsFunc(holder.all(item.Label), func(e *entry) bool { return e != c.entry }) {
			continue
		}
		// What follows the cursor is either the end of this key, perhaps misspelt, or another key that must stay.
		if c.colon && item.Label != c.rest && (restIsKey || !isSubsequence(c.rest, item.Label)) {
			item.After = c.separator() + c.word.quote + c.rest
		}
		item.Insert = dash + c.spellKey(item.Label, c.schemaAt(path.Child(item.Label)), len(dash), c.colon && item.After == "")
		result.Items = append(result.Items, item)
	}
	return result
}

// isSubsequence reports whether a text has all the letters of a part, in order.
func isSubsequence(part, text string) bool {
	for _, letter := range part {
		var found bool
		if _, text, found = strings.Cut(text, string(letter)); !found {
			return false
		}
	}
	return true
}

// separator is what stands between the cursor's entry and a next one.
func (c *cursor) separator() string {
	if c.flow {
		return ", "
	}
	return "\n" + strings.Repeat(" ", c.indent-len(c.word.quote))
}

func (c *cursor) completeValue(result Completions, path fieldpath.Path, dash string) Completions {
	isText := c.schemaAt(path).Type() != "boolean"
	for _, item := range c.valuesAt(path) {
		_, err := strconv.ParseFloat(item.Label, 64)
		switch item.Insert = item.Label; {
		case c.word.quote != "" && !c.word.closed:
			item.Insert += c.word.quote
		case c.word.quote == "" && isText && (c.json || err == nil || isYAMLWord(item.Label) || strings.ContainsAny(item.Label, ":#{}[],*&")):
			item.Insert = strconv.Quote(item.Label)
		}
		item.Insert = dash + item.Insert
		result.Items = append(result.Items, item)
	}
	return result
}

// isYAMLWord reports whether YAML 1.1 would read a word as something other than text.
func isYAMLWord(text string) bool {
	return slices.Contains([]string{"true", "false", "yes", "no", "on", "off", "y", "n", "null"}, strings.ToLower(text))
}

// spellKey writes a key, and starts its value unless there is one already.
func (c *cursor) spellKey(key string, value *schema.Node, dash int, hasValue bool) string {
	switch {
	case c.word.quote != "" && !hasValue:
		key += c.word.quote
	case c.json && c.word.quote == "":
		key = strconv.Quote(key)
	}
	indent := "\n" + strings.Repeat(" ", c.indent+dash)
	if c.word.quote != "" {
		indent = strings.TrimSuffix(indent, " ")
	}
	switch {
	case hasValue:
		return key
	case !c.flow && value.Type() == "object":
		return key + ":" + indent + "  "
	case !c.flow && value.Type() == "array":
		return key + ":" + indent + "- "
	}
	return key + ": "
}

// keysAt returns the fields of the object at a path, or the keys that are usual in the map there.
func (c *cursor) keysAt(path fieldpath.Path) []Item {
	node := c.schemaAt(path)
	names := node.Fields()
	switch {
	case path == "":
		// The cluster writes the status.
		names = append([]string{"apiVersion", "kind", "metadata"}, slices.DeleteFunc(slices.Clone(names), func(name string) bool {
			return name == "apiVersion" || name == "kind" || name == "metadata" || name == "status"
		})...)
	case path.Last() == "metadata":
		names = slices.DeleteFunc(slices.Clone(names), func(name string) bool {
			return !slices.Contains([]string{"name", "generateName", "namespace", "labels", "annotations", "finalizers", "ownerReferences"}, name)
		})
	case len(names) == 0:
		return c.mapKeys(path)
	}
	var required, optional []Item
	for _, name := range names {
		item := Item{Label: name, Kind: Field, Doc: c.fieldDoc(path.Child(name))}
		if item.Required = slices.Contains(node.Required(), name) || path == "" && (name == "apiVersion" || name == "kind" || name == "metadata"); item.Required {
			required = append(required, item)
		} else {
			optional = append(optional, item)
		}
	}
	return append(required, optional...)
}
