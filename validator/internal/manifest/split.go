package manifest

import (
	"encoding/json"
	"strings"
	"unicode"
	"unicode/utf8"
)

// format is how kubectl reads a stretch of a file.
type format int

const (
	asYAML       format = iota
	asJSON              // one sound JSON value
	asFailedJSON        // starts as JSON but is not; kubectl tries it as YAML
	asBrokenJSON        // follows JSON values, where kubectl no longer tries YAML
	asSeparator         // a "---" line with more on it
)

const (
	separator = "---"
	// kubectl looks this far for the brace that starts a JSON stream.
	jsonLookahead = 4096
)

func startsAsJSON(text string) bool {
	return strings.HasPrefix(strings.TrimLeftFunc(text[:min(len(text), jsonLookahead)], unicode.IsSpace), "{")
}

func (s *Source) split() []*Document {
	text := s.read.text
	var documents []*Document
	add := func(start, end int, how format) {
		if end > start {
			documents = append(documents, &Document{source: s, at: span{start, end}, rewrite: rewrite{text: text[start:end]}, format: how, onlyJSON: how == asBrokenJSON})
		}
	}

	start, how := 0, asYAML
	if startsAsJSON(text) {
		stream := json.NewDecoder(strings.NewReader(text))
		for stream.Decode(&skipped{}) == nil {
			end := int(stream.InputOffset())
			add(skipSpace(text, start), end, asJSON)
			if start = end; len(documents) > MaxDocuments {
				return documents
			}
		}
		// kubectl drops white space up to the first line feed, and goes on in YAML if it can read a character there.
		next := strings.TrimLeftFunc(text[start:], func(r rune) bool { return r != '\n' && unicode.IsSpace(r) })
		switch rest := strings.TrimLeft(text[start:], " \t\r\n"); {
		case rest == "":
			return documents
		case len(documents) > 1 || len(next) < utf8.UTFMax || strings.HasPrefix(next, string(utf8.RuneError)):
			add(len(text)-len(rest), len(text), asBrokenJSON)
			return documents
		}
		start = len(text) - len(strings.TrimPrefix(next, "\n"))
		if strings.HasPrefix(strings.TrimSpace(text[start:]), "{") {
			how = asFailedJSON
		}
	}

	at := start
	for line := range strings.Lines(text[start:]) {
		end := at + len(line)
		if rest, ok := strings.CutPrefix(line, separator); ok {
			rest = strings.TrimSpace(rest)
			if spoilt := rest != "" && rest[0] != '#'; spoilt || at > start {
				add(start, at, how)
				if spoilt {
					add(at, end, asSeparator)
				}
				if start, how = end, asYAML; len(documents) > MaxDocuments {
					return documents
				}
			}
		}
		at = end
	}
	add(start, len(text), how)
	return documents
}

// skipped lets a JSON decoder pass a value without building it.
type skipped struct{}

func (*skipped) UnmarshalJSON([]byte) error { return nil }
