// Package flat stores a decoded value in a fifth of the memory of its maps, with hardly a pointer for the collector to follow.
package flat

import (
	"slices"
	"strings"
)

// Value is a decoded value, read depth first. It never changes.
type Value struct {
	tokens []token
	// text has the keys and strings end to end, and scalars every other leaf.
	text    string
	scalars []any
}

// A token is a kind in its low bits, and above them the count of entries, items or bytes.
type token uint32

const (
	isScalar token = iota
	isString
	isList
	isMap
	kindBits = 2
)

// Of flattens a value.
func Of(value any) *Value {
	const usualTokens, usualBytes = 256, 1024
	w := writer{tokens: make([]token, 0, usualTokens)}
	w.text.Grow(usualBytes)
	w.write(value)
	return &Value{tokens: slices.Clone(w.tokens), text: w.text.String(), scalars: w.scalars}
}

type writer struct {
	tokens  []token
	text    strings.Builder
	scalars []any
}

func (w *writer) add(kind token, count int) { w.tokens = append(w.tokens, token(count)<<kindBits|kind) }

func (w *writer) writeString(text string) {
	w.add(isString, len(text))
	w.text.WriteString(text)
}

func (w *writer) write(value any) {
	switch v := value.(type) {
	case map[string]any:
		w.add(isMap, len(v))
		for key, entry := range v {
			w.writeString(key)
			w.write(entry)
		}
	case []any:
		w.add(isList, len(v))
		for _, item := range v {
			w.write(item)
		}
	case string:
		w.writeString(v)
	default:
		w.add(isScalar, 0)
		w.scalars = append(w.scalars, value)
	}
}

// Expand returns the value, with maps and lists of its own.
func (v *Value) Expand() any {
	r := reader(*v)
	return r.read()
}

// A reader holds what is still to be read.
type reader Value

func (r *reader) next() (kind token, count int) {
	t := r.tokens[0]
	r.tokens = r.tokens[1:]
	return t & (1<<kindBits - 1), int(t >> kindBits)
}

func (r *reader) readString(length int) (text string) {
	text, r.text = r.text[:length], r.text[length:]
	return text
}

func (r *reader) read() (value any) {
	switch kind, count := r.next(); kind {
	case isMap:
		entries := make(map[string]any, count)
		for range count {
			_, length := r.next()
			key := r.readString(length)
			entries[key] = r.read()
		}
		return entries
	case isList:
		items := make([]any, count)
		for i := range items {
			items[i] = r.read()
		}
		return items
	case isString:
		return r.readString(count)
	default:
		value, r.scalars = r.scalars[0], r.scalars[1:]
		return value
	}
}
