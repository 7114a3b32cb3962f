package podrules

import (
	"github.com/jobsetcheck/jobsetcheck/validator/internal/apiserver"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// ReportChange words a change that the API server refuses in a built-in kind. It returns nil where there is nothing to say.
func ReportChange(p *rule.Pass, path rule.Path, change apiserver.Change, advice string) *rule.Finding {
	// A request that nobody wrote only follows a change to its limit.
	if p.Old == nil || path.EndsWith("resources.requests.*") && !p.Wrote(path) && !p.Old.Wrote(path) {
		return nil
	}
	// The two names of the service account mirror each other, and one finding serves both.
	if name, alias := path.Parent().Child("serviceAccountName"), path.Parent().Child("serviceAccount"); path.Is(name) || path.Is(alias) {
		if onlyAlias := !p.Wrote(name) && p.Wrote(alias); onlyAlias != path.Is(alias) {
			return nil
		}
	}
	var f *rule.Finding
	name := path.Name()
	if holder := path.Parent(); apiserver.HoldsLabels(holder) || holder.Parent().Last() == "resources" {
		name = holder.Last() + "." + name
	}
	oldItems, _ := change.Old.([]any)
	switch {
	case len(oldItems) > 0:
		f = p.Errorf(path, "%s cannot gain or lose items in a %s that exists (it had %d). %s", name, p.Kind.Kind, len(oldItems), advice)
	case change.Old == nil:
		f = p.Errorf(path, "%s cannot be added to a %s that exists. %s", name, p.Kind.Kind, advice)
	case change.New == nil:
		f = p.Errorf(path, "%s cannot be removed from a %s that exists (it was %s). %s", name, p.Kind.Kind, phrase.Value(change.Old), advice)
	default:
		f = p.Errorf(path, "%s cannot change in a %s that exists (it was %s). %s", name, p.Kind.Kind, phrase.Value(change.Old), advice)
	}
	if p.Old.Wrote(path) {
		was := p.Old.WrittenValue(path)
		f.See(p.Old, path, "before the update")
		if apiserver.Scalar(was) != "" && p.Wrote(path) {
			f.Fix("Change back to "+phrase.Value(was), manifest.Set(path, was))
		}
	}
	// A value that is wrong in itself is the likelier mistake.
	return f.FollowsFrom(func(other *rule.Finding) bool {
		return other.Rule != f.Rule && other.Object.Text == f.Object.Text && other.Path.Is(path)
	})
}
