package admission

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	podresource "k8s.io/component-helpers/resource"
	coredefaults "k8s.io/kubernetes/pkg/apis/core/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
)

var limitRangeRefusal = &rule.Rule{
	ID:      "limit-range-refusal",
	Stage:   rule.Apply,
	Summary: "A LimitRange in the namespace refuses the Pods or a claim.",
	Advice:  "Bring the requests and limits within the range, or widen it.",
	Explains: []string{
		"maximum * usage per * is", "minimum * usage per * is", "max limit to request ratio per",
		"Error creating: Pod * is invalid: spec.*resources.requests: Invalid value: *must be less than or equal to * limit",
	},
	Check: func(p *rule.Pass) {
		// Kueue holds a queued job to the LimitRanges before any Pod is tried, though more loosely.
		for _, f := range p.Collect(func() { checkLimitRanges(p) }) {
			f.FollowsFrom(func(other *rule.Finding) bool { return other.Rule.ID == "limit-range-violated" })
		}
	},
}

// A bound is one item of a LimitRange, with its defaults.
type bound struct {
	corev1.LimitRangeItem
	rule.Place
	// bounded lists the resources that have a min, a max or a ratio.
	bounded []corev1.ResourceName
}

// namespaceBounds is what a namespace's LimitRanges say together. It is unclear if they cannot be read, or disagree.
type namespaceBounds struct {
	items   []bound
	unclear bool
	// defaults holds the item that supplies each resource's default request or limit.
	defaults map[corev1.ResourceName]bound
}

// boundsOf returns nil if the object's namespace has no LimitRange.
func boundsOf(p *rule.Pass) *namespaceBounds {
	if len(rule.Objects[corev1.LimitRange](p.Input)) == 0 {
		return nil
	}
	var all *namespaceBounds
	for _, name := range rule.IndexOf[corev1.LimitRange](p.Input).Names[p.Namespace] {
		all = cmp.Or(all, &namespaceBounds{defaults: map[corev1.ResourceName]bound{}})
		o := rule.Lookup[corev1.LimitRange](p, p.Namespace, name)
		limitRange := o.View.(*corev1.LimitRange).DeepCopy()
		all.unclear = all.unclear || !o.Readable("")
		coredefaults.SetObjectDefaults_LimitRange(limitRange)
		for i, item := range limitRange.Spec.Limits {
			bounded := corev1.ResourceList{}
			for _, amounts := range []corev1.ResourceList{item.Min, item.Max, item.MaxLimitRequestRatio} {
				maps.Copy(bounded, amounts)
			}
			b := bound{item, rule.Place{Object: o, Path: rule.Path("spec.limits").Index(i)}, slices.Sorted(maps.Keys(bounded))}
			all.items = append(all.items, b)
			if item.Type != corev1.LimitTypeContainer {
				continue
			}
			// Each default limit is a default request too, unless it has another.
			for name, request := range item.DefaultRequest {
				other, given := all.defaults[name]
				all.unclear = all.unclear || given && (!request.Equal(other.DefaultRequest[name]) || !item.Default[name].Equal(other.Default[name]))
				all.defaults[name] = b
			}
		}
	}
	return all
}

// checkLimitRanges does what the LimitRanger admission plugin does with a new Pod or claim.
func checkLimitRanges(p *rule.Pass) {
	pod, isPod := p.View.(*corev1.Pod)
	claim, isClaim := p.View.(*corev1.PersistentVolumeClaim)
	if !isPod && (!isClaim || p.Parent == nil) {
		return
	}
	bounds := boundsOf(p)
	switch {
	case bounds == nil || p.InCluster() != nil || p.Root().Stored:
	case p.Parent == nil && slices.ContainsFunc(bounds.items, func(b bound) bool { return b.Object.AppliedAfter(p.Object) }):
		p.NotCheckedf(rule.NamePath, "A LimitRange follows this Pod in the input and may not exist yet, so none was applied.")
	case bounds.unclear:
		p.On(p.Root()).NotCheckedf(rule.NamePath, "The LimitRanges of namespace %s give different defaults or cannot be read, so they were not applied.", p.Namespace)
	case isClaim:
		requests := claim.Spec.Resources.Requests
		bounds.check(p, corev1.LimitTypePersistentVolumeClaim, "The claim", "spec.resources", corev1.ResourceRequirements{Requests: requests, Limits: requests})
	default:
		bounds.checkPod(p, pod.DeepCopy())
	}
}

// matchRequests gives a Pod the default limits that equal its requests, which validation asks of a device.
func matchRequests(p *rule.Pass, pod *corev1.Pod) {
	bounds := boundsOf(p)
	if bounds == nil {
		return
	}
	for _, container := range workload.Containers("spec", &pod.Spec) {
		amounts := &container.Resources
		for name, request := range amounts.Requests {
			limit, supplied := bounds.defaults[name].Default[name]
			if _, limited := amounts.Limits[name]; supplied && !limited && limit.Equal(request) {
				amounts.Limits = with(amounts.Limits, name, limit)
			}
		}
	}
}

