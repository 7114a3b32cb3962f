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
