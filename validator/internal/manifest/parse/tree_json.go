package parse

import (
	"encoding/json"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/position"
)

// JsonTree finds the places in a sound JSON text, not all of which are YAML.
func JsonTree(text string, at int) *Node {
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
	for at = position.SkipSpace(text, n.End); text[at] != '}' && text[at] != ']'; at = position.SkipSpace(text, SkipMark(text, n.End, ",")) {
		e := Entry{Key: position.Between(at, at), After: at}
		if n.Kind == Mapping {
			e.Key.End = QuotedEnd(text, at)
			e.After, e.Name = SkipMark(text, e.Key.End, ":"), text[at+1:e.Key.End-1]
			if strings.Contains(e.Name, `\`) {
				_ = json.Unmarshal([]byte(e.Key.Of(text)), &e.Name) // the text is sound
			}
		}
		e.Value = JsonTree(text, position.SkipSpace(text, e.After))
		n.Entries, n.End = append(n.Entries, e), e.Value.End
	}
	n.End = at + 1
	n.finish()
	return n
}
