package queueing

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	coredefaults "k8s.io/kubernetes/pkg/apis/core/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/queueing/quota"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

var limitRangeViolated = &rule.Rule{
	ID: "limit-range-violated", Stage: rule.Queue, Releases: anyKueue,
	Summary: "A workload's Pods do not keep to a LimitRange in their namespace, or to their own limits, so Kueue does not admit it.",
	Advice:  "Bring the requests and limits within the range, or widen it.",
	Explains: []string{
		"resources didn't satisfy LimitRange constraints", "requests must not be above the limitRange max",
		"requests must not be below the limitRange min", "resources validation failed: * requests must not exceed its limits",
	},
}

// limitRange is what all the LimitRanges of a namespace say together.
type limitRange struct {
	items    []limitItem
	defaults corev1.ResourceRequirements
}

type limitItem struct {
	corev1.LimitRangeItem
	rule.Place
}

func (q *inquiry) limitRange() limitRange {
	var all limitRange
	for _, name := range q.limitRanges.Names[q.Namespace] {
		o := q.Pick(q.limitRanges.Find(q.Namespace, name))
		if !o.Readable(specPath) {
			q.unseen(q.here(rule.NamePath), q.limitRanges.Kind, name, o)
			q.doubt = fmt.Sprintf("LimitRange %q, which cannot be read, may change this.", name)
			continue
		}
		for i, written := range o.View.(*corev1.LimitRange).Spec.Limits {
			item := limitItem{*written.DeepCopy(), rule.Place{Object: o, Path: specPath.Child("limits").Index(i)}}
			coredefaults.SetDefaults_LimitRangeItem(&item.LimitRangeItem)
			all.items = append(all.items, item)
			if item.Type != corev1.LimitTypeContainer {
				continue
			}
			if disagree(all.defaults.Requests, item.DefaultRequest) || disagree(all.defaults.Limits, item.Default) {
				q.doubt = "The namespace's LimitRanges give different defaults, and Kueue may take either."
			}
			all.defaults.Requests = firstOf(all.defaults.Requests, item.DefaultRequest)
			all.defaults.Limits = firstOf(all.defaults.Limits, item.Default)
		}
	}
	return all
}

func disagree(a, b corev1.ResourceList) bool {
	for name, x := range a {
		if y, both := b[name]; both && !x.Equal(y) {
			return true
		}
	}
	return false
}

func (q *inquiry) checkLimitRange(set *podSet, limits limitRange) {
	for _, item := range limits.items {
		switch item.Type {
		case corev1.LimitTypePod:
			q.checkBounds(item, "Each Pod of "+set.label, set.requests, set.requests, func(name corev1.ResourceName) rule.Path { return q.sources(set, name)[0].path })
		case corev1.LimitTypeContainer:
			for _, p := range set.parts {
				if p.container {
					q.checkContainer(item, &p)
				}
			}
		}
	}
}

func (q *inquiry) checkContainer(item limitItem, p *part) {
	requests, limits := quota.AmountsOf(p.effective.Requests), quota.AmountsOf(p.effective.Limits)
	subject := sentence(p.label)
	lowest, highest := quota.Amounts{}, quota.Amounts{}
	for name, request := range requests {
		lowest[name], highest[name] = request, request
		if limit, limited := limits[name]; limited {
			lowest[name], highest[name] = min(request, limit), max(request, limit)
		}
	}
	before := len(q.refusals)
	q.checkBounds(item, subject, lowest, highest, func(name corev1.ResourceName) rule.Path {
		// A limit above the max is at fault, even if the request is within it.
		if limits[name] > requests[name] && requests[name] >= quota.AmountOf(name, item.Min[name]) {
			return p.fieldPath("limits", name)
		}
		return p.pathOf(name)
	})
	for _, name := range p.aboveLimit() {
		_, ownRequest := p.written.Requests[name]
		_, ownLimit := p.written.Limits[name]
		_, defaulted := item.DefaultRequest[name]
		at := q.here(p.pathOf(name))
		reported := slices.ContainsFunc(q.refusals[before:], func(f *rule.Finding) bool { return f.Place == at })
		if ownRequest == ownLimit || !defaulted || reported {
			continue
		}
		filled := "limit"
		if ownLimit {
			filled = "request"
		}
		q.refusef(limitRangeViolated, true, at, "%s ends up requesting %s %s with a limit of %s, as LimitRange %q supplies the %s. Kueue does not admit that: set the %[6]s yourself.",
			subject, requests[name].Format(name), name, limits[name].Format(name), item.Object.Name, filled).See(item.Object, item.Path, "the default comes from here")
	}
}

// checkOwnLimits is for a Workload, whose Pod templates nothing else validates.
func (q *inquiry) checkOwnLimits(set *podSet) {
	for _, p := range set.parts {
		for _, name := range p.aboveLimit() {
			_, ownRequest := p.written.Requests[name]
			if _, ownLimit := p.written.Limits[name]; ownRequest && ownLimit {
				q.refusef(limitRangeViolated, true, q.here(p.pathOf(name)), "%s requests %s with a limit of %s, so Kueue does not admit it. Lower the request, or raise the limit.",
					sentence(p.label), spell(name, p.written.Requests), quota.AmountOf(name, p.written.Limits[name]).Format(name)).
					See(q.Object, p.fieldPath("limits", name), "the limit")
			}
		}
	}
}

// checkBounds holds the lowest figures against an item's min, and the highest against its max.
func (q *inquiry) checkBounds(item limitItem, subject string, lowest, highest quota.Amounts, pathOf func(corev1.ResourceName) rule.Path) {
	least, most := quota.AmountsOf(item.Min), quota.AmountsOf(item.Max)
	for _, name := range highest.Names() {
		got, bound, field, mend := lowest[name], least[name], "min", "Raise"
		if limit, bounded := most[name]; bounded && highest[name] > limit {
			got, bound, field, mend = highest[name], limit, "max", "Lower"
		} else if got >= bound {
			continue
		}
		q.refusef(limitRangeViolated, true, q.here(pathOf(name)), "%s has %s %s, and LimitRange %q sets a %s of %s, so Kueue does not admit it. %s it, or change the LimitRange.",
			subject, got.Format(name), name, item.Object.Name, field, bound.Format(name), mend).
			See(item.Object, item.Path.Child(field).Key(string(name)), "the %s", field)
	}
}
