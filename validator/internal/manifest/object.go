package manifest

import (
	"sync/atomic"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/fieldpath"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/template"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// Object is one object as written. Its methods are safe for concurrent use.
type Object struct {
	Source *Source
	Line   int
	// Value is what kubectl would send. Whole numbers are int64, and other numbers float64.
	Value map[string]any

	document *Document
	steps    []string // from the document's root, for an item of a List
	// first is set for a document's first object, which answers for the document as a whole.
	first        bool
	placeholders []Placeholder
	// editWork counts the bytes parsed for this object's edits.
	editWork atomic.Int64
}

// Part chooses what to underline. Besides these two, a Remark or a Placeholder
// may give one that stands for text which no path names.
type Part int64

// The parts of a map entry.
const (
	AtValue Part = iota
	AtKey
)

// partAt packs a span of a document, with nothing covered, into a Part.
func partAt(at span) Part { return ^(Part(at.start)<<31 | Part(at.end)) }

func (p Part) span() span { return span{int(^p >> 31), int(^p & (1<<31 - 1))} }

func (o *Object) node() *node {
	root := o.document.tree()
	if trail := root.follow(o.steps); len(trail) > 0 {
		return trail[len(trail)-1].value
	}
	return root
}

// Locate returns the place of a path: a one-line scalar's value, or else the entry's key.
// A path that is not written gives the key of its deepest ancestor that is.
func (o *Object) Locate(path fieldpath.Path, part Part) report.Range {
	if part < 0 {
		return o.Source.underline(o.Source.read.back(part.span().shift(o.document.at.start)))
	}
	d, root, steps := o.document, o.node(), path.Steps()
	trail := root.follow(steps)
	if len(trail) == 0 {
		if kind := root.child("kind"); kind != nil {
			return d.underline(d.restOfLine(kind.whole()))
		}
		return d.underline(d.heading(root))
	}
	e := trail[len(trail)-1]
	switch value := e.value; {
	case value.isEmpty():
	case e.owner.kind == sequence:
		return d.underline(d.heading(value))
	case part == AtValue && len(trail) == len(steps) && value.kind <= alias && value.kind != blockScalar && d.restOfLine(value.span) == value.span:
		return d.underline(value.span)
	}
	return d.underline(e.key)
}

// heading returns a node's first line. A lone bracket gives way to the line after it.
func (d *Document) heading(n *node) span {
	const longest = 200 // of minified JSON
	if len(n.entries) > 0 && n.end-n.start > longest && n.flow {
		first := &n.entries[0]
		if n.kind == sequence {
			return d.heading(first.value)
		} else if !first.value.isScalar() {
			return first.key
		}
		return d.restOfLine(first.whole())
	}
	at := d.restOfLine(n.span)
	if len(n.entries) > 0 && (!n.flow || at.end == at.start+1) {
		return d.restOfLine(n.entries[0].whole())
	}
	return at
}

// Spelling returns the scalar at a path as it is written, with any quotes: yes, 0755, "1".
func (o *Object) Spelling(path fieldpath.Path) (string, bool) {
	e := o.node().find(path.Steps())
	if e == nil || !e.value.resolved().isScalar() {
		return "", false
	}
	return template.Unmask(e.value.resolved().of(o.document.text)), true
}
