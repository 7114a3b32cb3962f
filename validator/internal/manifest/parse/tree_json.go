package parse

import (
	"encoding/json"
	"math"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/position"
)

// JSONTree finds the places in a sound JSON text, not all of which are YAML.
func JSONTree(text string, at int) *Node { return jsonTree(text, at, math.MaxInt) }

func jsonTree(text string, at, depth int) *Node {
	n := &Node{Span: position.Between(at, at+1), Lead: at}
	switch text[at] {
	case '"':
		n.Kind, n.End = QuotedScalar, QuotedEnd(text, at)
		return n
	case '{':
		n.Kind, n.Flow = Mapping, true
	case '[':
		n.Kind, n.Flow = Sequence, true
	default:
		n.End = len(text) - len(strings.TrimLeft(text[at:], "+-.0123456789Eaeflnrstu"))
		return n
	}
	if depth == 0 {
		n.End = bracketEnd(text, at)
		return n
	}
	for at = position.SkipSpace(text, n.End); text[at] != '}' && text[at] != ']'; at = position.SkipSpace(text, SkipMark(text, n.End, ",")) {
		e := Entry{Key: position.Between(at, at), After: at}
		if n.Kind == Mapping {
			e.Key.End = QuotedEnd(text, at)
			e.After, e.Name = SkipMark(text, e.Key.End, ":"), text[at+1:e.Key.End-1]
			if strings.Contains(e.Name, `\`) {
				_ = json.Unmarshal([]byte(e.Key.Of(text)), &e.Name) // the text is sound
			}
		}
		e.Value = jsonTree(text, position.SkipSpace(text, e.After), depth-1)
		n.Entries, n.End = append(n.Entries, e), e.Value.End
	}
	n.End = at + 1
	n.finish()
	return n
}

// bracketEnd returns the offset past the bracket that closes the one at an offset.
func bracketEnd(text string, at int) int {
	for open := 0; ; at++ {
		switch text[at] {
		case ' ':
		case '"':
			at = QuotedEnd(text, at) - 1
		case '{', '[':
			open++
		case '}', ']':
			if open--; open == 0 {
				return at + 1
			}
		}
	}
}
