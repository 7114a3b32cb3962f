package manifest

import (
	"sort"
	"strings"
	"unicode/utf8"
)

// span is a stretch of a text, in bytes.
type span struct{ start, end int }

func (s span) of(text string) string { return text[s.start:s.end] }
func (s span) shift(by int) span     { return span{s.start + by, s.end + by} }

func isBreak(c byte) bool { return c == '\n' || c == '\r' }
func isBlank(c byte) bool { return c == ' ' || c == '\t' }

func lineStart(text string, at int) int { return strings.LastIndexAny(text[:at], "\r\n") + 1 }

// lineEnd returns the offset of the line break that follows at.
func lineEnd(text string, at int) int {
	if i := strings.IndexAny(text[at:], "\r\n"); i >= 0 {
		return at + i
	}
	return len(text)
}

// yamlLineEnd is lineEnd as the parser sees it, where a comment or a block's header ends.
func yamlLineEnd(text string, at int) int {
	if i := strings.IndexFunc(text[at:], isYAMLBreak); i >= 0 {
		return at + i
	}
	return len(text)
}

// nextLine returns the start of the line after the one that holds at.
func nextLine(text string, at int) int {
	end := lineEnd(text, at)
	if strings.HasPrefix(text[end:], "\r\n") {
		return end + 2
	}
	return min(end+1, len(text))
}

func characterBefore(text string, at int) span {
	_, size := utf8.DecodeLastRuneInString(text[:at])
	return span{at - size, at}
}

func skipBlanks(text string, at int) int {
	for at < len(text) && isBlank(text[at]) {
		at++
	}
	return at
}

// skipSpace passes white space and comments.
func skipSpace(text string, at int) int {
	for at < len(text) {
		if text[at] == '#' {
			at = yamlLineEnd(text, at)
			continue
		}
		r, size := utf8.DecodeRuneInString(text[at:])
		if !isSpace(r) {
			break
		}
		at += size
	}
	return at
}

func isSpace(r rune) bool { return r == ' ' || r == '\t' || isYAMLBreak(r) }

func isYAMLBreak(r rune) bool { return r == '\n' || r == '\r' || isHiddenBreak(r) }

// isHiddenBreak reports whether a character ends a line for YAML, but not in an editor.
func isHiddenBreak(r rune) bool { return r == '\u0085' || r == '\u2028' || r == '\u2029' }

// startsLine reports whether only blanks stand before an offset on its line.
func startsLine(text string, at int) bool {
	before := strings.TrimRight(text[:at], " \t")
	return before == "" || isBreak(before[len(before)-1])
}

// endsLine reports whether only blanks and a comment follow an offset on its line.
func endsLine(text string, at int) bool {
	at = skipBlanks(text, at)
	return at == len(text) || isBreak(text[at]) || text[at] == '#'
}

// inCommentLine reports whether an offset is on a line that starts with "#". It looks back only
// as far as a comment is long, so that many calls on one long line stay cheap.
func inCommentLine(text string, at int) bool {
	const longestComment = 300
	near := text[max(0, at-longestComment):at]
	return strings.HasPrefix(strings.TrimLeft(near[lineStart(near, len(near)):], " \t"), "#")
}

// trimmedLine returns the line that holds at, without the blanks around it.
func trimmedLine(text string, at int) span {
	start := skipBlanks(text, lineStart(text, at))
	return span{start, start + len(strings.TrimRight(text[start:lineEnd(text, start)], " \t"))}
}

// splice replaces a span with other text.
type splice struct {
	span
	text string
}

// rewrite is a text made from another by splices. It knows the way back.
type rewrite struct {
	text     string
	from, to []span
}

// rewritten applies splices that are in order and do not overlap.
func rewritten(original string, splices []splice) rewrite {
	if len(splices) == 0 {
		return rewrite{text: original}
	}
	var r rewrite
	var text strings.Builder
	done := 0
	for _, s := range splices {
		text.WriteString(original[done:s.start])
		r.from, r.to = append(r.from, s.span), append(r.to, span{text.Len(), text.Len() + len(s.text)})
		text.WriteString(s.text)
		done = s.end
	}
	r.text = text.String() + original[done:]
	return r
}

// back maps a span to the original text. An end that lies inside a splice takes in all of it.
func (r rewrite) back(at span) span {
	if i := sort.Search(len(r.to), func(i int) bool { return r.to[i].start >= at.end }) - 1; i >= 0 {
		at.end = r.from[i].end + max(0, at.end-r.to[i].end)
	}
	if i := sort.Search(len(r.to), func(i int) bool { return r.to[i].start > at.start }) - 1; i >= 0 {
		if at.start < r.to[i].end {
			at.start = r.from[i].start
		} else {
			at.start += r.from[i].end - r.to[i].end
		}
	}
	return span{min(at.start, at.end), at.end}
}
