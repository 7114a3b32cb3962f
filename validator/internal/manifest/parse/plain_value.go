package parse

import "strings"

// value reads a scalar, or a collection in brackets, that ends on this line.
func (r *plainReader) value(inBrackets bool) any {
	switch {
	case r.line == "":
		return r.giveUp()
	case r.skip("["):
		return r.nested((*plainReader).flowList)
	case r.skip("{"):
		return r.nested((*plainReader).flowMapping)
	case r.line[0] == '"' || r.line[0] == '\'':
		return r.quoted()
	}
	return r.unquoted(inBrackets)
}

func (r *plainReader) flowList() any {
	items := []any{}
	r.eachUntil("]", func() { items = append(items, r.value(true)) })
	return items
}

func (r *plainReader) flowMapping() any {
	entries := map[string]any{}
	r.eachUntil("}", func() {
		key := r.takeKey(entries)
		entries[key] = r.value(true)
	})
	return entries
}

func (r *plainReader) eachUntil(bracket string, readEntry func()) {
	for r.skipSpaces(); !r.skip(bracket) && !r.gaveUp; r.skipSpaces() {
		readEntry()
		if r.skipSpaces(); !r.skip(",") && !strings.HasPrefix(r.line, bracket) {
			r.giveUp()
		}
	}
}

// quoted reads a string without escapes. After the first half of a doubled quote, the caller meets the second and gives up.
func (r *plainReader) quoted() any {
	text, rest, closed := strings.Cut(r.line[1:], r.line[:1])
	if !closed || strings.Contains(text, `\`) {
		return r.giveUp()
	}
	r.line = rest
	return text
}

func (r *plainReader) unquoted(inBrackets bool) any {
	text := r.line
	if inBrackets {
		text = text[:max(0, strings.IndexAny(text, ",[]{}?"))]
	}
	text, _, _ = strings.Cut(text, " #")
	text = strings.TrimRight(text, " ")
	if text == "" || strings.ContainsAny(text[:1], "?:,[]{}#&*!|>%@`") || startsItem(text) || strings.HasPrefix(text, Separator) ||
		strings.Contains(text, ": ") || strings.HasSuffix(text, ":") {
		return r.giveUp()
	}
	r.line = r.line[len(text):]
	value, err := normalize(Resolve(text))
	if err != nil {
		return r.giveUp()
	}
	return value
}
