package queueing

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	nodev1 "k8s.io/api/node/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	podresource "k8s.io/component-helpers/resource"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/queueing/quota"
)

// replaceInput is the strategy of a transformation that does not retain its input.
const replaceInput = "Replace"

// measure works out what one Pod of each set requests, and what Kueue charges for it.
func (q *inquiry) measure(w *queued) {
	limits := q.limitRange()
	for _, set := range w.sets {
		requests := set.podRequests(limits.defaults, q.overhead(set))
		set.requests = quota.AmountsOf(requests)
		set.charged = quota.AmountsOf(q.charge(requests))
		q.checkLimitRange(set, limits)
		if w.job == nil {
			q.checkOwnLimits(set)
		}
		q.checkClaims(set)
	}
}

// podRequests fills in the set's parts and adds them up.
func (s *podSet) podRequests(defaults corev1.ResourceRequirements, overhead corev1.ResourceList) corev1.ResourceList {
	pod := s.fillParts(defaults)
	s.overhead, pod.Spec.Overhead = overhead, overhead
	return podresource.PodRequests(pod, podresource.PodResourcesOptions{})
}

// firstOf takes each resource from the first list that has it.
func firstOf(lists ...corev1.ResourceList) corev1.ResourceList {
	merged := corev1.ResourceList{}
	for _, list := range slices.Backward(lists) {
		maps.Copy(merged, list)
	}
	return merged
}

func (q *inquiry) overhead(set *podSet) corev1.ResourceList {
	if set.spec.RuntimeClassName == nil || len(set.spec.Overhead) > 0 {
		return set.spec.Overhead
	}
	class := q.Pick(q.runtimeClasses.Find("", *set.spec.RuntimeClassName))
	if class == nil || !class.Readable("overhead") {
		q.unseen(q.here(set.specPath.Child("runtimeClassName")), q.runtimeClasses.Kind, *set.spec.RuntimeClassName, class)
	} else if overhead := class.View.(*nodev1.RuntimeClass).Overhead; overhead != nil {
		return overhead.PodFixed
	}
	return nil
}

// charge applies the Configuration's exclusions, and then its transformations.
func (q *inquiry) charge(requests corev1.ResourceList) corev1.ResourceList {
	settings := &q.config.Resources
	kept := maps.Clone(requests)
	maps.DeleteFunc(kept, func(name corev1.ResourceName, _ resource.Quantity) bool {
		return slices.ContainsFunc(settings.ExcludeResourcePrefixes, func(prefix string) bool { return strings.HasPrefix(string(name), prefix) })
	})
	if len(settings.Transformations) == 0 {
		return kept
	}
	charged, generated := maps.Clone(kept), corev1.ResourceList{}
	for _, t := range settings.Transformations {
		input, requested := kept[t.Input]
		if !requested {
			continue
		}
		if factor, ok := kept[t.MultiplyBy]; ok {
			input = product(input, factor)
		}
		for name, factor := range t.Outputs {
			addTo(generated, name, product(input, factor))
		}
		if t.Strategy == replaceInput {
			delete(charged, t.Input)
		} else if !q.Input.Cluster.In(sinceV19) {
			charged[t.Input] = input
		}
	}
	for name, amount := range generated {
		if _, both := charged[name]; both && !q.Input.Cluster.In(sinceV19) {
			q.doubt = fmt.Sprintf("A transformation yields %s, which is also requested: before v0.19, Kueue may count either or both.", name)
		}
		if amount.Sign() < 0 {
			amount = resource.Quantity{}
		}
		addTo(charged, name, amount)
	}
	return charged
}

func addTo(list corev1.ResourceList, name corev1.ResourceName, amount resource.Quantity) {
	sum := list[name].DeepCopy()
	sum.Add(amount)
	list[name] = sum
}

func product(a, b resource.Quantity) resource.Quantity {
	a, b = a.DeepCopy(), b.DeepCopy()
	exact := a.AsDec()
	return *resource.NewDecimalQuantity(*exact.Mul(exact, b.AsDec()), a.Format)
}
