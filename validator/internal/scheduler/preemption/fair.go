package preemption

import (
	"slices"

	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/quota"
)

// The strategies of fair sharing.
const (
	LessThanOrEqualToFinalShare = "LessThanOrEqualToFinalShare"
	LessThanInitialShare        = "LessThanInitialShare"
)

// FairSharing is that part of Kueue's Configuration.
type FairSharing struct {
	// Strategies is empty for both, in the order above.
	Strategies []string
	// WithinNominal is the FairSharingPreemptWithinNominal gate.
	WithinNominal bool
}

// fair takes from whoever has the largest share, as long as that is fair by the strategies.
func (s *search) fair() []Victim {
	candidates := s.candidatesIn(s.Path)
	if allowsSome(s.Policy.ReclaimWithinCohort) {
		quota.Path{s.Path.Root()}.Walk(func(p quota.Path) bool {
			if !p[0].Cohort && p[0] != s.Path[0] && s.used.Borrows(p[0], s.Contested) {
				candidates = append(candidates, s.candidatesIn(p)...)
			}
			return true
		})
	}
	slices.SortFunc(candidates, s.compare)
	// Shares are compared as they would be with the preemptor admitted.
	s.used.Add(s.Path, s.Quota)
	fits, refused := s.firstStrategy(candidates)
	if !fits && (len(s.Fair.Strategies) == 1 || !s.secondStrategy(refused)) {
		return nil
	}
	s.used.Remove(s.Path, s.Quota)
	return s.spare(true)
}

func (s *search) firstStrategy(candidates []Victim) (fits bool, refused []Victim) {
	entitled := s.Fair.WithinNominal && !s.used.Borrows(s.Path[0], s.Contested)
	byInitialShare := len(s.Fair.Strategies) > 0 && s.Fair.Strategies[0] == LessThanInitialShare
	order := s.newShareOrder(candidates)
	for queue := order.next(); queue != nil; queue = order.next() {
		if queue[0] == s.Path[0] || entitled {
			if s.takeFairly(order.pop(queue)) {
				return true, nil
			}
			continue
		}
		ours, theirs := quota.Branches(s.Path, queue)
		share := s.used.Share(ours)
		for order.has(queue[0]) {
			v := order.pop(queue)
			v.Reason = api.InCohortFairSharingReason
			if byInitialShare && share.Compare(s.used.Share(theirs)) >= 0 || !byInitialShare && share.Compare(s.shareWithout(v, theirs)) > 0 {
				refused = append(refused, v)
				continue
			}
			if s.takeFairly(v) {
				return true, nil
			}
			break
		}
	}
	return false, refused
}

// secondStrategy is LessThanInitialShare, for one workload of each queue.
func (s *search) secondStrategy(candidates []Victim) bool {
	order := s.newShareOrder(candidates)
	for queue := order.next(); queue != nil; queue = order.next() {
		ours, theirs := quota.Branches(s.Path, queue)
		if s.used.Share(ours).Compare(s.used.Share(theirs)) < 0 && s.takeFairly(order.pop(queue)) {
			return true
		}
		order.done[queue[0]] = true
	}
	return false
}

func (s *search) shareWithout(v Victim, of quota.Path) quota.Share {
	without := s.used.Fork()
	without.Remove(v.Path, v.Quota)
	return without.Share(of)
}

// takeFairly takes a victim, and reports whether the need fits then.
func (s *search) takeFairly(v Victim) bool {
	s.take(v)
	s.used.Remove(s.Path, s.Quota)
	defer s.used.Add(s.Path, s.Quota)
	return s.fits(true)
}
