package editor

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/fieldpath"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/schema"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// caret is put into the text at the cursor, so that even an empty place has a word. It is a noncharacter.
const caret = "\ufdd0"

// cursor is the word that a request points at, with all that is known around it.
type cursor struct {
	*entry
	word word
	// rest is the part of the word after the cursor.
	rest string
	// from and to are the word's columns.
	from, to int
	onKey    bool
	json     bool
	// indent is the indentation of the entry's key.
	indent int

	object  *entry
	objects []*entry
	catalog schema.Catalog
	cluster release.Cluster
	// kind is nil while the object's kind is not known.
	kind *schema.Type
}

// locate returns nil where the cursor is in a comment or a block of text.
func locate(r Request) *cursor {
	cluster, err := release.Choose(validator.Request{Releases: r.Releases, JobSetVersion: r.JobSetVersion, KueueVersion: r.KueueVersion}.Versions(), nil)
	if err != nil {
		return nil
	}
	at := report.Range{Line: r.Line, Column: r.Column, EndLine: r.Line, EndColumn: r.Column}
	text := manifest.Apply(strings.ReplaceAll(r.Text, caret, "?"), []report.Edit{{Range: at, Text: caret}})
	text = plainLines(text)
	c := &cursor{cluster: cluster, catalog: schema.For(cluster), json: strings.HasPrefix(strings.TrimSpace(text), "{")}
	documents := outline(text)
	if !slices.ContainsFunc(documents, c.find) {
		return nil
	}
	line := text[strings.LastIndexByte(text[:c.word.start], '\n')+1 : c.word.start]
	c.from, c.indent = utf8.RuneCountInString(line)+1, len(line)
	_, c.rest, _ = strings.Cut(c.word.text, caret)
	c.word.text = strings.Replace(c.word.text, caret, "", 1)
	c.to = c.from + utf8.RuneCountInString(c.word.text)
	if c.onKey {
		c.key = c.word
	} else {
		c.value = c.word
	}

	c.objects = objectsIn(append(documents, outline(plainLines(r.Other))...))
	for c.object = c.parent; c.object.parent != nil && !slices.Contains(c.objects, c.object); {
		c.object = c.object.parent
	}
	c.kind = c.catalog.Find(c.object.text("apiVersion"), c.object.text("kind"))
	if c.kind == nil && c.object.text("apiVersion") == "" {
		if stored := c.catalog.Where(func(t *schema.Type) bool { return t.Kind == c.object.text("kind") && t.Storage }); len(stored) > 0 {
			c.kind = stored[0]
		}
	}
	return c
}

// plainLines leaves only line feeds for the outline to know, and keeps every line and column.
func plainLines(text string) string {
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(text, "\ufeff"))
}

func (c *cursor) find(e *entry) bool {
	if e.parent != nil {
		if c.entry, c.onKey = e, strings.Contains(e.key.text, caret); c.onKey {
			c.word = e.key
			return true
		}
		if c.word = e.value; strings.Contains(e.value.text, caret) {
			return true
		}
	}
	return slices.ContainsFunc(e.children, c.find)
}

// objectsIn puts each List's items in its place, and an AppWrapper's components after it.
func objectsIn(documents []*entry) (objects []*entry) {
	for _, document := range documents {
		if items := document.all("items", "*"); len(items) > 0 {
			objects = append(objects, objectsIn(items)...)
		} else {
			objects = append(append(objects, document), document.all("spec", "components", "*", "template")...)
		}
	}
	return objects
}

// pathTo returns an entry's path in the cursor's object.
func (c *cursor) pathTo(e *entry) fieldpath.Path {
	switch {
	case e == c.object:
		return ""
	case e.item:
		return c.pathTo(e.parent).Key(e.key.text)
	}
	return c.pathTo(e.parent).Child(e.key.text)
}

func (c *cursor) schemaAt(path fieldpath.Path) *schema.Node {
	if c.kind == nil {
		// Every kind has the same metadata.
		if pod := c.catalog.Find("v1", "Pod"); path.Within("metadata") || path == "apiVersion" || path == "kind" {
			return pod.At(path)
		}
		return nil
	}
	return c.kind.At(path)
}

// nearest returns the closest entry around the cursor that has a key under it.
func (c *cursor) nearest(key string) *entry {
	for e := c.parent; e != nil; e = e.parent {
		if len(e.all(key)) > 0 {
			return e
		}
	}
	return &entry{}
}
