package manifest

import (
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/fieldpath"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/edit"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/position"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// Change is an edit to an object, said in field paths. Object.Edits turns changes into text edits.
type Change struct {
	Op    Op
	Path  fieldpath.Path
	To    fieldpath.Path // for OpMove
	Value any            // for OpSet

	splices []position.Splice // in the document, for opText
}

// Op is the kind of a Change.
type Op = edit.Op

// The kinds of change.
const (
	OpSet    = edit.OpSet
	OpRemove = edit.OpRemove
	OpMove   = edit.OpMove
	OpQuote  = edit.OpQuote
	// opText is a TextWarning's fix, which is about text that no path names.
	opText Op = -1
)

// Set writes an untyped value at a path, adding the keys that lead to it. The index after a list's last appends to it.
func Set(path fieldpath.Path, value any) Change { return Change{Op: OpSet, Path: path, Value: value} }

// Remove deletes a map entry or a list item. Indices are those before any of the fix's changes.
// Labels, annotations and the like that are left empty go too; another map is left as {}.
func Remove(path fieldpath.Path) Change { return Change{Op: OpRemove, Path: path} }

// Move carries a map entry, with its comments, to another path.
func Move(from, to fieldpath.Path) Change { return Change{Op: OpMove, Path: from, To: to} }

// Rename gives a map entry another key.
func Rename(path fieldpath.Path, key string) Change { return Move(path, path.Parent().Child(key)) }

// Quote puts a scalar, as it is written, in quotes.
func Quote(path fieldpath.Path) Change { return Change{Op: OpQuote, Path: path} }

// Apply returns the text with the edits made. It skips an edit that overlaps an earlier one.
func Apply(text string, edits []report.Edit) string {
	body := strings.TrimPrefix(text, position.ByteOrderMark)
	return text[:len(text)-len(body)] + position.NewRewrite(body, position.NewIndex(body).Splices(edits)).Text
}
