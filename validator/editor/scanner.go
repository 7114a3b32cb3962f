package editor

import "strings"

type scanner struct {
	text string
	at   int
}

// word reads a scalar within one line, and the blanks after it. A key ends at its colon.
func (s *scanner) word(flow, key bool) word {
	w := word{start: s.at}
	if s.has(`"`) || s.has("'") {
		w.start, w.quote = s.at+1, s.text[s.at:s.at+1]
		for s.at++; s.at < len(s.text) && !s.has(w.quote) && !s.has("\n"); s.at++ {
			if w.quote == `"` && (s.has(`\"`) || s.has(`\\`)) {
				s.at++
			}
		}
		w.text = s.text[w.start:s.at]
		if w.closed = s.has(w.quote); w.closed {
			s.at++
		}
		s.skip(" \t")
		return w
	}
	for ; s.at < len(s.text) && !s.has("\n") && !s.has(" #"); s.at++ {
		if flow && strings.Contains(",]}", s.text[s.at:s.at+1]) || key && s.has(":") && s.blankAfter() {
			break
		}
	}
	w.text = strings.TrimRight(s.text[w.start:s.at], " \t")
	return w
}

func (s *scanner) has(prefix string) bool { return strings.HasPrefix(s.text[s.at:], prefix) }

func (s *scanner) skip(characters string) {
	s.at = len(s.text) - len(strings.TrimLeft(s.text[s.at:], characters))
}

func (s *scanner) blankAfter() bool {
	return s.at+1 == len(s.text) || strings.Contains(" \t\n", s.text[s.at+1:s.at+2])
}

func (s *scanner) atDash() bool { return s.has("-") && s.blankAfter() }

func (s *scanner) atLineEnd() bool {
	return s.at == len(s.text) || s.has("\n") || s.has("#")
}

// skipProperties passes an anchor and a tag.
func (s *scanner) skipProperties() {
	for s.has("&") || s.has("!") {
		for !s.blankAfter() {
			s.at++
		}
		s.at++
		s.skip(" \t")
	}
}

// skipLine moves to the start of the next line, and reports whether there is one.
func (s *scanner) skipLine() bool {
	_, rest, found := strings.Cut(s.text[s.at:], "\n")
	s.at = len(s.text) - len(rest)
	return found
}
