package manifest

import (
	"github.com/jobsetcheck/jobsetcheck/validator/internal/fieldpath"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// Object is one object as written.
type Object struct{ Value map[string]any }

// Part chooses what to underline.
type Part int

// The parts of a map entry.
const (
	AtValue Part = iota
	AtKey
)

// Locate returns the place of a path.
func (o *Object) Locate(fieldpath.Path, Part) report.Range { return report.Range{} }
