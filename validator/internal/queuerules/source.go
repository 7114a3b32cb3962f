package queuerules

import (
	"cmp"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	podresource "k8s.io/component-helpers/resource"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/queuerules/route"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/quota"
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
func (s subject) sources(set *route.PodSet, name corev1.ResourceName) []source {
	found := requestsFor(set, name)
	for _, t := range s.Config.Resources.Transformations {
		if _, yields := t.Outputs[name]; yields {
			found = append(found, transformed(set, t.Input)...)
		}
	}
	for _, devices := range set.Devices {
		if devices.Resource == name {
			found = append(found, source{path: devices.Path, amount: devices.Amount, note: fmt.Sprintf(
				"ResourceClaimTemplate %q asks for %s of DeviceClass %q, which Kueue counts as %s", devices.Template, devices.Amount.Format(name), devices.Class, name)})
		}
	}
	if overhead, ok := set.Overhead[name]; ok {
		field, amount := "overhead", quota.AmountOf(name, overhead)
		if len(set.Spec.Overhead) == 0 {
			field = "runtimeClassName"
		}
		found = append(found, source{path: set.From.SpecPath().Child(field), amount: amount, note: "the Pod's overhead adds " + amount.Format(name)})
	}
	if len(found) == 0 {
		// What is left is "pods", and what a transformation makes of overhead.
		return []source{{path: set.CountPath(), plain: true}}
	}
	return found
}

func transformed(set *route.PodSet, input corev1.ResourceName) []source {
	found := requestsFor(set, input)
	for i := range found {
		found[i].plain = false
		found[i].note = "Kueue's Configuration derives it from the " + found[i].amount.Format(input) + " " + string(input) + " of " + found[i].part
	}
	return found
}

func requestsFor(set *route.PodSet, name corev1.ResourceName) []source {
	var found []source
	for _, p := range set.Parts {
		request, ok := p.Effective.Requests[name]
		if !ok {
			continue
		}
		from := source{part: p.Label, path: p.PathOf(name), amount: quota.AmountOf(name, request), plain: p.Wrote("requests", name)}
		amount := spell(name, p.Effective.Requests)
		switch limit, limited := p.Written.Limits[name]; {
		case from.plain:
			from.note = p.Label + " requests " + amount
		case limited && limit.Equal(request):
			from.note = p.Label + " has a limit of " + amount + ", which stands in for a request"
		default:
			from.note = p.Label + " gets " + amount + " from a LimitRange"
		}
		if !p.Container && podresource.IsSupportedPodLevelResource(name) {
			return []source{from} // The Pod's own figure replaces its containers'.
		}
		found = append(found, from)
	}
	slices.SortStableFunc(found, func(a, b source) int { return cmp.Compare(b.amount, a.amount) })
	return found
}

// spell gives one resource of a list with its amount: "2 cpu".
func spell(name corev1.ResourceName, list corev1.ResourceList) string {
	return quota.AmountOf(name, list[name]).Format(name) + " " + string(name)
}
