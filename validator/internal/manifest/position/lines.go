package position

import (
	"strings"
	"unicode/utf8"
)

// IsBreak reports whether a byte ends a line in an editor.
func IsBreak(c byte) bool { return c == '\n' || c == '\r' }

// IsBlank reports whether a byte is a space or a tab.
func IsBlank(c byte) bool { return c == ' ' || c == '\t' }

// LineStart returns the start of the line that holds at.
func LineStart(text string, at int) int { return strings.LastIndexAny(text[:at], "\r\n") + 1 }

// LineEnd returns the offset of the line break that follows at.
func LineEnd(text string, at int) int {
	if i := strings.IndexAny(text[at:], "\r\n"); i >= 0 {
		return at + i
	}
	return len(text)
}

// YAMLLineEnd is lineEnd as the parser sees it, where a comment or a block's header ends.
func YAMLLineEnd(text string, at int) int {
	if i := strings.IndexFunc(text[at:], IsYAMLBreak); i >= 0 {
		return at + i
	}
	return len(text)
}

// NextLine returns the start of the line after the one that holds at.
func NextLine(text string, at int) int {
	end := LineEnd(text, at)
	if strings.HasPrefix(text[end:], "\r\n") {
		return end + 2
	}
	return min(end+1, len(text))
}

// CharacterBefore returns the character that ends at an offset.
func CharacterBefore(text string, at int) Span {
	_, size := utf8.DecodeLastRuneInString(text[:at])
	return Span{at - size, at}
}

// SkipBlanks skips spaces and tabs.
func SkipBlanks(text string, at int) int {
	for at < len(text) && IsBlank(text[at]) {
		at++
	}
	return at
}

// SkipSpace passes white space and comments.
func SkipSpace(text string, at int) int {
	for at < len(text) {
		if text[at] == '#' {
			at = YAMLLineEnd(text, at)
			continue
		}
		r, size := utf8.DecodeRuneInString(text[at:])
		if !IsSpace(r) {
			break
		}
		at += size
	}
	return at
}

// IsSpace reports whether a character is white space to YAML.
func IsSpace(r rune) bool { return r == ' ' || r == '\t' || IsYAMLBreak(r) }

// IsYAMLBreak reports whether a character ends a line for YAML.
func IsYAMLBreak(r rune) bool { return r == '\n' || r == '\r' || IsHiddenBreak(r) }

// IsHiddenBreak reports whether a character ends a line for YAML, but not in an editor.
func IsHiddenBreak(r rune) bool { return r == '\u0085' || r == '\u2028' || r == '\u2029' }

// StartsLine reports whether only blanks stand before an offset on its line.
func StartsLine(text string, at int) bool {
	before := strings.TrimRight(text[:at], " \t")
	return before == "" || IsBreak(before[len(before)-1])
}

// EndsLine reports whether only blanks and a comment follow an offset on its line.
func EndsLine(text string, at int) bool {
	at = SkipBlanks(text, at)
	return at == len(text) || IsBreak(text[at]) || text[at] == '#'
}

// InCommentLine reports whether an offset is on a line that starts with "#". It looks back only
// as far as a comment is long, so that many calls on one long line stay cheap.
func InCommentLine(text string, at int) bool {
	const longestComment = 300
	near := text[max(0, at-longestComment):at]
	return strings.HasPrefix(strings.TrimLeft(near[LineStart(near, len(near)):], " \t"), "#")
}

// TrimmedLine returns the line that holds at, without the blanks around it.
func TrimmedLine(text string, at int) Span {
	start := SkipBlanks(text, LineStart(text, at))
	return Span{start, start + len(strings.TrimRight(text[start:LineEnd(text, start)], " \t"))}
}

// RestOfLine cuts a span at its first line break.
func RestOfLine(text string, at Span) Span {
	text = at.Of(text)
	return Span{at.Start, at.Start + len(strings.TrimRight(text[:LineEnd(text, 0)], " \t"))}
}

// ByteOrderMark may open a text, and takes no column.
const ByteOrderMark = "\ufeff"
