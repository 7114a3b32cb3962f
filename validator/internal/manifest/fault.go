package manifest

import (
	"fmt"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/position"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/syntax"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// FaultKind is a way for text to be wrong before any field is looked at.
type FaultKind int

// The kinds of fault.
const (
	Syntax FaultKind = iota
	NotAnObject
	PastLimit
	// Pasted is text that was changed on its way from a page or a terminal.
	Pasted
	// Template is a template that cannot be read even in part.
	Template
)

// Fault is a document, or an item of a List, that cannot be read as an object.
type Fault struct {
	Kind    FaultKind
	Message string
	Range   report.Range
	Fixes   []report.Fix
}

func (d *Document) faultf(kind FaultKind, at position.Span, format string, args ...any) *Fault {
	return &Fault{Kind: kind, Message: fmt.Sprintf(format, args...), Range: d.underline(at)}
}

// syntaxFault words an error of parse.Decode, and keeps the fixes that work.
func (d *Document) syntaxFault(err error) *Fault {
	p := syntax.Document{Text: d.Text, Format: d.format, LineOf: d.lineOf}.Describe(err)
	fault := d.faultf(Syntax, p.At, "%s", p.Message)
	if p.PastLimit {
		fault.Kind = PastLimit
	}
	for _, fix := range p.Fixes {
		d.offer(fault, fix.Title, fix.Safe, fix.Splices...)
	}
	return fault
}

// offer adds a fix to a fault, if the document can be read once the splices are made.
func (d *Document) offer(fault *Fault, title string, safe bool, splices ...position.Splice) *Fault {
	if d.isVariant {
		return fault
	}
	if d.readsWith(splices) {
		if edits, ok := d.edits(splices); ok {
			fault.Fixes = append(fault.Fixes, report.Fix{Title: title, Safe: safe, Edits: edits})
		}
	}
	return fault
}

// precedes reports whether a fault is on an earlier line than another, or than none.
func (f *Fault) precedes(other *Fault) bool { return other == nil || f.Range.Line < other.Range.Line }
