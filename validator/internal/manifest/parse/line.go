package parse

import (
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/position"
)

// LineParts is a guess at the parts of a line in block style, for text that does not parse.
type LineParts struct {
	// Content is the line without its dashes. A line with no key is all value.
	Content, Key, Value position.Span
}

// GuessLine finds the key and the value in a trimmed line, without parsing.
func GuessLine(text string, line position.Span) LineParts {
	for strings.HasPrefix(line.Of(text), "- ") {
		line.Start = position.SkipBlanks(text[:line.End], line.Start+1)
	}
	parts := LineParts{Content: line, Key: position.Between(line.Start, line.Start), Value: line}
	content := line.Of(text)
	if colon := strings.Index(content+" ", ": "); colon > 0 && !strings.ContainsAny(content[:colon], " \"'[{#") {
		parts.Key.End, parts.Value.Start = line.Start+colon, position.SkipBlanks(text[:line.End], line.Start+colon+1)
	}
	if comment := strings.Index(" "+parts.Value.Of(text), " #"); comment >= 0 {
		parts.Value.End = parts.Value.Start + len(strings.TrimRight(parts.Value.Of(text)[:comment], " \t"))
	}
	return parts
}

// IsBare reports whether a line has no key.
func IsBare(text string, line position.Span) bool {
	key := GuessLine(text, line).Key
	return key.Start == key.End
}
