package manifest

import (
	"fmt"

	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// FaultKind is a way for text to be wrong before any field is looked at.
type FaultKind int

// The kinds of fault.
const (
	Syntax FaultKind = iota
	NotAnObject
	PastLimit
	// Pasted is text that was damaged on its way from a page or a terminal.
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

func (d *Document) faultf(kind FaultKind, at span, format string, args ...any) *Fault {
	return &Fault{Kind: kind, Message: fmt.Sprintf(format, args...), Range: d.underline(at)}
}

// offer adds a fix to a fault, if the document can be read once the splices are made.
func (d *Document) offer(fault *Fault, title string, safe bool, splices ...splice) *Fault {
	if d.trial {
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
