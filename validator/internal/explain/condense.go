package explain

import (
	"strconv"
	"strings"
	"unicode"
)

// longestValue is the most of a quoted object that a pattern may rely on.
const longestValue = 120

// essence is the part of a message that patterns are matched against.
func essence(message string) string {
	text := condense(message)
	for _, lead := range []string{"value:", "applyingpatch:"} {
		text = dropDumps(text, lead)
	}
	return text
}

// condense drops what changes as a message travels through terminals, JSON logs, YAML and chat:
// case, spaces and line breaks (even inside a word), quotes, escapes, colours, bullets and table borders.
func condense(text string) string {
	var kept strings.Builder
	kept.Grow(len(text))
	next := 0
	for i, r := range text {
		if i < next {
			continue
		}
		switch r {
		case '\\':
			var length int
			r, length = unescape(text[i+1:])
			next = i + 1 + length
		case '\x1b':
			if after, ok := strings.CutPrefix(strings.TrimLeft(text[i+1:], "[0123456789;"), "m"); ok {
				next = len(text) - len(after)
			}
		}
		if !isDressing(r) {
			kept.WriteRune(unicode.ToLower(r))
		}
	}
	return kept.String()
}

// unescape reads what follows a backslash. A backslash that escapes another is dropped alone,
// so text that was escaped twice reads the same.
func unescape(rest string) (r rune, length int) {
	switch {
	case rest == "":
	case rest[0] == 'n' || rest[0] == 'r' || rest[0] == 't':
		return ' ', 1
	case rest[0] == 'u' && len(rest) >= 5:
		if code, err := strconv.ParseUint(rest[1:5], 16, 16); err == nil {
			return rune(code), 5
		}
	}
	return ' ', 0
}

func isDressing(r rune) bool {
	return r == ' ' || !unicode.IsPrint(r) || strings.ContainsRune("\"'`\\*‘’“”│", r)
}

// dropDumps empties the long objects and lists that follow lead. They hold the user's
// whole manifest, whose words would match patterns by chance.
func dropDumps(text, lead string) string {
	var kept strings.Builder
	for {
		before, after, found := strings.Cut(text, lead)
		kept.WriteString(before)
		if !found {
			return kept.String()
		}
		kept.WriteString(lead)
		start, end := dump(after)
		switch {
		case end < 0:
			return kept.String() + after
		case end-start > longestValue:
			kept.WriteString(after[:start+1])
			text = after[end-1:]
		default:
			kept.WriteString(after[:end])
			text = after[end:]
		}
	}
}

// dump finds the bracketed value with which text starts, as JSON or after a Go type's name.
// The end is 0 if there is none, and -1 if it never closes.
func dump(text string) (start, end int) {
	start = len(text) - len(strings.TrimLeft(text, "abcdefghijklmnopqrstuvwxyz0123456789.&"))
	if strings.HasPrefix(text, "[]") {
		start = len(text) - len(strings.TrimLeft(text[2:], "abcdefghijklmnopqrstuvwxyz0123456789."))
	}
	if !strings.HasPrefix(text[start:], "{") && !strings.HasPrefix(text, "[{") {
		return 0, 0
	}
	depth := 0
	for i := start; i < len(text); i++ {
		switch text[i] {
		case '{', '[':
			depth++
		case '}', ']':
			if depth--; depth == 0 {
				return start, i + 1
			}
		}
	}
	return 0, -1
}
