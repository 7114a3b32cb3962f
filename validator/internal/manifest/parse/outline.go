package parse

import (
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/position"
)

// Outline returns the top levels of a document's tree, without parsing what lies below them.
//
// YAML is divided by its indentation alone, which is right for all that kubectl prints. Where it is wrong, a part
// does not parse by itself. A YAML value's span runs from its colon or dash to the next entry's line.
func Outline(text string, how Format, depth int) *Node {
	if how == AsJSON {
		return jsonTree(text, 0, depth)
	}
	return yamlOutline(text, position.Between(FirstLine(text).Start, len(text)), depth)
}

// Opening returns the tree of a YAML document up to the end of one of its first entries, or nil if that cannot be parsed by itself.
func Opening(text, key string) *Node {
	const longest = 2048
	text = text[:min(len(text), longest)]
	e := Outline(text, AsYAML, 1).Child(key)
	if e == nil || e.Value.End == len(text) {
		return nil
	}
	root, err := YAMLTree(text[:e.Value.End])
	if err != nil || root.Child(key) == nil {
		return nil
	}
	return root
}

// Null returns the splice that leaves a value of an outline empty.
func Null(value *Node, how Format) position.Splice {
	if how == AsJSON {
		return value.Replace("null")
	}
	return value.Replace(" null\n")
}

func yamlOutline(text string, within position.Span, depth int) *Node {
	n := &Node{Span: within, Lead: within.Start}
	text = text[:within.End]
	first := position.SkipSpace(text, within.Start)
	if depth == 0 || first == len(text) {
		return n
	}
	start := position.LineStart(text, first)
	column, isList := first-start, startsItem(text[first:])
	if strings.Trim(text[start:first], " -") != "" || !isList && plainKey(text[first:]) == "" {
		return n
	}
	var entries []Entry
	var lines []int // where each entry's line starts
	for at := first; at < len(text); {
		if c := text[at]; c != '#' && !position.IsBreak(c) {
			if at-start < column {
				return n
			}
			// A mapping's list may be indented no more than its key.
			if at-start == column && startsItem(text[at:]) == isList {
				entries, lines = append(entries, outlineEntry(text, at, isList)), append(lines, start)
			}
		}
		length := strings.IndexByte(text[at:], '\n')
		if length < 0 {
			break
		}
		start = at + length + 1
		at = position.SkipBlanks(text, start)
	}
	lines = append(lines, len(text))
	for i := range entries {
		entries[i].Value = yamlOutline(text, position.Between(entries[i].After, lines[i+1]), depth-1)
	}
	if n.Kind, n.Entries = Mapping, entries; isList {
		n.Kind = Sequence
	}
	n.finish()
	return n
}

func outlineEntry(text string, at int, isItem bool) Entry {
	if isItem {
		return Entry{Key: position.Between(at, at+1), After: at + 1}
	}
	name := plainKey(text[at:])
	return Entry{Key: position.Between(at, at+len(name)), After: at + len(name) + 1, Name: name}
}

func startsItem(text string) bool { return text[0] == '-' && endsWord(text[1:]) }

func endsWord(rest string) bool { return rest == "" || rest[0] == ' ' || position.IsBreak(rest[0]) }

// plainKey returns the one word before a colon, or "".
func plainKey(text string) string {
	length := 0
	for length < len(text) && (IsAnchorByte(text[length]) || text[length] == '.' || text[length] == '/') {
		length++
	}
	if rest, isKey := strings.CutPrefix(text[length:], ":"); isKey && endsWord(rest) {
		return text[:length]
	}
	return ""
}
