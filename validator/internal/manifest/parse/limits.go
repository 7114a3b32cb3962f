package parse

import "strings"

// The limits on what is read, each far above real use.
const (
	// MaxDocuments is how many documents, or objects, an input may hold. A file or a List is read only to the first one past it.
	MaxDocuments = 100_000
	// MaxDocumentBytes is how large a document may be. A large List is read an item at a time, and each counts alone.
	MaxDocumentBytes = 16 << 20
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
	return len(text) > MaxDocumentBytes || len(text) > MaxSeparators && strings.Count(text, "\n")+strings.Count(text, ",") > MaxSeparators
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
		if IsAnchorByte(text[0]) {
			return true
		}
	}
}

// IsAnchorByte reports whether a byte may be part of an anchor's name.
func IsAnchorByte(c byte) bool {
	return c == '_' || c == '-' || '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}

// AliasGrowth is how many times its size a document in a file of that size may gain by its aliases.
func AliasGrowth(fileSize int) int { return min(MaxAliasGrowth, max(1, MaxAliasBytes/fileSize)) }

// excessiveAlias returns the alias at which the document grows past its limit, without expanding any.
func excessiveAlias(root *Node, size, fileSize int) *Node {
	allowed := int64(size) * int64(AliasGrowth(fileSize))
	var gained int64
	var culprit *Node
	sizes := map[*Node]int64{}
	var measure func(*Node)
	measure = func(n *Node) {
		before := gained
		if n.Kind == Alias && culprit == nil {
			if gained += sizes[n.Target]; gained > allowed {
				culprit = n
			}
		}
		for i := range n.Entries {
			measure(n.Entries[i].Value)
		}
		if n.Shared {
			sizes[n] = int64(n.End-n.Start) + gained - before
		}
	}
	measure(root)
	return culprit
}
