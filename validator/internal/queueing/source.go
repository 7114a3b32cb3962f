package queueing

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	podresource "k8s.io/component-helpers/resource"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/queueing/quota"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// source is a place that a Pod's demand for a resource comes from.
type source struct {
	path   rule.Path
	amount quota.Amount
	// part is the part's label, and note says how it counts: `sidecar "proxy" requests 1 cpu`.
	part, note string
	// plain is set for a request that stands in the text under the resource's own name.
	plain bool
}

// sources lists where a set's demand for a resource comes from, the largest first. There is always one.
func (q *inquiry) sources(set *podSet, name corev1.ResourceName) []source {
	found := set.requestsFor(name)
	for _, t := range q.config.Resources.Transformations {
		if _, yields := t.Outputs[name]; yields {
			found = append(found, transformed(set, t)...)
		}
	}
	if overhead, ok := set.overhead[name]; ok {
		field, amount := "overhead", quota.AmountOf(name, overhead)
		if len(set.spec.Overhead) == 0 {
			field = "runtimeClassName"
		}
		found = append(found, source{path: set.specPath.Child(field), amount: amount, note: "the Pod's overhead adds " + amount.Format(name)})
	}
	if len(found) == 0 {
		// What is left is "pods", and what a transformation makes of overhead.
		return []source{{path: set.countPaths[0], plain: true}}
	}
	return found
}

func transformed(set *podSet, t kueue.Transformation) []source {
	found := set.requestsFor(t.Input)
	for i := range found {
		found[i].plain = false
		found[i].note = "Kueue's Configuration derives it from the " + found[i].amount.Format(t.Input) + " " + string(t.Input) + " of " + found[i].part
	}
	return found
}

func (s *podSet) requestsFor(name corev1.ResourceName) []source {
	var found []source
	for _, p := range s.parts {
		request, ok := p.effective.Requests[name]
		if !ok {
			continue
		}
		from := source{part: p.label, path: p.pathOf(name), amount: quota.AmountOf(name, request)}
		amount := spell(name, p.effective.Requests)
		limit, limited := p.written.Limits[name]
		if _, from.plain = p.written.Requests[name]; from.plain {
			from.note = p.label + " requests " + amount
		} else if limited && limit.Equal(request) {
			from.note = p.label + " has a limit of " + amount + ", which stands in for a request"
		} else {
			from.note = p.label + " gets " + amount + " from a LimitRange"
		}
		if !p.container && podresource.IsSupportedPodLevelResource(name) {
			return []source{from} // The Pod's own figure replaces its containers'.
		}
		found = append(found, from)
	}
	slices.SortStableFunc(found, func(a, b source) int { return cmp.Compare(b.amount, a.amount) })
	return found
}
