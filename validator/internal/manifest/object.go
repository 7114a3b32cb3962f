package manifest

import (
	"sync/atomic"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/fieldpath"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/parse"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/position"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/template"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// Object is one object as written. Its methods are safe for concurrent use, except while it is folded or unfolded.
type Object struct {
	Source *Source
	Line   int
	// Value is what kubectl would send, unless it is folded. Whole numbers are int64, and other numbers float64.
	Value map[string]any

	document *Document
	steps    []string // from the document's root, for an item of a List
	// first is set for a document's first object, which answers for the document as a whole.
	first        bool
	placeholders []Placeholder
	folded       *folded
	// editWork counts the bytes parsed for this object's edits.
	editWork atomic.Int64
}

// Part chooses what to underline. Besides AtValue and AtKey, a TextWarning or a Placeholder
// may give one that stands for text which no path names.
type Part struct {
	key, isText bool
	text        position.Span // in the document, with nothing covered
}

// The parts of a map entry.
var (
	AtValue = Part{}
	AtKey   = Part{key: true}
)

func partAt(at position.Span) Part { return Part{isText: true, text: at} }

// IsText reports whether the part is a stretch of text, and not an entry's key or value.
func (p Part) IsText() bool { return p.isText }

func (o *Object) node() *parse.Node {
	root := o.document.tree()
	if trail := root.Follow(o.steps); len(trail) > 0 {
		return trail[len(trail)-1].Value
	}
	return root
}

// Locate returns the place of a path: a one-line scalar's value, or else the entry's key.
// A path that is not written gives the key of its deepest ancestor that is.
func (o *Object) Locate(path fieldpath.Path, part Part) report.Range {
	if part.isText {
		return o.Source.underline(o.Source.read.Back(part.text.Shift(o.document.at.Start)))
	}
	return o.document.locate(o.node(), path.Steps(), part)
}

// LineOf is the line that Locate gives. For a path in the metadata, it parses only the document's opening if it can.
func (o *Object) LineOf(path fieldpath.Path) int {
	if d := o.document; path.Within("metadata") && o.steps == nil && d.format == parse.AsYAML && !d.mayRepeat && !d.hasUnusualLines() {
		if root := parse.Opening(d.Text, "metadata"); root != nil {
			return d.locate(root, path.Steps(), AtValue).Line
		}
	}
	return o.Locate(path, AtValue).Line
}

func (d *Document) locate(root *parse.Node, steps []string, part Part) report.Range {
	trail := root.Follow(steps)
	if len(trail) == 0 {
		if kind := root.Child("kind"); kind != nil {
			return d.underline(position.RestOfLine(d.Text, kind.Whole()))
		}
		return d.underline(d.heading(root))
	}
	e := trail[len(trail)-1]
	switch value := e.Value; {
	case value.IsEmpty():
	case e.Owner.Kind == parse.Sequence:
		return d.underline(d.heading(value))
	case part == AtValue && len(trail) == len(steps) && value.Kind <= parse.Alias && value.Kind != parse.BlockScalar &&
		position.RestOfLine(d.Text, value.Span) == value.Span:
		return d.underline(value.Span)
	}
	return d.underline(e.Key)
}

// heading returns a node's first line. A lone bracket gives way to the line after it.
func (d *Document) heading(n *parse.Node) position.Span {
	const longest = 200 // of minified JSON
	if len(n.Entries) > 0 && n.End-n.Start > longest && n.Flow {
		first := &n.Entries[0]
		if n.Kind == parse.Sequence {
			return d.heading(first.Value)
		} else if !first.Value.IsScalar() {
			return first.Key
		}
		return position.RestOfLine(d.Text, first.Whole())
	}
	at := position.RestOfLine(d.Text, n.Span)
	if len(n.Entries) > 0 && (!n.Flow || at.End == at.Start+1) {
		return position.RestOfLine(d.Text, n.Entries[0].Whole())
	}
	return at
}

// Spelling returns the scalar at a path as it is written, with any quotes: yes, 0755, "1".
func (o *Object) Spelling(path fieldpath.Path) (string, bool) {
	e := o.node().Find(path.Steps())
	if e == nil || !e.Value.Resolved().IsScalar() {
		return "", false
	}
	return template.Unmask(e.Value.Resolved().Of(o.document.Text)), true
}
