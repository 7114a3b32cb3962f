package parse

import (
	"errors"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/position"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/template"
)

var errCycle = errors.New("an anchor contains itself")

// YAMLTree parses a document for its places. An empty document gives an empty scalar.
func YAMLTree(text string) (*Node, error) {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(text), &document); err != nil {
		return nil, err
	}
	if len(document.Content) == 0 {
		return &Node{}, nil
	}
	start := position.Point{Offset: len(text) - len(strings.TrimPrefix(text, position.ByteOrderMark)), Line: 1, Column: 1}
	b := builder{text: text, cursor: start, anchors: map[*yaml.Node]*Node{}}
	root := b.build(document.Content[0], 0, 0)
	return root, b.err
}

// builder adds what the YAML library's nodes lack: offsets, and where each node ends.
type builder struct {
	text    string
	cursor  position.Point
	anchors map[*yaml.Node]*Node
	err     error
}

// seek returns a node's offset. Nodes come in the text's order, so the cursor only moves on.
func (b *builder) seek(y *yaml.Node) int {
	c := &b.cursor
	for c.Offset < len(b.text) && (c.Line < y.Line || c.Line == y.Line && c.Column < y.Column) {
		r, size := utf8.DecodeRuneInString(b.text[c.Offset:])
		if c.Offset += size; position.IsYAMLBreak(r) && (r != '\r' || !strings.HasPrefix(b.text[c.Offset:], "\n")) {
			c.Line, c.Column = c.Line+1, 1
		} else {
			c.Column++
		}
	}
	return c.Offset
}

// build makes the node for y, which is written at or after the offset from.
func (b *builder) build(y *yaml.Node, from, depth int) *Node {
	n := &Node{Span: position.Between(from, from), Lead: from}
	if depth > MaxDepth {
		b.err = ErrTooDeep
		return n
	}
	unwritten := y.Kind == yaml.ScalarNode && y.Value == "" && y.Style&^yaml.TaggedStyle == 0
	if unwritten && y.Anchor == "" && y.Style == 0 && !strings.HasPrefix(b.text[position.SkipBlanks(b.text, from):], "!") {
		return n
	}
	n.Start = b.seek(y)
	// The anchor at the start of a block mapping may be that of its first key.
	startsWithKey := y.Kind == yaml.MappingNode && len(y.Content) > 0 && y.Content[0].Line == y.Line && y.Content[0].Column == y.Column
	if end, content := skipProperties(b.text, n.Start, y); end > n.Start && !startsWithKey {
		n.Lead, n.Start = end, content
	}
	switch {
	case unwritten:
		n.Span = position.Between(n.Lead, n.Lead)
	case y.Kind == yaml.ScalarNode:
		n.Kind, n.End = scalarExtent(b.text, n.Start, y)
	case y.Kind == yaml.AliasNode:
		n.End = min(len(b.text), n.Start+len("*")+len(y.Value))
		if n.Target = b.anchors[y.Alias]; n.Target != nil {
			n.Kind, n.Target.Shared = Alias, true
		} else if b.err == nil {
			b.err = errCycle
		}
	default:
		b.collection(n, y, depth)
	}
	if y.Anchor != "" {
		b.anchors[y] = n
	}
	return n
}

func (b *builder) collection(n *Node, y *yaml.Node, depth int) {
	n.Kind, n.Flow, n.End = Sequence, y.Style&yaml.FlowStyle != 0, n.Start
	opener, step := "[", 1
	if y.Kind == yaml.MappingNode {
		n.Kind, opener, step = Mapping, "{", 2
	}
	// A single pair in a list, as in [a: b], has no braces.
	bracketed := n.Flow && strings.HasPrefix(b.text[n.Start:], opener)
	if bracketed {
		n.End++
	}
	n.Entries = make([]Entry, 0, len(y.Content)/step)
	for i := 0; i < len(y.Content); i += step {
		e := b.head(n, y.Content[i], depth)
		e.Value = b.build(y.Content[i+step-1], e.After, depth+1)
		n.Entries, n.End = append(n.Entries, e), e.Whole().End
	}
	if bracketed {
		n.End = min(len(b.text), position.SkipSpace(b.text, SkipMark(b.text, n.End, ","))+1)
	}
	n.finish()
}

// head reads what stands before the value of a collection's next entry.
func (b *builder) head(n *Node, y *yaml.Node, depth int) Entry {
	start := position.SkipSpace(b.text, n.End)
	if n.Flow {
		start = position.SkipSpace(b.text, SkipMark(b.text, n.End, ","))
	}
	if n.Kind == Sequence {
		after := start
		if !n.Flow {
			after = SkipMark(b.text, start, "-")
		}
		return Entry{Key: position.Between(start, after), After: after}
	}
	key := b.build(y, start, depth+1)
	e := Entry{Key: position.Between(start, max(start, key.End)), Merge: y.Value == "<<" && y.Tag == "!!merge"}
	e.After = SkipMark(b.text, e.Key.End, ":")
	if y.Kind == yaml.AliasNode {
		y = y.Alias
	}
	if e.Name = y.Value; y.Style == 0 {
		e.Name, _ = keyName(Resolve(y.Value))
	}
	e.Name = template.Unmask(e.Name)
	return e
}

// LineOffset returns where a line starts, as the YAML parser counts lines.
func LineOffset(text string, line int) int {
	b := builder{text: text, cursor: position.Point{Offset: 0, Line: 1, Column: 1}}
	return b.seek(&yaml.Node{Line: line, Column: 1})
}
