package parse

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/position"
)

// Format is how kubectl reads a stretch of a file.
type Format int

// The formats.
const (
	AsYAML       Format = iota
	AsJSON              // one sound JSON value
	AsFailedJSON        // starts as JSON but is not; kubectl tries it as YAML
	AsBrokenJSON        // follows JSON values, where kubectl no longer tries YAML
	AsSeparator         // a "---" line with more on it
)

const (
	// Separator is the line between two YAML documents.
	Separator = "---"
	// kubectl looks this far for the brace that starts a JSON stream.
	jsonLookahead = 4096
)

func startsAsJSON(text string) bool {
	return strings.HasPrefix(strings.TrimLeftFunc(text[:min(len(text), jsonLookahead)], unicode.IsSpace), "{")
}

// Chunk is the place of one document in a file.
type Chunk struct {
	position.Span
	Format Format
}

// Split cuts a file into documents as kubectl does. It stops at the first one past MaxDocuments.
func Split(text string) []Chunk {
	var documents []Chunk
	add := func(start, end int, how Format) {
		if end > start {
			documents = append(documents, Chunk{position.Between(start, end), how})
		}
	}

	start, how := 0, AsYAML
	if startsAsJSON(text) {
		// These options make it accept what encoding/json does, which would hold a whole value in memory.
		stream := jsontext.NewDecoder(strings.NewReader(text), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
		for stream.SkipValue() == nil {
			end := int(stream.InputOffset())
			add(position.SkipSpace(text, start), end, AsJSON)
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
			add(len(text)-len(rest), len(text), AsBrokenJSON)
			return documents
		}
		start = len(text) - len(strings.TrimPrefix(next, "\n"))
		if strings.HasPrefix(strings.TrimSpace(text[start:]), "{") {
			how = AsFailedJSON
		}
	}

	at := start
	for line := range strings.Lines(text[start:]) {
		end := at + len(line)
		if rest, ok := strings.CutPrefix(line, Separator); ok {
			rest = strings.TrimSpace(rest)
			if hasMore := rest != "" && rest[0] != '#'; hasMore || at > start {
				add(start, at, how)
				if hasMore {
					add(at, end, AsSeparator)
				}
				if start, how = end, AsYAML; len(documents) > MaxDocuments {
					return documents
				}
			}
		}
		at = end
	}
	add(start, len(text), how)
	return documents
}
