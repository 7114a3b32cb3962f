package route

import "slices"

// Assignment is what one pod set gets when Kueue admits its workload.
type Assignment struct {
	*PodSet
	// Pods is how many are admitted, which partial admission may have lowered.
	Pods int64
	// Flavors has one for each resource group that the set draws on. A flavor's Object and Spec are nil if the input lacks it.
	Flavors []*Flavor
}

// Assignments returns one for each pod set, in the workload's order, as Kueue chooses with every queue empty.
// It returns nil if the workload does not fit, or if Kueue's choice could not be followed exactly.
func (r *Route) Assignments() []Assignment {
	d := r.Decision
	if d == nil || !d.Complete() || d.Inexact != 0 {
		return nil
	}
	all := make([]Assignment, len(r.Sets))
	for i, set := range r.Sets {
		all[i] = Assignment{PodSet: set, Pods: d.Count(set.PodSet)}
		for _, f := range d.Flavors(set.PodSet) {
			all[i].Flavors = append(all[i].Flavors, r.FlavorOf(f))
		}
	}
	return all
}

// MayGetNodes reports whether one of the flavors has an admission check that provisions Nodes, or one that the input lacks.
// It also holds in a queue that Dispatches.
func (a Assignment) MayGetNodes() bool {
	return slices.ContainsFunc(a.Flavors, func(f *Flavor) bool { return f.DelayedBy != "" })
}

// Dispatches reports whether the queue has a MultiKueue check, which sends its workloads to other clusters.
func (cq *ClusterQueue) Dispatches() bool { return slices.ContainsFunc(cq.Checks, (*Check).multiKueue) }
