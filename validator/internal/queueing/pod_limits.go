package queueing

import (
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	podresource "k8s.io/component-helpers/resource"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/queueing/quota"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

var podOutsideLimitRange = &rule.Rule{
	ID: "pod-outside-limit-range", Stage: rule.Children,
	Summary: "A LimitRange in the namespace refuses a job's Pods.",
	Advice:  "Bring the requests and limits within the range, or widen it.",
	Explains: []string{
		"is forbidden: *maximum * usage per * is", "is forbidden: *minimum * usage per * is", "max limit to request ratio per",
	},
	Check: rule.For(func(p *rule.Pass, pod *corev1.Pod) {
		// An export's Pods may be older than the LimitRange.
		if p.Parent != nil && !p.Root().Stored && len(rule.Objects[corev1.LimitRange](p.Input)) > 0 {
			inEveryReading(p, "Whether the Pods can be created", func(q *inquiry) { q.createPod(&pod.Spec) })
		}
	}),
}

// createPod is the API server's LimitRanger, which unlike Kueue lets a limit stand in for a request before it applies defaults.
func (q *inquiry) createPod(spec *corev1.PodSpec) {
	set := &podSet{spec: spec, specPath: specPath}
	if len(q.limitRanges.names[q.Namespace]) == 0 || !set.resourcesLegible(q.Object) || q.heldByLimitRange() {
		return
	}
	limits := q.limitRange()
	pod := set.fillParts(func(written corev1.ResourceRequirements, _ bool) corev1.ResourceRequirements {
		return corev1.ResourceRequirements{
			Limits:   firstOf(written.Limits, limits.defaults.Limits),
			Requests: firstOf(written.Requests, written.Limits, limits.defaults.Requests),
		}
	})
	for _, item := range limits.items {
		switch {
		case item.Type == corev1.LimitTypeContainer:
			for _, p := range set.parts {
				if p.container {
					q.holdContainer(item, &p)
				}
			}
		case item.Type != corev1.LimitTypePod:
		case spec.Resources != nil:
			q.skipf(specPath.Child("resources"), "Pod-level resources are not checked against LimitRange %q.", item.Object.Name)
		default:
			var options podresource.PodResourcesOptions
			sum := corev1.ResourceRequirements{Requests: podresource.PodRequests(pod, options), Limits: podresource.PodLimits(pod, options)}
			q.hold(item, "Each Pod", sum, set.largestPath)
		}
	}
}

// heldByLimitRange reports whether Kueue keeps the job suspended over a LimitRange, so that no Pod is ever tried.
func (q *inquiry) heldByLimitRange() bool {
	job := *q
	job.Pass = q.On(q.Root())
	job.Result = &rule.Result{Stages: map[report.Stage]report.Outcome{}}
	if w := job.workloadOf(); w != nil {
		job.measure(w)
	}
	return slices.ContainsFunc(job.Findings, func(f *rule.Finding) bool { return f.Rule == limitRangeViolated })
}

func (q *inquiry) holdContainer(item limitItem, p *part) {
	refused := q.hold(item, sentence(p.label), p.effective, p.fieldPath)
	for _, name := range p.aboveLimit() {
		if _, ownLimit := p.written.Limits[name]; ownLimit || refused[name] || !p.effective.Limits[name].Equal(item.Default[name]) {
			continue
		}
		q.refusef(q.Rule, true, q.here(p.pathOf(name)), "%s requests %s, above the limit of %s that LimitRange %q gives it, so its Pods are refused. Set a limit that covers the request.",
			sentence(p.label), spell(name, p.effective.Requests), quota.AmountOf(name, item.Default[name]).Format(name), item.Object.Name).
			See(item.Object, item.Path, "the default comes from here")
	}
}

// hold reports each resource that is outside an item's bounds, once, and returns those resources.
func (q *inquiry) hold(item limitItem, subject string, has corev1.ResourceRequirements, pathOf func(field string, name corev1.ResourceName) rule.Path) map[corev1.ResourceName]bool {
	refused := map[corev1.ResourceName]bool{}
	for _, bound := range []struct {
		field   string
		amounts corev1.ResourceList
	}{{"min", item.Min}, {"max", item.Max}, {"maxLimitRequestRatio", item.MaxLimitRequestRatio}} {
		for _, name := range slices.Sorted(maps.Keys(bound.amounts)) {
			b := breachOf(bound.field, bound.amounts, has, name)
			if b == nil || refused[name] {
				continue
			}
			refused[name] = true
			amount := bound.amounts[name]
			q.refusef(q.Rule, true, q.here(pathOf(b.field, name)), "%s %s, and LimitRange %q sets a %s of %s, so the Pods are refused. %s, or change the LimitRange.",
				subject, b.state, item.Object.Name, bound.field, amount.String(), b.mend).
				See(item.Object, item.Path.Child(bound.field).Key(string(name)), "the %s", bound.field)
		}
	}
	return refused
}

// breach is how "requests" or "limits" break a bound. The state follows its subject in a sentence.
type breach struct{ field, state, mend string }

func breachOf(field string, bounds corev1.ResourceList, has corev1.ResourceRequirements, name corev1.ResourceName) *breach {
	_, requested := has.Requests[name]
	_, limited := has.Limits[name]
	request, limit, bound := quota.AmountOf(name, has.Requests[name]), quota.AmountOf(name, has.Limits[name]), bounds[name]
	requests, limits := "requests "+spell(name, has.Requests), "has a limit of "+spell(name, has.Limits)
	switch amount, ratio := quota.AmountOf(name, bound), field == "maxLimitRequestRatio"; {
	case field == "min" && !requested, ratio && request == 0:
		return &breach{"requests", fmt.Sprintf("requests no %s", name), "Request some"}
	case field == "max" && !limited, ratio && limit == 0:
		return &breach{"limits", fmt.Sprintf("has no limit on %s", name), "Set one"}
	case field == "min" && request < amount:
		return &breach{"requests", requests, "Raise the request"}
	case field == "min" && limited && limit < amount:
		return &breach{"limits", limits, "Raise the limit"}
	case field == "max" && limit > amount:
		return &breach{"limits", limits, "Lower the limit"}
	case field == "max" && request > amount:
		return &breach{"requests", requests, "Lower the request"}
	case ratio && float64(limit)/float64(request)*1000 > float64(bound.MilliValue()):
		return &breach{"limits", fmt.Sprintf("%s for a request of %s", limits, request.Format(name)), "Bring the two closer"}
	}
	return nil
}

// largestPath is fieldPath in the part that has most of a resource.
func (s *podSet) largestPath(field string, name corev1.ResourceName) rule.Path {
	largest := slices.MaxFunc(s.parts, func(a, b part) int {
		x, y := listIn(a.effective, field)[name], listIn(b.effective, field)[name]
		return x.Cmp(y)
	})
	return largest.fieldPath(field, name)
}
