package manifest

import (
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/paste"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/position"
)

// pasteFault names the cause, if pasting is why the document is not read as an object.
// The fault is the parser's, or nil where the text parses, but as the wrong value.
func (d *Document) pasteFault(wrong any, fault *Fault) *Fault {
	if head := d.Text[:min(len(d.Text), 64)]; strings.Count(head, "\x00") > len(head)/4 {
		return d.faultf(Pasted, position.Span{},
			"This text is UTF-16 read as UTF-8: every other byte is zero. Save it as UTF-8; Windows PowerShell's \">\" writes UTF-16.")
	}
	found := paste.Cleanups(d.Text)
	var all []position.Splice
	for _, r := range found {
		all = append(all, r.Splices...)
	}
	helps := func(splices []position.Splice) bool {
		result, left := d.variant(splices).decode()
		if fault != nil {
			return fault.precedes(left)
		}
		_, isObject := result.Value.(map[string]any)
		if isNameless(wrong) && !paste.HasStrayKey(wrong) {
			return left == nil && isObject && !isNameless(result.Value)
		}
		return left == nil && (isObject || result.Value == nil) && !paste.HasStrayKey(result.Value)
	}
	// The least that fixes it is tried first, as the rest may be meant: a script may well hold a curly quote.
	for _, r := range found {
		if helps(r.Splices) {
			pasted := d.offer(d.faultf(Pasted, r.At, "%s", r.Message), r.Title, r.Safe, r.Splices...)
			if len(pasted.Fixes) == 0 && len(found) > 1 {
				d.offer(pasted, "Clean up the pasted text", false, position.Disjoint(all)...)
			}
			return pasted
		}
	}
	if all = position.Disjoint(all); len(found) > 1 && helps(all) {
		return d.offer(d.faultf(Pasted, found[0].At, "%s", found[0].Message), "Clean up the pasted text", false, all...)
	}
	return nil
}

// isNameless reports whether a value is a mapping that does not say what it is, as when each line starts with its number.
func isNameless(value any) bool {
	fields, isObject := value.(map[string]any)
	return isObject && fields["apiVersion"] == nil && fields["kind"] == nil
}
