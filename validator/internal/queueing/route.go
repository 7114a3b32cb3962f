package queueing

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/queueing/quota"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// drawPodSets adds an attempt's trials to the route.
func (a *assigner) drawPodSets(w *queued, at *attempt) {
	for _, set := range w.sets {
		route := report.PodSetRoute{Name: set.name, Pods: at.count(set)}
		if route.Pods < set.count {
			route.Wanted = set.count
		}
		for _, c := range at.choices {
			if !a.serves(c, set) {
				continue
			}
			for _, t := range c.trials {
				route.Flavors = append(route.Flavors, a.drawTrial(at, c, t, set))
			}
		}
		if uncovered := a.uncovered(set); len(uncovered) > 0 {
			route.Problem = a.cq.Name + " does not cover " + phrase.And(resourceNames(uncovered))
		} else if at.misplaced != nil && slices.Contains(at.misplaced.sets, set) && at.misplaced.flavor == nil {
			route.Problem = at.misplaced.problem
		}
		a.Route.PodSets = append(a.Route.PodSets, route)
	}
}

func (a *assigner) drawTrial(at *attempt, c *choice, t *trial, set *podSet) report.FlavorFit {
	fit := report.FlavorFit{Name: t.name, Assigned: t == c.chosen && len(a.uncovered(set)) == 0}
	if t.object != nil {
		fit.At = ptr.To(t.object.Range(rule.NamePath))
	}
	switch m := at.misplaced; {
	case t.mismatch != nil:
		fit.Problem = t.mismatch.problem
	case len(t.short) > 0:
		fit.Problem = "too little " + phrase.And(resourceNames(t.short))
	case m != nil && m.flavor == t.flavor && slices.Contains(m.sets, set):
		fit.Assigned, fit.Problem = false, m.problem
	}
	// The sets of a bundle are tried as one, and drawn as if they came in turn.
	earlier := quota.Amounts{}
	earlier.Add(t.earlier, 1)
	for _, other := range c.sets[:slices.Index(c.sets, set)] {
		earlier.Add(a.charged(other), at.count(other))
	}
	charged := a.charged(set)
	for _, name := range charged.Names() {
		if !a.cq.covers(c.group, name) {
			continue
		}
		key, demand := quota.Key{Flavor: t.name, Resource: name}, charged[name].Times(at.count(set))
		terms, _ := a.line[0].Terms(key)
		capacity := a.line.Capacity(key)
		fit.Resources = append(fit.Resources, report.ResourceFit{
			Name: string(name), Demand: amount(name, demand), Earlier: amount(name, earlier[name]),
			Nominal: amount(name, terms.Nominal), Borrowable: amount(name, capacity-terms.Nominal), Fits: demand.Plus(earlier[name]) <= capacity,
		})
	}
	return fit
}

func amount(name corev1.ResourceName, a quota.Amount) report.Amount {
	return report.Amount{Text: a.Format(name), Value: a.Float(name)}
}
