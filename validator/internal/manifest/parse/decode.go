// Package parse reads text as kubectl does: it splits a file into documents, decodes their values, and finds where each value is written.
package parse

import (
	"errors"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/position"
)

// The errors of Decode, besides AliasError and those of the YAML and JSON libraries.
var (
	ErrSeparator     = errors.New("text after a document separator")
	ErrTooManyValues = errors.New("too many values")
)

// AliasError is a document that its aliases would make too large.
type AliasError struct {
	// At is the alias that takes it past the limit.
	At position.Span
}

// Error implements error.
func (AliasError) Error() string { return "aliases add too much" }

// Decode reads one document as kubectl does, within the limits. Its file's size decides how much its aliases may add.
func Decode(text string, how Format, fileSize int) (Decoded, error) {
	switch {
	case how == AsSeparator:
		return Decoded{}, ErrSeparator
	case hasTooManyValues(text):
		return Decoded{}, ErrTooManyValues
	case looksTooDeep(text):
		return Decoded{}, ErrTooDeep
	case how == AsJSON || how == AsBrokenJSON:
		return DecodeJSON(text)
	case mayHaveAliases(text):
		// The tree is not kept, as it is seldom needed again.
		root, err := YAMLTree(text)
		if errors.Is(err, ErrTooDeep) {
			return Decoded{}, err
		}
		if err == nil {
			if culprit := excessiveAlias(root, len(text), fileSize); culprit != nil {
				return Decoded{}, AliasError{culprit.Span}
			}
		}
	}
	return DecodeYAML(text)
}

// Tree returns the places of a document's values. Where they cannot be found, the tree is one scalar, the first line.
func Tree(text string, how Format) *Node {
	switch {
	case hasTooManyValues(text) || looksTooDeep(text):
	case how == AsJSON:
		return JSONTree(text, 0)
	default:
		if root, err := YAMLTree(text); err == nil {
			return root
		}
	}
	return &Node{Span: FirstLine(text)}
}

// FirstLine returns the first line that is not empty, a comment or the separator.
func FirstLine(text string) position.Span {
	at := position.SkipSpace(text, len(text)-len(strings.TrimPrefix(text, position.ByteOrderMark)))
	if strings.HasPrefix(text[at:], Separator) {
		at = position.SkipSpace(text, at+len(Separator))
	}
	return position.RestOfLine(text, position.Between(at, len(text)))
}
