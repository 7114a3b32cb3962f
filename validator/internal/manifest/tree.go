package manifest

import (
	"encoding/json"
	"errors"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/template"
)

var errCycle = errors.New("an anchor contains itself")

// yamlTree parses a document for its places. An empty document gives an empty scalar.
func yamlTree(text string) (*node, error) {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(text), &document); err != nil {
		return nil, err
	}
	if len(document.Content) == 0 {
		return &node{}, nil
	}
	b := builder{text: text, cursor: position{len(text) - len(strings.TrimPrefix(text, byteOrderMark)), 1, 1}, anchors: map[*yaml.Node]*node{}}
	root := b.build(document.Content[0], 0, 0)
	return root, b.err
}

// builder adds what the YAML library's nodes lack: offsets, and where each node ends.
type builder struct {
	text    string
	cursor  position
	anchors map[*yaml.Node]*node
	err     error
}

// seek returns a node's offset. Nodes come in the text's order, so the cursor only moves on.
func (b *builder) seek(y *yaml.Node) int {
	c := &b.cursor
	for c.offset < len(b.text) && (c.line < y.Line || c.line == y.Line && c.column < y.Column) {
		r, size := utf8.DecodeRuneInString(b.text[c.offset:])
		if c.offset += size; isYAMLBreak(r) && (r != '\r' || !strings.HasPrefix(b.text[c.offset:], "\n")) {
			c.line, c.column = c.line+1, 1
		} else {
			c.column++
		}
	}
	return c.offset
}

