package queuerules

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler"
)

var flavorTaintNotTolerated = &rule.Rule{
	ID: "flavor-taint-not-tolerated", Stage: rule.Queue, Releases: kueue.AnyRelease,
	Summary:  "The only flavors that could serve a pod set have a taint that it does not tolerate.",
	Advice:   "Add a toleration to the Pod template, or to the ResourceFlavor.",
	Explains: []string{"untolerated taint * in flavor"},
	Check:    onMismatch(scheduler.Untolerated),
}

var flavorSelectorMismatch = &rule.Rule{
	ID: "flavor-selector-mismatch", Stage: rule.Queue, Releases: kueue.AnyRelease,
	Summary:  "A pod set's nodeSelector or node affinity contradicts the node labels of every flavor that could serve it.",
	Advice:   "Select a flavor's labels, or drop the selector and let Kueue add the flavor's.",
	Explains: []string{"flavor * doesn't match node affinity", "failed to assign flavors to pod set *: nodeSelectorTerms", "invalid affinity node selectors"},
	Check: rule.All(
		onMismatch(scheduler.SelectorDiffers, scheduler.AffinityDiffers, scheduler.AffinityInvalid), onMisplaced(scheduler.AffinityUnparsed),
	),
}

var flavorLabelsConflict = &rule.Rule{
	ID: "flavor-labels-conflict", Stage: rule.Queue, Warning: true, Releases: kueue.AnyRelease,
	Summary: "A pod set gets flavors from two resource groups that give one node label different values.",
	Advice:  "Put the resources that a Pod needs from one Node in one resource group.",
	Check:   onDecision(checkLabelsAgree),
}

// onMismatch makes a Check for the pod sets that match no flavor, the first for one of these reasons.
func onMismatch(reasons ...scheduler.MismatchReason) func(*rule.Pass) {
	return onUnmet(func(s subject, u unmet, certain bool) *rule.Finding {
		if first := u.nearest[0].Mismatch; first == nil || !slices.Contains(reasons, first.Reason) {
			return nil
		}
		m, names := s.mismatchOf(u.nearest[0]), u.Demand.Names()
		f := s.refusef(certain, s.here(m.path), "No flavor can give %s its %s: %s. %s",
			s.Labels(u.Sets...), phrase.And(resourceNames(names)), s.flavorClauses(u), m.advice)
		if !slices.ContainsFunc(names, func(name corev1.ResourceName) bool { return u.Demand[name] > 0 }) {
			f.Addf("Kueue looks for a flavor even when the demand is 0, so leaving the resource out fixes this too.")
		}
		if m.fixTitle != "" {
			f.Fix(m.fixTitle, m.fix)
		}
		return f
	})
}

// checkLabelsAgree looks at the flavors of each set, whose labels Kueue merges into one nodeSelector in no fixed order.
func checkLabelsAgree(s subject) {
	if !s.Decision.Fits() || s.Decision.Inexact != 0 {
		return
	}
	for _, set := range s.Sets {
		if a, b, key := conflictingLabel(s.Decision.Flavors(set.PodSet)); a != nil && set.Count != 0 {
			path := nodeLabelsPath.Key(key)
			s.Warnf(set.ResourcesPath(), "%s gets the flavors %q (%s=%s) and %q (%[3]s=%[6]s). Kueue puts either value in its nodeSelector, "+
				"so the Pods may be sent to Nodes that cannot run them. "+
				"Ask the queue's admin to put the resources that it requests in one resource group of ClusterQueue %q.",
				phrase.Sentence(set.Label), a.Name, key, a.Spec.NodeLabels[key], b.Name, b.Spec.NodeLabels[key], s.Queue.Name).
				AtKey().See(s.FlavorOf(a).Object, path, "one value").See(s.FlavorOf(b).Object, path, "the other")
		}
	}
}

func conflictingLabel(flavors []*scheduler.Flavor) (a, b *scheduler.Flavor, key string) {
	from := map[string]*scheduler.Flavor{}
	for _, f := range flavors {
		if f.Spec == nil || len(flavors) == 1 {
			continue
		}
		for _, key := range slices.Sorted(maps.Keys(f.Spec.NodeLabels)) {
			if other := from[key]; other != nil && other.Spec.NodeLabels[key] != f.Spec.NodeLabels[key] {
				return other, f, key
			}
			from[key] = f
		}
	}
	return nil, nil, ""
}
