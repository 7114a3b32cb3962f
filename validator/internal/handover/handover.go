// Package handover works out what Kueue writes into a job when it admits it. It reports nothing:
// the start stage asks whether Kueue can write it, and admission checks the Pods that come of it.
package handover

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/queuerules/route"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// Handover is the admission of one queued workload, with every queue empty.
type Handover struct {
	*route.Route
	// Admitted is set if the input shows that Kueue admits the workload, and with which flavors.
	// Otherwise the Writes hold only what does not depend on that.
	Admitted bool
	// Done is set if the input shows the job after Kueue has started it, so that its templates have the Writes already.
	Done bool
	// Writes has one for each pod set.
	Writes []*Write
}

type handovers []*Handover

// Of returns one for each of an input object's workloads that Kueue starts in this cluster.
func Of(p *rule.Pass) []*Handover {
	if p.Parent != nil || p.Kind == nil || p.Kind.Framework == "" {
		return nil
	}
	return rule.Once(p, func(p *rule.Pass) (all handovers) {
		for _, r := range route.Of(p) {
			if r.Queued && !Elsewhere(r) {
				all = append(all, newHandover(p, r))
			}
		}
		return all
	})
}

// Elsewhere reports whether a workload's Pods are made in another cluster, or by a controller that is not known.
func Elsewhere(r *route.Route) bool {
	return r.Workload != nil && r.Workload.ManagedElsewhere || r.Queue != nil && r.Queue.Dispatches()
}

func newHandover(p *rule.Pass, r *route.Route) *Handover {
	h := &Handover{Route: r, Done: p.Stored || p.Old != nil && p.Old.Stored}
	if r.Workload.SuspendPath != "" {
		h.Done = h.Done && !r.Workload.Suspended
	}
	assignments := r.Assignments()
	h.Admitted = len(assignments) > 0 && len(assignments) == len(r.Workload.PodSets) && !slices.ContainsFunc(assignments, func(a route.Assignment) bool {
		return slices.ContainsFunc(a.Flavors, func(f *route.Flavor) bool { return f.Spec == nil }) ||
			// Kueue can make no Workload with such a pod set.
			a.From.NamePath != "" && len(validation.IsDNS1123Label(a.Name)) > 0
	})
	order := h.order(p.Kind, assignments)
	for i := range r.Workload.PodSets {
		w := &Write{Handover: h, Set: &r.Workload.PodSets[i], Meant: &r.Workload.PodSets[order[i]]}
		if w.Pods = w.Set.Count(); h.Admitted {
			w.Pods, w.Assignment = assignments[i].Pods, assignments[order[i]]
		}
		w.fill(p.Kind)
		h.Writes = append(h.Writes, w)
	}
	return h
}

// order returns, for each pod set, the one whose assignment Kueue gives it. The scheduler lists the members of a pod set
// group side by side, and most integrations hand that list out by position: so a set that stands between them is mixed up.
func (h *Handover) order(kind *rule.Kind, assignments []route.Assignment) []int {
	order := make([]int, 0, len(h.Workload.PodSets))
	if !h.Admitted || h.Gates() || kind.Patched {
		for i := range h.Workload.PodSets {
			order = append(order, i)
		}
		return order
	}
	for _, set := range slices.Concat(h.Decision.Groups...) {
		order = append(order, slices.IndexFunc(assignments, func(a route.Assignment) bool { return a.PodSet.PodSet == set }))
	}
	return order
}

// Gates reports whether the Pods exist before admission, so that Kueue writes into each Pod and not into a template.
func (h *Handover) Gates() bool { return h.Workload.SuspendPath == "" }

// Certain reports whether Kueue certainly writes the Writes.
func (h *Handover) Certain() bool { return h.Admitted && h.Doubt == "" && h.DemandDoubt == "" }

// OfPod returns what Kueue writes for the pass's Pod, and whether the Pod's job is queued at all.
// The Write is nil if the Pod is in none of the job's pod sets.
func OfPod(p *rule.Pass) (w *Write, queued bool) {
	all := Of(p.On(p.Root()))
	for _, h := range all {
		if i := slices.IndexFunc(h.Writes, func(w *Write) bool { return p.MadeFrom(w.Set) }); i >= 0 {
			return h.Writes[i], true
		}
	}
	return nil, len(all) > 0
}

// InTemplate returns the Write that the pass's Pod is certainly created with, or nil.
func InTemplate(p *rule.Pass) *Write {
	if p.Parent == nil || !slices.ContainsFunc(Of(p.On(p.Root())), (*Handover).Certain) {
		return nil
	}
	w, _ := OfPod(p)
	if w == nil || !w.Certain() || w.Done || w.Gates() || len(w.Clashes) > 0 || len(w.Refused) > 0 {
		return nil
	}
	return w
}

// Apply gives a new Pod what Kueue has written into its template.
func Apply(p *rule.Pass, pod *corev1.Pod) {
	if w := InTemplate(p); w != nil {
		w.MergeInto(&pod.ObjectMeta, &pod.Spec)
	}
}