// build makes the node for y, which is written at or after the offset from.
func (b *builder) build(y *yaml.Node, from, depth int) *node {
	n := &node{span: span{from, from}, lead: from}
	if depth > MaxDepth {
		b.err = errTooDeep
		return n
	}
	unwritten := y.Kind == yaml.ScalarNode && y.Value == "" && y.Style&^yaml.TaggedStyle == 0
	if unwritten && y.Anchor == "" && y.Style == 0 && !strings.HasPrefix(b.text[skipBlanks(b.text, from):], "!") {
		return n
	}
	n.start = b.seek(y)
	// The anchor at the start of a block mapping may be that of its first key.
	startsWithKey := y.Kind == yaml.MappingNode && len(y.Content) > 0 && y.Content[0].Line == y.Line && y.Content[0].Column == y.Column
	if end, content := skipProperties(b.text, n.start, y); end > n.start && !startsWithKey {
		n.lead, n.start = end, content
	}
	switch {
	case unwritten:
		n.span = span{n.lead, n.lead}
	case y.Kind == yaml.ScalarNode:
		n.kind, n.end = scalarExtent(b.text, n.start, y)
	case y.Kind == yaml.AliasNode:
		n.end = min(len(b.text), n.start+len("*")+len(y.Value))
		if n.target = b.anchors[y.Alias]; n.target != nil {
			n.kind, n.target.shared = alias, true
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

func (b *builder) collection(n *node, y *yaml.Node, depth int) {
	n.kind, n.flow, n.end = sequence, y.Style&yaml.FlowStyle != 0, n.start
	opener, step := "[", 1
	if y.Kind == yaml.MappingNode {
		n.kind, opener, step = mapping, "{", 2
	}
	// A single pair in a list, as in [a: b], has no braces.
	bracketed := n.flow && strings.HasPrefix(b.text[n.start:], opener)
	if bracketed {
		n.end++
	}
	n.entries = make([]entry, 0, len(y.Content)/step)
	for i := 0; i < len(y.Content); i += step {
		e := b.head(n, y.Content[i], depth)
		e.value = b.build(y.Content[i+step-1], e.after, depth+1)
		n.entries, n.end = append(n.entries, e), e.whole().end
	}
	if bracketed {
		n.end = min(len(b.text), skipSpace(b.text, skipMark(b.text, n.end, ","))+1)
	}
	n.finish()
}

// head reads what stands before the value of a collection's next entry.
func (b *builder) head(n *node, y *yaml.Node, depth int) entry {
	start := skipSpace(b.text, n.end)
	if n.flow {
		start = skipSpace(b.text, skipMark(b.text, n.end, ","))
	}
	if n.kind == sequence {
		after := start
		if !n.flow {
			after = skipMark(b.text, start, "-")
		}
		return entry{key: span{start, after}, after: after}
	}
	key := b.build(y, start, depth+1)
	e := entry{key: span{start, max(start, key.end)}, merge: y.Value == "<<" && y.Tag == "!!merge"}
	e.after = skipMark(b.text, e.key.end, ":")
	if y.Kind == yaml.AliasNode {
		y = y.Alias
	}
	if e.name = y.Value; y.Style == 0 {
		e.name, _ = keyName(resolve(y.Value))
	}
	e.name = template.Unmask(e.name)
	return e
}

// skipMark passes a piece of punctuation, if that is what comes next.
func skipMark(text string, at int, mark string) int {
	if next := skipSpace(text, at); strings.HasPrefix(text[next:], mark) {
		return next + len(mark)
	}
	return at
}

// skipProperties returns where a node's anchor and tag end, and where its content starts.
func skipProperties(text string, at int, y *yaml.Node) (end, content int) {
	end = at
	for anchor, tag := y.Anchor != "", y.Style&yaml.TaggedStyle != 0 || y.Kind == yaml.ScalarNode; at < len(text); at = skipSpace(text, end) {
		switch {
		case anchor && text[at] == '&':
			anchor, end = false, min(len(text), at+len("&")+len(y.Anchor))
		case tag && text[at] == '!':
			tag, end = false, len(text)
			if length := strings.IndexFunc(text[at:], isSpace); length >= 0 {
				end = at + length
			}
		default:
			return end, at
		}
	}
	return end, at
}

func scalarExtent(text string, start int, y *yaml.Node) (kind, int) {
	switch {
	case y.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 && start < len(text):
		return quotedScalar, quotedEnd(text, start)
	case y.Style&(yaml.LiteralStyle|yaml.FoldedStyle) == 0:
		return plainScalar, unquotedEnd(text, start, y.Value)
	case strings.TrimFunc(y.Value, isSpace) == "":
		return blockScalar, len(text) - len(strings.TrimLeft(text[start:], "|>+-123456789"))
	}
	return blockScalar, unquotedEnd(text, yamlLineEnd(text, start), y.Value)
}

// quotedEnd returns the offset past the closing quote.
func quotedEnd(text string, start int) int {
	quote := text[start]
	for at := start + 1; at < len(text); at++ {
		switch {
		case quote == '"' && text[at] == '\\', quote == '\'' && strings.HasPrefix(text[at:], "''"):
			at++
		case text[at] == quote:
			return at + 1
		}
	}
	return len(text)
}

// unquotedEnd finds the end of a scalar without escapes, whose text and value differ only in white space.
func unquotedEnd(text string, at int, value string) int {
	for _, want := range value {
		for found := isSpace(want); !found && at < len(text); {
			r, size := utf8.DecodeRuneInString(text[at:])
			at, found = at+size, !isSpace(r)
		}
	}
	return at
}

// jsonTree finds the places in a sound JSON text, not all of which are YAML.
func jsonTree(text string, at int) *node {
	n := &node{span: span{at, at + 1}, lead: at}
	switch text[at] {
	case '"':
		n.kind, n.end = quotedScalar, quotedEnd(text, at)
		return n
	case '{':
		n.kind, n.flow = mapping, true
	case '[':
		n.kind, n.flow = sequence, true
	default:
		n.end = len(text) - len(strings.TrimLeft(text[at:], "+-.0123456789Eaeflnrstu"))
		return n
	}
	for at = skipSpace(text, n.end); text[at] != '}' && text[at] != ']'; at = skipSpace(text, skipMark(text, n.end, ",")) {
		e := entry{key: span{at, at}, after: at}
		if n.kind == mapping {
			e.key.end = quotedEnd(text, at)
			e.after, e.name = skipMark(text, e.key.end, ":"), text[at+1:e.key.end-1]
			if strings.Contains(e.name, `\`) {
				_ = json.Unmarshal([]byte(e.key.of(text)), &e.name) // the text is sound
			}
		}
		e.value = jsonTree(text, skipSpace(text, e.after))
		n.entries, n.end = append(n.entries, e), e.value.end
	}
	n.end = at + 1
	n.finish()
	return n
}
