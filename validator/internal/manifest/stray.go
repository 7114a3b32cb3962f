package manifest

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// isStraySpace reports whether a character looks like a space but is a letter to YAML.
func isStraySpace(r rune) bool { return r != ' ' && unicode.Is(unicode.Zs, r) }

func isInvisible(r rune) bool {
	return r == '\u200b' || r == '\u200e' || r == '\u200f' || r == '\u2060' || r == '\ufeff' || r == '\u00ad'
}

func isStray(r rune) bool { return r >= utf8.RuneSelf && (isStraySpace(r) || isInvisible(r)) }

// hasStrayKey reports whether an object's own fields are spoilt, as they are when its indentation is not spaces.
func hasStrayKey(value any) bool {
	fields, _ := value.(map[string]any)
	for key := range fields {
		if strings.ContainsFunc(key, isStray) || strings.ContainsFunc(key, isCurly) {
			return true
		}
	}
	return false
}

func describeStray(r rune) string {
	switch {
	case r == '\u00a0':
		return "a no-break space (U+00A0)"
	case r == '\ufeff':
		return "an invisible byte-order mark (U+FEFF)"
	case isInvisible(r):
		return fmt.Sprintf("an invisible character (%U)", r)
	}
	return fmt.Sprintf("a typographic space (%U)", r)
}

// replacing returns a splice for each run of characters that a mapping changes. It drops those that map to -1.
func replacing(text string, mapping func(rune) rune) (splices []splice) {
	start := -1
	for at, r := range text + " " {
		if changes := mapping(r) != r; changes && start < 0 {
			start = at
		} else if !changes && start >= 0 {
			splices, start = append(splices, splice{span{start, at}, strings.Map(mapping, text[start:at])}), -1
		}
	}
	return splices
}

func plainSpace(r rune) rune {
	switch {
	case !isStray(r):
		return r
	case isInvisible(r):
		return -1
	}
	return ' '
}

func straySpaces(text string) repair {
	r := repair{title: "Use plain spaces", splices: replacing(text, plainSpace)}
	if len(r.splices) > 0 {
		// One in a comment does no harm, so it is not the one to show.
		harmful := slices.IndexFunc(r.splices, func(s splice) bool { return !inCommentLine(text, s.start) })
		r.at = r.splices[max(0, harmful)].span
		first, _ := utf8.DecodeRuneInString(r.at.of(text))
		r.message = fmt.Sprintf("This line has %s, as text copied from a web page often does. YAML reads it as a letter. Replace each with a plain space, or remove it.", describeStray(first))
	}
	return r
}

func isCurly(r rune) bool { return straightQuote(r) != r }

func straightQuote(r rune) rune {
	switch r {
	case '“', '”', '„':
		return '"'
	case '‘', '’':
		return '\''
	}
	return r
}

func curlyQuotes(text string) repair {
	return repair{title: "Use straight quotes", splices: replacing(text, straightQuote),
		message: "This line has curly quotes, as a word processor or a chat puts in. YAML and JSON read them as letters. Use straight quotes."}
}

func typographicDashes(text string) repair {
	const dashes = "–—−•"
	r := repair{title: "Use hyphens", message: `This line starts with a long dash or a bullet, as a word processor puts in. YAML needs "-" for a list's item, and "---" between documents.`}
	for _, line := range lines(text) {
		at := trimmedLine(text, line.start)
		switch first, size := utf8.DecodeRuneInString(at.of(text)); {
		case !strings.ContainsRune(dashes, first):
		case at.start == line.start && strings.Trim(at.of(text), dashes+"-") == "":
			r.splices = append(r.splices, splice{at, separator})
		case strings.HasPrefix(text[at.start+size:], " "):
			r.splices = append(r.splices, splice{span{at.start, at.start + size}, "-"})
		}
	}
	return r
}

// wideColons finds the colon that a Chinese or Japanese keyboard types, after a key.
func wideColons(text string) repair {
	r := repair{title: "Use a plain colon", message: `This is a full-width colon (U+FF1A), which YAML reads as a letter. Write ": ".`}
	for _, line := range lines(text) {
		at := splitLine(text, trimmedLine(text, line.start)).content
		if key, value, found := strings.Cut(at.of(text), "："); found && !strings.ContainsFunc(key, func(r rune) bool { return r > 'z' || strings.ContainsRune(` :#"'`, r) }) {
			colon := span{at.start + len(key), at.end - len(strings.TrimLeft(value, " "))}
			r.splices = append(r.splices, splice{colon, ": "[:min(2, 1+len(value))]})
		}
	}
	return r
}
