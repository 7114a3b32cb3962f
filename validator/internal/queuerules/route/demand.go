package route

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	nodev1 "k8s.io/api/node/v1"
	coredefaults "k8s.io/kubernetes/pkg/apis/core/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/demand"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/quota"
)

// Limit is one item of a LimitRange, with its defaults applied.
type Limit struct {
	corev1.LimitRangeItem
	rule.Place
	// Later is set if it is applied after the workload, which Kueue may have admitted by then.
	Later bool
}

// measure works out what one Pod of each set requests, and what Kueue charges for it.
func (r *resolver) measure() {
	defaults := r.readLimitRanges()
	for _, set := range r.Sets {
		charged, ambiguous := r.Config.Resources.Charge(set.Measure(defaults, r.overhead(set)), r.beforeV19())
		if set.Charged = quota.AmountsOf(charged); ambiguous != "" {
			r.DemandDoubt = fmt.Sprintf("A transformation yields %s, which is also requested: before v0.19, Kueue may count either or both.", ambiguous)
		}
		r.resolveClaims(set)
	}
	r.Measured = true
}

// readLimitRanges returns the defaults that all the LimitRanges of the namespace give a container.
func (r *resolver) readLimitRanges() (defaults corev1.ResourceRequirements) {
	for _, name := range rule.IndexOf[corev1.LimitRange](r.Input).Names[r.Namespace] {
		o := rule.Lookup[corev1.LimitRange](r.Pass, r.Namespace, name)
		if !o.Readable(specPath) {
			r.lacks(r.here(rule.NamePath), "LimitRange", name, o)
			r.DemandDoubt = fmt.Sprintf("LimitRange %q, which cannot be read, may change this.", name)
			continue
		}
		for i, written := range o.View.(*corev1.LimitRange).Spec.Limits {
			item := Limit{*written.DeepCopy(), rule.Place{Object: o, Path: specPath.Child("limits").Index(i)}, o.ComesAfter(r.Object)}
			coredefaults.SetDefaults_LimitRangeItem(&item.LimitRangeItem)
			if r.Limits = append(r.Limits, item); item.Type != corev1.LimitTypeContainer {
				continue
			}
			if item.Later && slices.ContainsFunc(r.Sets, func(set *PodSet) bool { return set.takesDefault(item) }) {
				r.DemandDoubt = item.Doubt()
			}
			if disagree(defaults.Requests, item.DefaultRequest) || disagree(defaults.Limits, item.Default) {
				r.DemandDoubt = "The namespace's LimitRanges give different defaults, and Kueue may take either."
			}
			defaults.Requests, defaults.Limits = demand.FirstOf(defaults.Requests, item.DefaultRequest), demand.FirstOf(defaults.Limits, item.Default)
		}
	}
	return defaults
}

// Doubt is a sentence for an item that is Later.
func (l Limit) Doubt() string {
	return fmt.Sprintf("LimitRange %q comes later in the file, so Kueue may decide before it exists.", l.Object.Name)
}

// takesDefault reports whether an item gives some container a request.
func (s *PodSet) takesDefault(item Limit) bool {
	for _, c := range s.From.Containers() {
		for name := range item.DefaultRequest {
			if _, requested := c.Resources.Requests[name]; !requested {
				return true
			}
		}
	}
	return false
}

func disagree(a, b corev1.ResourceList) bool {
	for name, x := range a {
		if y, both := b[name]; both && !x.Equal(y) {
			return true
		}
	}
	return false
}

func (r *resolver) overhead(set *PodSet) corev1.ResourceList {
	name := set.Spec.RuntimeClassName
	if name == nil || len(set.Spec.Overhead) > 0 {
		return set.Spec.Overhead
	}
	class := rule.Lookup[nodev1.RuntimeClass](r.Pass, "", *name)
	if class == nil || !class.Readable("overhead") {
		r.lacks(r.here(set.From.SpecPath().Child("runtimeClassName")), "RuntimeClass", *name, class)
	} else if overhead := class.View.(*nodev1.RuntimeClass).Overhead; overhead != nil {
		return overhead.PodFixed
	}
	return nil
}
