// Package edit changes a YAML or JSON text by path, and keeps its comments, order, indentation and line endings.
package edit

import (
	"slices"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/position"
)

// Request is one change to a text, with its paths as steps.
type Request struct {
	Op       Op
	Path, To []string
	Value    any
}

// Restructures reports whether a request takes an entry away from its place.
func (r Request) Restructures() bool {
	return r.Op == OpRemove || r.Op == OpMove && !r.renames()
}

func (r Request) renames() bool {
	last := len(r.Path) - 1
	return len(r.To) == len(r.Path) && slices.Equal(r.Path[:last], r.To[:last])
}

// Op is the kind of a Request.
type Op int

// The kinds of request.
const (
	OpSet Op = iota
	OpRemove
	OpMove
	OpQuote
)

// Make returns the splices that carry out the requests in a text, which is JSON or YAML with the given line break.
// It reads the result back, and returns false unless that says what was asked for and nothing else.
func Make(text string, isJSON bool, newline string, requests []Request) ([]position.Splice, bool) {
	d := draft{text: text, json: isJSON, newline: newline}
	if !d.make(requests) {
		return nil, false
	}
	return d.splices, len(d.splices) > 0
}
