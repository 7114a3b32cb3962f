// Package preemption chooses the workloads that Kueue evicts to make room for another.
package preemption

import (
	"cmp"
	"slices"
	"time"

	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/quota"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/usage"
)

// Preemptor is a workload that looks for room, in its ClusterQueue.
type Preemptor struct {
	usage.Identity
	Path   quota.Path
	Policy api.ClusterQueuePreemption
	// Fair is nil unless Kueue has fair sharing.
	Fair *FairSharing
	// NewerBy is how much newer a workload of equal priority must be, at least, to count as newer.
	NewerBy time.Duration
	Running *usage.Usage
	Used    *quota.Usage
}

// Need is what a preemptor must get.
type Need struct {
	Quota quota.Quantities
	// Contested lists the quotas whose holders may be preempted.
	Contested []quota.Key
	// Placeable, if set, reports whether the Pods find room on the Nodes once the victims have left.
	Placeable func([]Victim) bool
}

// Victim is a holder that is preempted. Its Reason is that of its Preempted condition, such as InClusterQueue.
type Victim struct {
	*usage.Holder
	Reason string
	Path   quota.Path
}

// Victims returns whom Kueue preempts for a need, or nil if it finds no way.
func (p *Preemptor) Victims(need Need) []Victim {
	s := &search{Preemptor: p, Need: need, used: p.Used.Fork()}
	if p.Fair != nil {
		return s.fair()
	}
	return s.classical()
}

// MayBorrow reports whether the policy lets a workload preempt although it would borrow.
func (p *Preemptor) MayBorrow() bool {
	return p.borrowsWithinCohort() || p.Fair != nil && allowsSome(p.Policy.ReclaimWithinCohort)
}

func (p *Preemptor) borrowsWithinCohort() bool {
	return p.Policy.BorrowWithinCohort != nil && p.Policy.BorrowWithinCohort.Policy == api.BorrowWithinCohortPolicyLowerPriority
}

func allowsSome(policy api.PreemptionPolicy) bool {
	return policy != "" && policy != api.PreemptionPolicyNever
}

// search takes holders away from a fork of the usage until the need fits.
type search struct {
	*Preemptor
	Need
	used    *quota.Usage
	victims []Victim
}

// candidatesIn lists the holders in one ClusterQueue that the policy allows to preempt.
func (s *search) candidatesIn(queue quota.Path) []Victim {
	policy, reason := s.Policy.ReclaimWithinCohort, api.InCohortReclamationReason
	if queue[0] == s.Path[0] {
		policy, reason = s.Policy.WithinClusterQueue, api.InClusterQueueReason
	}
	if !allowsSome(policy) {
		return nil
	}
	var candidates []Victim
	for _, h := range s.Running.Holders(queue[0].Name) {
		if !h.Protected && s.outranks(h, policy) && h.Uses(s.Contested) {
			candidates = append(candidates, Victim{h, reason, queue})
		}
	}
	return candidates
}

func (s *search) outranks(h *usage.Holder, policy api.PreemptionPolicy) bool {
	newer := policy == api.PreemptionPolicyLowerOrNewerEqualPriority && !s.Queued.IsZero() && h.Queued.Sub(s.Queued) > s.NewerBy
	return policy == api.PreemptionPolicyAny || h.Priority < s.Priority || h.Priority == s.Priority && newer
}

// compare orders candidates: those that are leaving anyway, then other queues', then the lower priority, then the later admitted.
func (s *search) compare(a, b Victim) int {
	if order := cmp.Or(trueFirst(a.Evicted, b.Evicted), trueFirst(a.Path[0] != s.Path[0], b.Path[0] != s.Path[0])); order != 0 {
		return order
	}
	return cmp.Or(cmp.Compare(a.Priority, b.Priority), usage.CompareTimes(b.Reserved, a.Reserved), cmp.Compare(a.UID, b.UID), cmp.Compare(a.Name, b.Name))
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

func (s *search) take(v Victim) {
	s.used.Remove(v.Path, v.Quota)
	s.victims = append(s.victims, v)
}

func (s *search) fits(borrowing bool) bool {
	for key, amount := range s.Quota {
		if amount > s.used.Available(s.Path, key) || !borrowing && s.used.Of(s.Path[0], key).Plus(amount) > s.Path[0].Quota(key) {
			return false
		}
	}
	return s.Placeable == nil || s.Placeable(s.victims)
}

// spare gives back each victim that is not needed after all, the latest first.
func (s *search) spare(borrowing bool) []Victim {
	for i := len(s.victims) - 2; i >= 0; i-- {
		v := s.victims[i]
		s.used.Add(v.Path, v.Quota)
		if s.victims = slices.Delete(s.victims, i, i+1); !s.fits(borrowing) {
			s.used.Remove(v.Path, v.Quota)
			s.victims = slices.Insert(s.victims, i, v)
		}
	}
	return s.victims
}
