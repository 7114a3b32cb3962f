package editor

import (
	"strconv"
	"strings"
)

// A parser gives up on half-typed text, so the editor has an outline instead: what the
// indentation and the brackets say, with a guess wherever they are unfinished.

// deepest bounds the recursion over an outline. What lies deeper is skipped.
const deepest = 100

// word is a key or a scalar, without its quotes.
type word struct {
	text string
	// start is the offset of text. A quote, if there is one, comes just before.
	start  int
	quote  string
	closed bool
}

// entry is a key with its value, a list's item, or a document.
type entry struct {
	// key is the index for an item.
	key, value word
	// A bare word where a key could stand has no colon, and is both key and value.
	item, colon bool
	// flow is set in brackets.
	flow     bool
	column   int
	depth    int
	parent   *entry
	children []*entry
}

func (e *entry) add(child *entry) *entry {
	if child.parent, child.depth = e, e.depth+1; child.item {
		child.key = word{text: strconv.Itoa(len(e.children)), start: -1}
	}
	e.children = append(e.children, child)
	return child
}

// all returns the entries that the steps lead to. A "*" stands for any one step.
func (e *entry) all(steps ...string) []*entry {
	if len(steps) == 0 {
		return []*entry{e}
	}
	var found []*entry
	for _, child := range e.children {
		if child.key.text == steps[0] || steps[0] == "*" {
			found = append(found, child.all(steps[1:]...)...)
		}
	}
	return found
}

// text returns the scalar that the steps lead to, or "".
func (e *entry) text(steps ...string) string {
	if found := e.all(steps...); len(found) > 0 {
		return found[len(found)-1].value.text
	}
	return ""
}

// outline returns a text's documents.
func outline(text string) []*entry {
	s := scanner{text: text}
	open := &entry{column: -1}
	documents := []*entry{open}
	for ; s.at < len(text); s.skipLine() {
		start := s.at
		switch s.skip(" \t"); {
		case strings.HasPrefix(text[start:], "---"):
			open = &entry{column: -1}
			documents = append(documents, open)
		case s.atLineEnd(), s.has("{{"), s.has("{%"):
		case s.has("{") && s.at == start && len(documents[len(documents)-1].children) > 0: // the next value of a JSON stream
			open = &entry{column: -1}
			documents = append(documents, open)
			s.value(open)
		default:
			open = s.line(open, start)
		}
	}
	return documents
}

// line reads a line in block style, and returns the innermost entry that it leaves open.
func (s *scanner) line(open *entry, start int) *entry {
	// A list may stand at its key's own indentation.
	for column := s.at - start; open.column > column || open.column == column && (open.item || !s.atDash()); {
		open = open.parent
	}
	for s.atDash() && open.depth < deepest {
		open = open.add(&entry{item: true, column: s.at - start})
		s.at++
		s.skip(" \t")
	}
	if s.skipProperties(); s.atLineEnd() || open.depth >= deepest {
		return open
	}
	if s.has("{") || s.has("[") || s.has("|") || s.has(">") {
		s.value(open)
		return open
	}
	e := &entry{column: s.at - start}
	if e.key = s.word(false, true); !s.has(":") && open.item && len(open.children) == 0 {
		open.value = e.key
		return open
	}
	if open.add(e); !s.has(":") {
		e.value = e.key
		return e
	}
	e.colon = true
	s.at++
	s.value(e)
	return e
}

func (s *scanner) value(e *entry) {
	s.skip(" \t")
	switch s.skipProperties(); {
	case s.has("|") || s.has(">"):
		for next := *s; next.skipLine(); s.at = next.at {
			start := next.at
			if next.skip(" "); next.at-start <= e.column && next.at < len(s.text) && !next.has("\n") {
				return
			}
		}
	case s.has("{{"):
	case s.has("{") || s.has("["):
		s.brackets(e, e.column)
	case !s.atLineEnd():
		e.value = s.word(false, false)
	}
}

// brackets reads a collection in flow style. One that is never closed ends
// before the first line that is indented no further than its block's key.
func (s *scanner) brackets(e *entry, limit int) {
	list := s.has("[")
	for s.at++; s.skipInBrackets(limit) && e.depth < deepest; {
		if s.has("]") || s.has("}") {
			s.at++
			return
		}
		child := e.add(&entry{item: list, flow: true})
		if !list && !s.has("{") && !s.has("[") {
			child.key = s.word(true, true)
			if child.colon = s.has(":"); !child.colon {
				child.value = child.key
				continue
			}
			s.at++
			s.skip(" \t")
		}
		if s.skipProperties(); s.has("{") || s.has("[") {
			s.brackets(child, limit)
		} else if !s.atLineEnd() {
			child.value = s.word(true, false)
		}
	}
}

// skipInBrackets moves to the next entry or closing bracket, and reports whether there is one.
func (s *scanner) skipInBrackets(limit int) bool {
	for s.skip(" \t,"); s.atLineEnd(); s.skip(" \t,") {
		next := *s
		if !next.skipLine() {
			return false
		}
		start := next.at
		if next.skip(" \t"); next.at-start <= limit && !next.atLineEnd() && !next.has("]") && !next.has("}") || strings.HasPrefix(s.text[start:], "---") {
			return false
		}
		*s = next
	}
	return true
}
