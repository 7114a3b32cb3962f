package preemption

import (
	"cmp"
	"slices"

	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/quota"
)

// claim is the ground on which a candidate may be preempted. Kueue tries them in this order.
type claim int

const (
	// byHierarchy is for a candidate outside a subtree that has the quota for the preemptor.
	byHierarchy claim = iota
	byPriority
	inQueue
)

type candidate struct {
	Victim
	claim claim
	// branch is its path up to the cohort that it shares with the preemptor, and without that.
	branch quota.Path
}

// classical takes candidates in order until the need fits.
func (s *search) classical() []Victim {
	candidates := s.classicalCandidates()
	has := func(c claim) bool {
		return slices.ContainsFunc(candidates, func(other candidate) bool { return other.claim == c })
	}
	queue := s.Path[0]
	full := slices.ContainsFunc(s.Contested, func(key quota.Key) bool { return s.used.Of(queue, key) >= queue.Quota(key) })
	rounds := []bool{true, false} // Whether the preemptor may end up borrowing.
	switch {
	case !has(byHierarchy) && !has(byPriority), !s.borrowsWithinCohort() && full:
		rounds = []bool{true}
	case !s.borrowsWithinCohort() && !has(byHierarchy):
		rounds = []bool{false, true}
	}
	for _, borrowing := range rounds {
		s.used, s.victims = s.Used.Fork(), nil
		for _, c := range candidates {
			if borrowing && c.claim == byPriority && c.Reason != api.InCohortReclaimWhileBorrowingReason ||
				slices.ContainsFunc(c.branch, func(m *quota.Member) bool { return !s.used.Borrows(m, s.Contested) }) {
				continue
			}
			if s.take(c.Victim); s.fits(borrowing) {
				return s.spare(borrowing)
			}
		}
	}
	return nil
}

func (s *search) classicalCandidates() []candidate {
	var candidates []candidate
	for _, v := range s.candidatesIn(s.Path) {
		candidates = append(candidates, candidate{Victim: v, claim: inQueue})
	}
	covering := s.used.Covering(s.Path, s.Quota)
	for up := 1; up < len(s.Path) && allowsSome(s.Policy.ReclaimWithinCohort); up++ {
		shared := s.Path[up:]
		shared.Walk(func(p quota.Path) bool {
			if len(p) > len(shared) && (p[0] == s.Path[up-1] || !s.used.Borrows(p[0], s.Contested)) {
				return false
			}
			if p[0].Cohort {
				return true
			}
			for _, v := range s.candidatesIn(p) {
				c := candidate{v, byHierarchy, p[:len(p)-len(shared)]}
				if covering >= up {
					if c.claim = byPriority; s.yieldsToBorrower(v) {
						c.Reason = api.InCohortReclaimWhileBorrowingReason
					}
				}
				candidates = append(candidates, c)
			}
			return false
		})
	}
	slices.SortFunc(candidates, func(a, b candidate) int {
		return cmp.Or(trueFirst(a.Evicted, b.Evicted), cmp.Compare(a.claim, b.claim), s.compare(a.Victim, b.Victim))
	})
	return candidates
}

// yieldsToBorrower reports whether borrowWithinCohort covers a candidate.
func (s *search) yieldsToBorrower(v Victim) bool {
	if !s.borrowsWithinCohort() || v.Priority >= s.Priority {
		return false
	}
	threshold := s.Policy.BorrowWithinCohort.MaxPriorityThreshold
	return threshold == nil || v.Priority <= int64(*threshold)
}
