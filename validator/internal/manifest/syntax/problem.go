// Package syntax says in plain words why a parser refused a document, points at the line to change, and proposes fixes.
package syntax

import (
	"fmt"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/parse"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/position"
)

// Document is a text that could not be decoded.
type Document struct {
	Text   string
	Format parse.Format
	// LineOf returns the line of an offset in the user's file, for messages.
	LineOf func(offset int) int
}

// Problem is why a document cannot be decoded.
type Problem struct {
	Message string
	At      position.Span
	// PastLimit is set where the text may be valid, but is too large or too deep to check.
	PastLimit bool
	// Fixes are guesses: the caller must try whether the document can be read with each.
	Fixes []Fix
}

// Fix is one way to correct a problem.
type Fix struct {
	Title   string
	Safe    bool
	Splices []position.Splice
}

func problemf(at position.Span, format string, args ...any) *Problem {
	return &Problem{Message: fmt.Sprintf(format, args...), At: at}
}

func limitf(at position.Span, format string, args ...any) *Problem {
	return &Problem{Message: fmt.Sprintf(format, args...), At: at, PastLimit: true}
}

func (p *Problem) offer(title string, safe bool, splices ...position.Splice) *Problem {
	p.Fixes = append(p.Fixes, Fix{title, safe, splices})
	return p
}

func (d Document) aliasProblem(at position.Span) *Problem {
	return limitf(at, "Aliases make this document too large to check: they may add %d times its written size, and %d MiB to a file. "+
		"Use fewer aliases inside anchors.", parse.MaxAliasGrowth, parse.MaxAliasBytes>>20)
}

func (d Document) valuesProblem() *Problem {
	return limitf(parse.FirstLine(d.Text),
		"This document has more than %d lines and commas, or %d MiB, which is too many values to check. "+
			"Split it into several documents, or give a List as kubectl prints it.", parse.MaxSeparators, parse.MaxDocumentBytes>>20)
}

func (d Document) depthProblem() *Problem {
	return limitf(parse.FirstLine(d.Text),
		"This document nests more than %d levels deep, which is too deep to check. Look for brackets that are opened and never closed.", parse.MaxDepth)
}

func (d Document) pathProblem() *Problem {
	return limitf(parse.FirstLine(d.Text), "The keys that lead to a value in this document take more than %d bytes, which is too long to check. "+
		"Look for text that stands where a key should.", parse.MaxPathBytes)
}
