// Package nodefit says whether kube-scheduler would find a Node for a Pod in an empty cluster. It knows no rules or wording.
package nodefit

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	podresource "k8s.io/component-helpers/resource"
	scheduling "k8s.io/component-helpers/scheduling/corev1"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"
)

// Demand is all that a Pod asks of a Node. Pods with equal demands have equal answers.
type Demand struct {
	// NodeName is set if the Pod names its Node.
	NodeName string
	Selector map[string]string
	Affinity *corev1.NodeSelector
	// TopologyKeys are the labels that a Node must have for the Pod's spread constraints and Pod affinity.
	TopologyKeys []string
	Requests     corev1.ResourceList
	Tolerations  []corev1.Toleration
}

// DemandOf reads a Pod that has its defaults.
func DemandOf(pod *corev1.Pod) Demand {
	spec := &pod.Spec
	d := Demand{
		NodeName: spec.NodeName, Selector: spec.NodeSelector, Affinity: RequiredAffinity(spec), Tolerations: spec.Tolerations,
		Requests: podresource.PodRequests(pod, podresource.PodResourcesOptions{}),
	}
	for _, spread := range spec.TopologySpreadConstraints {
		if spread.WhenUnsatisfiable == corev1.DoNotSchedule {
			d.TopologyKeys = append(d.TopologyKeys, spread.TopologyKey)
		}
	}
	if spec.Affinity != nil && spec.Affinity.PodAffinity != nil {
		for _, term := range spec.Affinity.PodAffinity.RequiredDuringSchedulingIgnoredDuringExecution {
			d.TopologyKeys = append(d.TopologyKeys, term.TopologyKey)
		}
	}
	return d
}

// RequiredAffinity returns a Pod's required node affinity, or nil.
func RequiredAffinity(spec *corev1.PodSpec) *corev1.NodeSelector {
	if spec.Affinity == nil || spec.Affinity.NodeAffinity == nil {
		return nil
	}
	return spec.Affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution
}

// Reason is a kind of Filter.
type Reason int

// The reasons, in the order in which Nodes are sifted: first what picks a Pod's Nodes, then what keeps it off them.
const (
	Name Reason = iota + 1
	Selector
	Affinity
	TopologyKey
	Size
	Cordon
	Taint
)

// Filter is one thing that a Node must satisfy.
type Filter struct {
	Reason Reason
	// Key is the label for Selector and TopologyKey, and the resource for Size.
	Key string

	passes func(*corev1.Node) bool
}

// Shortfall is why no Node takes a Pod, told of the Nodes that come closest.
type Shortfall struct {
	// Closest are the Nodes that pass the most filters. Passed are those filters, and Failed is the next.
	Closest []*corev1.Node
	Passed  []Filter
	Failed  Filter
}

// Find returns nil if some Node takes the Pod, or if there is no Node.
func Find(d Demand, nodes []*corev1.Node) *Shortfall {
	filters := d.filters()
	var closest []*corev1.Node
	furthest := 0
	for _, node := range nodes {
		failed := slices.IndexFunc(filters, func(f Filter) bool { return !f.passes(node) })
		switch {
		case failed < 0:
			return nil
		case failed > furthest:
			furthest, closest = failed, append(closest[:0], node)
		case failed == furthest:
			closest = append(closest, node)
		}
	}
	if len(closest) == 0 {
		return nil
	}
	return &Shortfall{Closest: closest, Passed: filters[:furthest], Failed: filters[furthest]}
}

func (d Demand) filters() []Filter {
	var filters []Filter
	add := func(reason Reason, key string, passes func(*corev1.Node) bool) {
		filters = append(filters, Filter{reason, key, passes})
	}
	if d.NodeName != "" {
		add(Name, "", func(node *corev1.Node) bool { return node.Name == d.NodeName })
	}
	for _, key := range slices.Sorted(maps.Keys(d.Selector)) {
		want := d.Selector[key]
		add(Selector, key, func(node *corev1.Node) bool { has, labelled := node.Labels[key]; return labelled && has == want })
	}
	if d.Affinity != nil {
		selector := nodeaffinity.NewLazyErrorNodeSelector(d.Affinity)
		// To the scheduler, a term that does not parse matches no Node.
		add(Affinity, "", func(node *corev1.Node) bool { matches, _ := selector.Match(node); return matches })
	}
	for _, key := range d.TopologyKeys {
		add(TopologyKey, key, func(node *corev1.Node) bool { _, labelled := node.Labels[key]; return labelled })
	}
	for _, name := range d.resources() {
		request := d.Requests[name]
		add(Size, string(name), func(node *corev1.Node) bool {
			// A Node that is written by hand may say nothing of its size.
			has := node.Status.Allocatable[name]
			return len(node.Status.Allocatable) == 0 || has.Cmp(request) >= 0
		})
	}
	add(Size, string(corev1.ResourcePods), func(node *corev1.Node) bool {
		pods, given := node.Status.Allocatable[corev1.ResourcePods]
		return !given || pods.Sign() > 0
	})
	cordon := corev1.Taint{Key: corev1.TaintNodeUnschedulable, Effect: corev1.TaintEffectNoSchedule}
	if d.NodeName == "" && !scheduling.TolerationsTolerateTaint(logr.Discard(), d.Tolerations, &cordon, false) {
		add(Cordon, "", func(node *corev1.Node) bool { return !node.Spec.Unschedulable })
	}
	add(Taint, "", func(node *corev1.Node) bool { return d.Untolerated(node) < 0 })
	return filters
}

// resources lists what the Pod requests, devices first: they say most about which Nodes were meant.
func (d Demand) resources() []corev1.ResourceName {
	names := slices.DeleteFunc(slices.Collect(maps.Keys(d.Requests)), func(name corev1.ResourceName) bool {
		request := d.Requests[name]
		return request.Sign() <= 0
	})
	slices.SortFunc(names, func(a, b corev1.ResourceName) int {
		return cmp.Or(strings.Count(string(b), "/")-strings.Count(string(a), "/"), cmp.Compare(a, b))
	})
	return names
}

// Untolerated returns the index of the first of a Node's taints that keeps the Pod away, or -1.
func (d Demand) Untolerated(node *corev1.Node) int {
	return slices.IndexFunc(node.Spec.Taints, func(taint corev1.Taint) bool {
		// A Pod that names its Node skips the scheduler, and meets only the taints that evict.
		bars := taint.Effect == corev1.TaintEffectNoExecute || taint.Effect == corev1.TaintEffectNoSchedule && d.NodeName == ""
		return bars && !scheduling.TolerationsTolerateTaint(logr.Discard(), d.Tolerations, &taint, false)
	})
}
