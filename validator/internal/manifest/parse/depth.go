package parse

import (
	"regexp"
	"strings"
	"sync"
)

// roughDepth is the most that looksTooDeep allows, of indentation and of open brackets. It counts roughly, so this is well over MaxDepth.
const roughDepth = 500

// looksTooDeep is asked before any parser is: they recurse, and a browser's stack ends some thousands of levels down.
func looksTooDeep(text string) bool {
	for _, lineBreak := range []string{"\r", "\u0085", "\u2028", "\u2029"} {
		text = strings.ReplaceAll(text, lineBreak, "\n")
	}
	scan := depthScan{text: text, blockIndent: -1}
	for line := range strings.Lines(text) {
		if !scan.inBlockScalar(line) && scan.tooDeep(line) {
			return true
		}
		scan.offset += len(line)
	}
	return false
}

// depthScan goes through a text line by line.
type depthScan struct {
	text     string
	offset   int // of the present line
	brackets int
	// blockIndent is the column of the key or dash whose block scalar is being skipped, or -1.
	blockIndent int
	// stringEnd is where the last quoted string of several lines ends. No block scalar starts within one.
	stringEnd int
}

func (s *depthScan) inBlockScalar(line string) bool {
	if s.blockIndent < 0 {
		return false
	}
	if content := strings.TrimLeft(line, " "); content != "\n" && len(line)-len(content) <= s.blockIndent {
		s.blockIndent = -1
	}
	return s.blockIndent >= 0
}

func (s *depthScan) tooDeep(line string) bool {
	start := 0
	for start+1 < len(line) && (line[start] == ' ' || line[start+1] == ' ' && strings.Contains("-?:", line[start:start+1])) {
		start++
	}
	if start > roughDepth && strings.TrimSpace(line[start:]) != "" {
		return true
	}
	for at, quotes := start, true; at < len(line); at++ {
		switch line[at] {
		case '"', '\'':
			if !quotes {
				break
			}
			if end := QuotedEnd(line, at); end < len(line) {
				at = end - 1
			} else {
				quotes = false // it is an apostrophe, or the string goes on
				s.noteOpenQuote(line, at)
			}
		case '[', '{':
			// No collection opens within a word, and a terminal's colour code never closes its bracket.
			if at > 0 && (IsAnchorByte(line[at-1]) || line[at-1] == '\x1b') {
				break
			}
			if s.brackets++; s.brackets > roughDepth {
				return true
			}
		case ']', '}':
			s.brackets = max(0, s.brackets-1)
		}
	}
	s.noteBlockScalar(line, start)
	return false
}

func (s *depthScan) noteOpenQuote(line string, at int) {
	startsValue := at == 0 || strings.Contains(" \t[{,:", line[at-1:at])
	if startsValue && s.offset+at >= s.stringEnd && !strings.Contains(line[:at], "#") {
		s.stringEnd = QuotedEnd(s.text, s.offset+at)
	}
}

// blockHeader matches what follows the dashes on a line that opens a block scalar. Its group is the key.
var blockHeader = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^([^#]*?: +)?(?:[&!]\S* +)*[|>][-+1-9]{0,2}(?: +#.*)?\s*$`)
})

func (s *depthScan) noteBlockScalar(line string, start int) {
	if s.offset < s.stringEnd || !strings.ContainsAny(line, "|>") {
		return
	}
	switch match := blockHeader().FindStringSubmatch(line[start:]); {
	case match == nil:
	case match[1] != "":
		s.blockIndent = start
	default:
		s.blockIndent = strings.LastIndex(line[:start], "-")
	}
}
