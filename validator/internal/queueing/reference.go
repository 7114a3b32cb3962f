package queueing

import (
	"fmt"
	"slices"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// mostCandidates bounds the search for a near name, which many broken references would make quadratic.
const mostCandidates = 200

// reference is one object's use of another's name.
type reference struct {
	rule.Place
	rule            *rule.Rule
	shelf           *shelf
	namespace, name string
	// otherwise says what happens without the object: `LocalQueue "team" admits nothing`.
	otherwise string
	// siblings are the names that the referrer uses beside this one, which it cannot have meant.
	siblings []string
}

// follow returns the object that a reference names, if the input has it and its spec can be read.
// Otherwise it reports as much as is known, and returns the finding if there is one.
//
// What is wrong between two queue objects is worded alike for every subject, so that it is shown once.
func (q *inquiry) follow(ref reference) (*rule.Object, *rule.Finding) {
	if !ref.Object.Readable(ref.Path) {
		q.Skipf(rule.NamePath, "Admission is not checked past a %s whose name cannot be read.", ref.shelf.Kind)
		return nil, nil
	}
	o := q.Pick(ref.shelf.Find(ref.namespace, ref.name))
	switch {
	case o != nil && o.Readable(specPath):
		return o, nil
	case ref.name == "":
		return nil, q.refusef(ref.rule, true, ref.Place, "No %s is named here, so %s. Name one.", ref.shelf.Kind, ref.otherwise)
	case o != nil || ref.shelf.blurred || q.Input.Partial:
	case q.Input.Complete:
		return nil, ref.suggest(q.refusef(ref.rule, true, ref.Place, "%s does not exist, so %s.", ref, ref.otherwise))
	case len(ref.shelf.Definitions) > 0 && ref.Object == q.Object:
		q.Conclude(report.Skipped)
		f := q.As(ref.rule).Warnf(ref.Path, "%s is not in the input. Unless the cluster has it, %s.", ref, ref.otherwise)
		q.refusals = append(q.refusals, f)
		return nil, ref.suggest(f)
	}
	q.unseen(ref.Place, ref.shelf.Kind, ref.name, o)
	return nil, nil
}

func (ref reference) String() string {
	if ref.namespace != "" {
		return fmt.Sprintf("%s %s in namespace %q", ref.shelf.Kind, phrase.Value(ref.name), ref.namespace)
	}
	return ref.shelf.Kind + " " + phrase.Value(ref.name)
}

func (ref reference) suggest(f *rule.Finding) *rule.Finding {
	if len(ref.shelf.Namespaces[ref.name]) > 0 {
		return f // The name is right, and the caller knows more about the namespace.
	}
	candidates := ref.shelf.Names[ref.namespace]
	candidates = slices.DeleteFunc(slices.Clone(candidates[:min(len(candidates), mostCandidates)]), func(name string) bool {
		return slices.Contains(ref.siblings, name)
	})
	if near, ok := phrase.Nearest(ref.name, candidates); ok {
		return f.Addf("Did you mean %q?", near).Fix(fmt.Sprintf("Change to %q", near), manifest.Set(ref.Path, near))
	}
	if len(candidates) > 0 {
		return f.Addf("Add it, or use %s.", phrase.Or(phrase.Quoted(candidates)))
	}
	return f.Addf("Add it, or correct the name.")
}
