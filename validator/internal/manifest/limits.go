package manifest

import "strings"

// The limits on what is read, each far above real use.
const (
	// MaxDocuments is how many documents, or objects, an input may hold. A file or a List is read only to the first one past it.
	MaxDocuments = 20_000
	// MaxSeparators is how many line breaks and commas a document may hold. They bound its values, which are all read at once.
	MaxSeparators = 1_000_000
	// MaxPathBytes is how long the keys that lead to a value may be together, as each finding under them repeats them.
	MaxPathBytes = 4096
	// MaxDepth is how deep mappings and lists may nest.
	MaxDepth = 200
	// MaxAliasGrowth is how many times its written size a document may gain by its aliases.
	MaxAliasGrowth = 100
	// MaxAliasBytes is how much a whole file may gain by them. Its documents share that by their size.
	MaxAliasBytes = 32 << 20
)

func hasTooManyValues(text string) bool {
	return len(text) > MaxSeparators && strings.Count(text, "\n")+strings.Count(text, ",") > MaxSeparators
}

// looksTooDeep is asked before any parser is: they recurse, and a browser's stack ends some thousands
// of levels down. It counts indentation and open brackets roughly, so it allows well over MaxDepth.
func looksTooDeep(text string) bool {
	const most = 500
	brackets := 0
	for line := range strings.Lines(text) {
		at := 0
		for at+1 < len(line) && (line[at] == ' ' || line[at+1] == ' ' && strings.Contains("-?:", line[at:at+1])) {
			at++
		}
		if at > most && strings.TrimSpace(line[at:]) != "" {
			return true
		}
		for quotes := true; at < len(line); at++ {
			switch line[at] {
			case '"', '\'':
				if !quotes {
					break
				}
				if end := quotedEnd(line, at); end < len(line) {
					at = end - 1
				} else {
					quotes = false // it is an apostrophe, or the string goes on
				}
			case '[', '{':
				// No collection opens within a word, and a terminal's colour code never closes its bracket.
				if at > 0 && (isAnchorByte(line[at-1]) || line[at-1] == '\x1b') {
					break
				}
				if brackets++; brackets > most {
					return true
				}
			case ']', '}':
				brackets = max(0, brackets-1)
			}
		}
	}
	return false
}

// mayHaveAliases is a quick test that is never wrongly false. A script's "&&" does not pass it.
func mayHaveAliases(text string) bool {
	return hasName(text, "&") && hasName(text, "*")
}

func hasName(text, sign string) bool {
	for {
		var found bool
		if _, text, found = strings.Cut(text, sign); !found || text == "" {
			return false
		}
		if isAnchorByte(text[0]) {
			return true
		}
	}
}

func isAnchorByte(c byte) bool {
	return c == '_' || c == '-' || '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}

// excessiveAlias returns the alias at which the document grows past its limit, without expanding any.
func (d *Document) excessiveAlias(root *node) *node {
	allowed := int64(len(d.text)) * int64(min(MaxAliasGrowth, max(1, MaxAliasBytes/len(d.source.read.text))))
	var gained int64
	var culprit *node
	sizes := map[*node]int64{}
	var measure func(*node)
	measure = func(n *node) {
		before := gained
		if n.kind == alias && culprit == nil {
			if gained += sizes[n.target]; gained > allowed {
				culprit = n
			}
		}
		for i := range n.entries {
			measure(n.entries[i].value)
		}
		if n.shared {
			sizes[n] = int64(n.end-n.start) + gained - before
		}
	}
	measure(root)
	return culprit
}

func (d *Document) aliasFault(at span) *Fault {
	return d.faultf(PastLimit, at, "Aliases make this document too large to check: they may add %d times its written size, and %d MiB to a file. "+
		"Use fewer aliases inside anchors.", MaxAliasGrowth, MaxAliasBytes>>20)
}

func (d *Document) valuesFault() *Fault {
	return d.faultf(PastLimit, d.firstLine(), "This document has more than %d lines and commas, which is too many values to check. Split it into several documents.", MaxSeparators)
}

func (d *Document) depthFault() *Fault {
	return d.faultf(PastLimit, d.firstLine(), "This document nests more than %d levels deep, which is too deep to check. Look for brackets that are opened and never closed.", MaxDepth)
}

func (d *Document) pathFault() *Fault {
	return d.faultf(PastLimit, d.firstLine(), "The keys that lead to a value in this document take more than %d bytes, which is too long to check. Look for text that stands where a key should.", MaxPathBytes)
}
