package queuerules

import (
	"fmt"
	"slices"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/queuerules/route"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// mostCandidates bounds the search for a near name, which many broken references would make quadratic.
const mostCandidates = 200

// referencesTo makes a Check that is given each reference to a kind that leads nowhere, or may.
func referencesTo(kind string, check func(subject, *route.Reference)) func(*rule.Pass) {
	return onRoutes(func(s subject) {
		for _, ref := range s.References {
			if ref.Among.Kind == kind && unresolved(ref) {
				check(s, ref)
			}
		}
	})
}

func unresolved(ref *route.Reference) bool { return ref.Broken() || ref.State == route.Unlisted }

// reportReference says what happens without an object: otherwise is such as `LocalQueue "team" admits nothing`. The siblings
// are names that the referrer cannot have meant. What is wrong between two queue objects is worded alike for every subject, so that it is shown once.
func (s subject) reportReference(ref *route.Reference, otherwise string, siblings ...string) *rule.Finding {
	sought := ref.Among.Kind + " " + phrase.Value(ref.Name)
	if ref.Namespace != "" {
		sought += fmt.Sprintf(" in namespace %q", ref.Namespace)
	}
	switch ref.State {
	case route.Empty:
		return s.refusef(true, ref.Place, "No %s is named here, so %s. Name one.", ref.Among.Kind, otherwise)
	case route.Missing:
		return suggest(s.refusef(true, ref.Place, "%s does not exist, so %s.", sought, otherwise), ref, siblings)
	}
	s.Conclude(report.Skipped)
	return suggest(s.Warnf(ref.Path, "%s is not in the input. Unless the cluster has it, %s.", sought, otherwise), ref, siblings)
}

func suggest(f *rule.Finding, ref *route.Reference, siblings []string) *rule.Finding {
	if len(ref.Among.Namespaces[ref.Name]) > 0 {
		return f // The name is right, and the caller knows more about the namespace.
	}
	candidates := ref.Among.Names[ref.Namespace]
	candidates = slices.DeleteFunc(slices.Clone(candidates[:min(len(candidates), mostCandidates)]), func(name string) bool {
		return slices.Contains(siblings, name)
	})
	if near, ok := phrase.Nearest(ref.Name, candidates); ok {
		return f.Addf("Did you mean %q?", near).Fix(fmt.Sprintf("Change to %q", near), manifest.Set(ref.Path, near))
	}
	if len(candidates) > 0 {
		return f.Addf("Add it, or use %s.", phrase.Or(phrase.Quoted(candidates)))
	}
	return f.Addf("Add it, or correct the name.")
}
