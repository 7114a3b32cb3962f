package queuerules

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/queuerules/route"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/quota"
)

var limitRangeViolated = &rule.Rule{
	ID: "limit-range-violated", Stage: rule.Queue, Releases: kueue.AnyRelease,
	Summary: "A workload's Pods do not keep to a LimitRange in their namespace, or to their own limits, so Kueue does not admit it.",
	Advice:  "Bring the requests and limits within the range, or widen it.",
	Explains: []string{
		"resources didn't satisfy LimitRange constraints", "requests must not be above the limitRange max",
		"requests must not be below the limitRange min", "resources validation failed: * requests must not exceed its limits",
	},
	Check: onDemand(checkLimits),
}

func checkLimits(s subject) {
	for _, set := range s.Sets {
		for _, item := range s.Limits {
			s := s
			if item.Later {
				s.doubt = item.Doubt()
			}
			if item.Type == corev1.LimitTypePod {
				s.checkBounds(item, "Each Pod of "+set.Label, set.Requests, set.Requests, func(name corev1.ResourceName) rule.Path {
					return s.sources(set, name)[0].path
				})
			}
			for _, p := range set.Parts {
				if p.Container && item.Type == corev1.LimitTypeContainer {
					s.checkContainer(item, &p)
				}
			}
		}
		// Other kinds are refused, or lose their Jobs, before Kueue looks.
		if s.Workload.Submitted != nil || s.Kind.PodsAfterAdmission {
			s.checkOwnLimits(set)
		}
	}
}

func (s subject) checkContainer(item route.Limit, p *route.Part) {
	requests, limits := quota.AmountsOf(p.Effective.Requests), quota.AmountsOf(p.Effective.Limits)
	lowest, highest := quota.Amounts{}, quota.Amounts{}
	for name, request := range requests {
		lowest[name], highest[name] = request, request
		if limit, limited := limits[name]; limited {
			lowest[name], highest[name] = min(request, limit), max(request, limit)
		}
	}
	reported := s.checkBounds(item, phrase.Sentence(p.Label), lowest, highest, func(name corev1.ResourceName) rule.Path {
		// A limit above the max is at fault, even if the request is within it.
		if limits[name] > requests[name] && requests[name] >= quota.AmountOf(name, item.Min[name]) {
			return p.FieldPath("limits", name)
		}
		return p.PathOf(name)
	})
	for _, name := range p.AboveLimit() {
		_, defaulted := item.DefaultRequest[name]
		if p.Wrote("requests", name) == p.Wrote("limits", name) || !defaulted || slices.Contains(reported, p.PathOf(name)) {
			continue
		}
		filled := "limit"
		if p.Wrote("limits", name) {
			filled = "request"
		}
		s.refusef(true, s.here(p.PathOf(name)),
			"%s ends up requesting %s %s with a limit of %s, as LimitRange %q supplies the %s. Kueue does not admit that: set the %[6]s yourself.",
			phrase.Sentence(p.Label), requests[name].Format(name), name, limits[name].Format(name), item.Object.Name, filled).
			See(item.Object, item.Path, "the default comes from here")
	}
}

// checkOwnLimits is for a Workload, whose Pod templates nothing else validates.
func (s subject) checkOwnLimits(set *route.PodSet) {
	for _, p := range set.Parts {
		for _, name := range p.AboveLimit() {
			if p.Wrote("requests", name) && p.Wrote("limits", name) {
				s.refusef(true, s.here(p.PathOf(name)), "%s requests %s with a limit of %s, so Kueue does not admit it. Lower the request, or raise the limit.",
					phrase.Sentence(p.Label), spell(name, p.Written.Requests), quota.AmountOf(name, p.Written.Limits[name]).Format(name)).
					See(s.Object, p.FieldPath("limits", name), "the limit")
			}
		}
	}
}

// checkBounds holds the lowest figures against an item's min, and the highest against its max. It returns the paths that it reports.
func (s subject) checkBounds(item route.Limit, who string, lowest, highest quota.Amounts, pathOf func(corev1.ResourceName) rule.Path) (reported []rule.Path) {
	least, most := quota.AmountsOf(item.Min), quota.AmountsOf(item.Max)
	for _, name := range highest.Names() {
		got, bound, field, verb := lowest[name], least[name], "min", "Raise"
		if limit, bounded := most[name]; bounded && highest[name] > limit {
			got, bound, field, verb = highest[name], limit, "max", "Lower"
		} else if got >= bound {
			continue
		}
		reported = append(reported, pathOf(name))
		s.refusef(true, s.here(pathOf(name)), "%s has %s %s, and LimitRange %q sets a %s of %s, so Kueue does not admit it. %s it, or change the LimitRange.",
			who, got.Format(name), name, item.Object.Name, field, bound.Format(name), verb).
			See(item.Object, item.Path.Child(field).Key(string(name)), "the %s", field)
	}
	return reported
}
