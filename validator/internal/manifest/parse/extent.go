package parse

import (
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/position"
)

// SkipMark passes a piece of punctuation, if that is what comes next.
func SkipMark(text string, at int, mark string) int {
	if next := position.SkipSpace(text, at); strings.HasPrefix(text[next:], mark) {
		return next + len(mark)
	}
	return at
}

// skipProperties returns where a node's anchor and tag end, and where its content starts.
func skipProperties(text string, at int, y *yaml.Node) (end, content int) {
	end = at
	for anchor, tag := y.Anchor != "", y.Style&yaml.TaggedStyle != 0 || y.Kind == yaml.ScalarNode; at < len(text); at = position.SkipSpace(text, end) {
		switch {
		case anchor && text[at] == '&':
			anchor, end = false, min(len(text), at+len("&")+len(y.Anchor))
		case tag && text[at] == '!':
			tag, end = false, len(text)
			if length := strings.IndexFunc(text[at:], position.IsSpace); length >= 0 {
				end = at + length
			}
		default:
			return end, at
		}
	}
	return end, at
}

func scalarExtent(text string, start int, y *yaml.Node) (Kind, int) {
	switch {
	case y.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 && start < len(text):
		return QuotedScalar, QuotedEnd(text, start)
	case y.Style&(yaml.LiteralStyle|yaml.FoldedStyle) == 0:
		return PlainScalar, unquotedEnd(text, start, y.Value)
	case strings.TrimFunc(y.Value, position.IsSpace) == "":
		return BlockScalar, len(text) - len(strings.TrimLeft(text[start:], "|>+-123456789"))
	}
	return BlockScalar, unquotedEnd(text, position.YAMLLineEnd(text, start), y.Value)
}

// QuotedEnd returns the offset past the closing quote.
func QuotedEnd(text string, start int) int {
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
		for found := position.IsSpace(want); !found && at < len(text); {
			r, size := utf8.DecodeRuneInString(text[at:])
			at, found = at+size, !position.IsSpace(r)
		}
	}
	return at
}