func (n *namespaceBounds) checkPod(p *rule.Pass, pod *corev1.Pod) {
	coredefaults.SetObjectDefaults_Pod(pod)
	readable := p.Readable("spec.resources")
	refusals := p.Collect(func() {
		for path, container := range workload.Containers("spec", &pod.Spec) {
			subject, at := "The container "+phrase.Value(container.Name), path.Child("resources")
			readable = readable && p.Readable(at)
			if n.fill(p, subject, at, &container.Resources) {
				n.check(p, corev1.LimitTypeContainer, subject, at, container.Resources)
			}
		}
	})
	if readable && len(refusals) == 0 && len(pod.Spec.Containers) > 0 {
		options := podresource.PodResourcesOptions{ExcludeOverhead: true}
		totals := corev1.ResourceRequirements{Requests: podresource.PodRequests(pod, options), Limits: podresource.PodLimits(pod, options)}
		n.check(p, corev1.LimitTypePod, "The Pod as a whole", "spec.containers", totals)
	}
}

// fill gives a container the default requests and limits, and reports whether they fit those that it has.
func (n *namespaceBounds) fill(p *rule.Pass, subject string, at rule.Path, amounts *corev1.ResourceRequirements) (fit bool) {
	fit = true
	for _, name := range slices.Sorted(maps.Keys(n.defaults)) {
		b := n.defaults[name]
		request, requested := amounts.Requests[name]
		_, limited := amounts.Limits[name]
		if !requested {
			amounts.Requests = with(amounts.Requests, name, b.DefaultRequest[name])
		}
		limit, supplied := b.Default[name]
		if limited || !supplied {
			continue
		}
		amounts.Limits = with(amounts.Limits, name, limit)
		if request.Cmp(limit) > 0 {
			fit = false
			p.Errorf(at.Child("requests").Key(string(name)), "%s requests %s %s, and LimitRange %q gives it a limit of %s, which is less. Set its limit yourself, or lower the request.",
				subject, &request, name, b.Object.Name, &limit).DependsOn(at).See(b.Object, b.Path, "the default comes from here")
		}
	}
	return fit
}

func with(amounts corev1.ResourceList, name corev1.ResourceName, amount resource.Quantity) corev1.ResourceList {
	if amounts == nil {
		amounts = corev1.ResourceList{}
	}
	amounts[name] = amount
	return amounts
}

// check holds the amounts under a path against the items of one type.
func (n *namespaceBounds) check(p *rule.Pass, kind corev1.LimitType, subject string, at rule.Path, amounts corev1.ResourceRequirements) {
	for _, b := range n.items {
		if b.Type != kind {
			continue
		}
		for _, name := range b.bounded {
			side, has, allows := b.breach(name, amounts)
			if side == "" {
				continue
			}
			path := at
			for _, written := range []string{"requests", "limits", side} {
				if amount := at.Child(written).Key(string(name)); p.Wrote(amount) {
					path = amount
				}
			}
			p.Errorf(path, "%s has %s, but LimitRange %q %s. Change one of the two.", subject, has, b.Object.Name, allows).
				DependsOn(at).See(b.Object, b.Path, "the LimitRange")
		}
	}
}

// breach says how the amounts of a resource break the bound, and whether in their requests or their limits. If they do not, side is "".
func (b bound) breach(name corev1.ResourceName, amounts corev1.ResourceRequirements) (side, has, allows string) {
	request, requested := amounts.Requests[name]
	limit, limited := amounts.Limits[name]
	least, hasLeast := b.Min[name]
	most, hasMost := b.Max[name]
	ratio, hasRatio := b.MaxLimitRequestRatio[name]
	describe := func(noun string, all corev1.ResourceList) string {
		if amount, given := all[name]; given {
			return fmt.Sprintf("a %s %s of %s", name, noun, &amount)
		}
		return fmt.Sprintf("no %s %s", name, noun)
	}
	// The margin keeps a rounding error from refusing a ratio that is just met.
	overRatio := limit.AsApproximateFloat64() > request.AsApproximateFloat64()*ratio.AsApproximateFloat64()*(1+1e-9)
	switch {
	case hasLeast && (!requested || request.Cmp(least) < 0):
		return "requests", describe("request", amounts.Requests), "asks for at least " + least.String()
	case hasLeast && limited && limit.Cmp(least) < 0:
		return "limits", describe("limit", amounts.Limits), "asks for at least " + least.String()
	case hasMost && request.Cmp(most) > 0:
		return "requests", describe("request", amounts.Requests), "allows at most " + most.String()
	case hasMost && (!limited || limit.Cmp(most) > 0):
		return "limits", describe("limit", amounts.Limits), "asks for a limit of at most " + most.String()
	case hasRatio && (request.IsZero() || limit.IsZero() || overRatio):
		return "limits", describe("request", amounts.Requests) + " and " + describe("limit", amounts.Limits), "asks for both, with a limit of at most " + ratio.String() + " times the request"
	}
	return "", "", ""
}
