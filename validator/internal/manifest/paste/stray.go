package paste

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/parse"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/position"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
)

// StrayIn words what is stray in a key or a scalar, if anything. In free text that is only what
// stands at an edge, or in a command a no-break space, which no shell splits words at.
func StrayIn(text string, strict, unquoted, command bool) (cause string, splices []position.Splice) {
	first, _ := utf8.DecodeRuneInString(text)
	last, _ := utf8.DecodeLastRuneInString(text)
	if unquoted && IsCurly(first) && (IsCurly(last) || strict) {
		return fmt.Sprintf("%s has curly quotes, which YAML keeps as part of the text. Use straight quotes.", phrase.Shorten(text)),
			replacing(text, func(r rune) rune { return straightQuote(plainSpace(r)) })
	}
	harmful := IsStray
	if !strict && (!unquoted || !IsStray(first) && !IsStray(last)) {
		harmful = func(r rune) bool { return command && r == '\u00a0' }
	}
	at := strings.IndexFunc(text, harmful)
	if at < 0 {
		return "", nil
	}
	r, _ := utf8.DecodeRuneInString(text[at:])
	return fmt.Sprintf("This has %s, as text copied from a web page often does. It is kept as part of the text. Replace it with a plain space, or remove it.",
			describeStray(r)),
		replacing(text, plainSpace)
}

// isStraySpace reports whether a character looks like a space but is a letter to YAML.
func isStraySpace(r rune) bool { return r != ' ' && unicode.Is(unicode.Zs, r) }

func isInvisible(r rune) bool {
	return r == '\u200b' || r == '\u200e' || r == '\u200f' || r == '\u2060' || r == '\ufeff' || r == '\u00ad'
}

// IsStray reports whether a character is invisible, or only looks like a space.
func IsStray(r rune) bool { return r >= utf8.RuneSelf && (isStraySpace(r) || isInvisible(r)) }

// HasStrayKey reports whether an object's own keys have such characters, as they are when its indentation is not spaces.
func HasStrayKey(value any) bool {
	fields, _ := value.(map[string]any)
	for key := range fields {
		if strings.ContainsFunc(key, IsStray) || strings.ContainsFunc(key, IsCurly) {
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
func replacing(text string, mapping func(rune) rune) (splices []position.Splice) {
	start := -1
	for at, r := range text + " " {
		if changes := mapping(r) != r; changes && start < 0 {
			start = at
		} else if !changes && start >= 0 {
			splices, start = append(splices, position.Between(start, at).Replace(strings.Map(mapping, text[start:at]))), -1
		}
	}
	return splices
}

func plainSpace(r rune) rune {
	switch {
	case !IsStray(r):
		return r
	case isInvisible(r):
		return -1
	}
	return ' '
}

func straySpaces(text string) Cleanup {
	r := Cleanup{Title: "Use plain spaces", Splices: replacing(text, plainSpace)}
	if len(r.Splices) > 0 {
		// One in a comment does no harm, so it is not the one to show.
		harmful := slices.IndexFunc(r.Splices, func(s position.Splice) bool { return !position.InCommentLine(text, s.Start) })
		r.At = r.Splices[max(0, harmful)].Span
		first, _ := utf8.DecodeRuneInString(r.At.Of(text))
		r.Message = fmt.Sprintf("This line has %s, as text copied from a web page often does. YAML reads it as a letter. "+
			"Replace each with a plain space, or remove it.", describeStray(first))
	}
	return r
}

// IsCurly reports whether a character is a typographic quote.
func IsCurly(r rune) bool { return straightQuote(r) != r }

func straightQuote(r rune) rune {
	switch r {
	case '“', '”', '„':
		return '"'
	case '‘', '’':
		return '\''
	}
	return r
}

func curlyQuotes(text string) Cleanup {
	return Cleanup{Title: "Use straight quotes", Splices: replacing(text, straightQuote),
		Message: "This line has curly quotes, as a word processor or a chat puts in. YAML and JSON read them as letters. Use straight quotes."}
}

func typographicDashes(text string) Cleanup {
	const dashes = "–—−•"
	r := Cleanup{Title: "Use hyphens",
		Message: `This line starts with a long dash or a bullet, as a word processor puts in. YAML needs "-" for a list's item, and "---" between documents.`}
	for _, line := range lines(text) {
		at := position.TrimmedLine(text, line.Start)
		switch first, size := utf8.DecodeRuneInString(at.Of(text)); {
		case !strings.ContainsRune(dashes, first):
		case at.Start == line.Start && strings.Trim(at.Of(text), dashes+"-") == "":
			r.Splices = append(r.Splices, at.Replace(parse.Separator))
		case strings.HasPrefix(text[at.Start+size:], " "):
			r.Splices = append(r.Splices, position.Between(at.Start, at.Start+size).Replace("-"))
		}
	}
	return r
}

// wideColons finds the colon that a Chinese or Japanese keyboard types, after a key.
func wideColons(text string) Cleanup {
	r := Cleanup{Title: "Use a plain colon", Message: `This is a full-width colon (U+FF1A), which YAML reads as a letter. Write ": ".`}
	for _, line := range lines(text) {
		at := parse.GuessLine(text, position.TrimmedLine(text, line.Start)).Content
		key, value, found := strings.Cut(at.Of(text), "：")
		if found && !strings.ContainsFunc(key, func(r rune) bool { return r > 'z' || strings.ContainsRune(` :#"'`, r) }) {
			colon := position.Between(at.Start+len(key), at.End-len(strings.TrimLeft(value, " ")))
			r.Splices = append(r.Splices, colon.Replace(": "[:min(2, 1+len(value))]))
		}
	}
	return r
}
