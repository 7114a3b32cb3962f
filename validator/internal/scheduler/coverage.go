package scheduler

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
)

// Uncovered lists the resources that a set is refused for, as the ClusterQueue does not cover them.
// The choices are made without them, so that other mistakes show too.
func (s *Snapshot) Uncovered(set *PodSet) []corev1.ResourceName {
	return slices.DeleteFunc(set.Charged.Names(), func(name corev1.ResourceName) bool {
		_, covered := s.Queue.GroupOf[name]
		return covered || set.Charged[name].Times(set.Count) == 0 || s.IgnoreUndeclared && s.Gate(GateQuotaCheckStrategy)
	})
}

// Stranded returns the first set that lists resources but got no flavor for any, with the index of its group.
// Kueue's scheduler stops there, as if it had failed, yet calls the result a fit.
func (a *Assignment) Stranded() (group int, set *PodSet) {
	for g, sets := range a.Groups {
		for _, set := range sets {
			if len(a.Snapshot.Queue.Charged(set)) > 0 && len(a.Flavors(set)) == 0 && !set.UnknownClaims {
				return g, set
			}
		}
	}
	return -1, nil
}

// Covered reports whether no set is refused for an uncovered resource.
func (a *Assignment) Covered() bool {
	return !slices.ContainsFunc(slices.Concat(a.Groups...), func(set *PodSet) bool { return len(a.Snapshot.Uncovered(set)) > 0 })
}

// StopsShort returns a Stranded set that has others after it, and the next of those. Kueue cannot record such an admission.
func (a *Assignment) StopsShort() (stranded *PodSet, next []*PodSet) {
	if group, set := a.Stranded(); set != nil && group < len(a.Groups)-1 {
		return set, a.Groups[group+1]
	}
	return nil, nil
}

// Complete reports whether the assignment Fits, and leaves nothing out.
func (a *Assignment) Complete() bool {
	stranded, _ := a.StopsShort()
	return a.Fits() && a.Covered() && stranded == nil
}
