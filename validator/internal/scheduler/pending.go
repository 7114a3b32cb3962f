package scheduler

import (
	"cmp"
	"slices"
	"sync"

	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/quota"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/topology"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/usage"
)

// mostServedAhead bounds how many workloads at the head of a queue are admitted before the one that is asked about.
const mostServedAhead = 16

// Waiting is a pending workload, with the snapshot of its own ClusterQueue.
type Waiting struct {
	*Workload
	Snapshot *Snapshot

	alone func() *Decision
}

// Pending holds the waiting workloads that can hold others up: those in StrictFIFO queues, whose heads are tried in
// every cycle. A BestEffortFIFO queue sets aside what does not fit.
type Pending struct {
	byQueue map[string][]*Waiting
	heads   []*Waiting
	// places holds each workload's index in its queue, by namespace and name.
	places map[[2]string]int
}

// Alone is the decision for a workload of a StrictFIFO queue, were it at the head.
func (w *Waiting) Alone() *Decision { return w.alone() }

// Len is how many wait in a StrictFIFO queue.
func (p *Pending) Len(queue string) int { return len(p.byQueue[queue]) }

// NewPending puts the waiting workloads in order.
func NewPending(waiting []*Waiting) *Pending {
	p := &Pending{byQueue: map[string][]*Waiting{}, places: map[[2]string]int{}}
	for _, w := range slices.SortedStableFunc(slices.Values(waiting), func(a, b *Waiting) int { return a.Compare(b.Identity) }) {
		if queue := w.Snapshot.Queue; queue.Spec.QueueingStrategy == api.StrictFIFO {
			w.alone = sync.OnceValue(func() *Decision { return newState(w.Snapshot).decide(w.Workload) })
			p.places[[2]string{w.Namespace, w.Name}] = len(p.byQueue[queue.Name()])
			if p.byQueue[queue.Name()] = append(p.byQueue[queue.Name()], w); len(p.byQueue[queue.Name()]) == 1 {
				p.heads = append(p.heads, w)
			}
		}
	}
	return p
}

// serveAhead admits the workloads that are ahead in a StrictFIFO queue, until one does not fit. It returns those that are left.
func (s *state) serveAhead(w *Workload) []*Waiting {
	if s.Pending == nil {
		return nil
	}
	queue := s.Pending.byQueue[s.Queue.Name()]
	place, _ := slices.BinarySearchFunc(queue, w.Identity, func(other *Waiting, id usage.Identity) int { return other.Compare(id) })
	ahead := queue[:place]
	// The workload may be asked about with another priority than it waits with.
	if own, waits := s.Pending.places[[2]string{w.Namespace, w.Name}]; waits && own < place && ahead[own].Name == w.Name {
		ahead = slices.Concat(ahead[:own], ahead[own+1:])
	}
	for i, other := range ahead {
		var d *Decision
		if i == 0 {
			d = other.alone()
		} else {
			d = s.decide(other.Workload)
		}
		if i == mostServedAhead || !d.Complete() || len(d.Victims) > 0 {
			return ahead[i:]
		}
		s.commit(d.Assignment, 1)
		s.served = append(s.served, &usage.Holder{Identity: other.Identity, ClusterQueue: s.Queue.Name(), Quota: d.Quota()})
	}
	return nil
}

// commit admits an assignment some times over. One that is placed on Nodes can be admitted only once.
func (s *state) commit(at *Assignment, times int64) {
	if s.placed == nil {
		s.used, s.placed = s.used.Fork(), Domains{}
	}
	need := at.Quota()
	for key, amount := range need {
		need[key] = amount.Times(times)
	}
	s.used.Add(s.Queue.Path, need)
	for owner, domains := range at.Domains {
		if s.placed[owner] == nil {
			s.placed[owner] = topology.Usage{}
		}
		s.placed[owner].Merge(domains)
	}
}

// outbidders returns the heads of other queues for which Kueue keeps back quota that the workload needs. It does so
// for a head that waits for quota which it cannot be sure to reclaim, against all that come after it in a cycle.
func (s *state) outbidders(w *Workload, d *Decision) []*Waiting {
	if s.Pending == nil || len(s.Pending.heads) == 0 {
		return nil
	}
	var ahead []*Waiting
	used, need := s.used.Fork(), d.Quota()
	for _, head := range s.Pending.heads {
		queue := head.Snapshot.Queue
		if queue.Path[0] == s.Queue.Path[0] || queue.Path.Root() != s.Queue.Path.Root() ||
			queue.Spec.Preemption != nil && queue.Spec.Preemption.ReclaimWithinCohort == api.PreemptionPolicyAny {
			continue
		}
		theirs := head.alone()
		if !theirs.Blocked || !s.comesFirst(head.Workload, theirs, w, d) {
			continue
		}
		kept := keptFor(theirs.Assignment, used)
		used.Add(queue.Path, kept)
		if slices.ContainsFunc(kept.Keys(), func(key quota.Key) bool { return kept[key] > 0 && need[key] > 0 }) {
			ahead = append(ahead, head)
		}
	}
	if len(ahead) == 0 || s.available(Without(used, d.Victims), need) {
		return nil
	}
	return ahead
}

// keptFor is the quota that is kept for a blocked head: up to its queue's nominal quota or, if it borrows, up to its limit.
func keptFor(at *Assignment, used *quota.Usage) quota.Quantities {
	kept, path := at.Quota(), at.Snapshot.Queue.Path
	for key, amount := range kept {
		most := path[0].Quota(key)
		if at.Borrowing() > 0 {
			most = path.Ceiling(key)
		}
		kept[key] = min(amount, most.Minus(used.Of(path[0], key)))
	}
	return kept
}

// comesFirst reports whether a cycle takes the head of one queue before that of another.
func (s *state) comesFirst(x *Workload, dx *Decision, y *Workload, dy *Decision) bool {
	order := cmp.Compare(dx.Borrowing(), dy.Borrowing())
	if s.FairSharing {
		order = s.compareShares(dx.Assignment, dy.Assignment)
	}
	if s.Gate(GatePrioritySorting) {
		order = cmp.Or(order, cmp.Compare(y.Priority, x.Priority))
	}
	return cmp.Or(order, usage.CompareTimes(x.Queued, y.Queued)) < 0
}

// compareShares orders two assignments by the share that each would give its side of their common cohort.
func (s *state) compareShares(x, y *Assignment) int {
	side := func(at *Assignment, branch quota.Path) (share quota.Share, borrows int) {
		used, need := s.used.Fork(), at.Quota()
		used.Add(at.Snapshot.Queue.Path, need)
		if s.Gate(GateNonBorrowingFirst) && used.Borrows(branch[0], slices.DeleteFunc(need.Keys(), func(key quota.Key) bool { return need[key] == 0 })) {
			borrows = 1
		}
		return used.Share(branch), borrows
	}
	xBranch, yBranch := quota.Branches(x.Snapshot.Queue.Path, y.Snapshot.Queue.Path)
	xShare, xBorrows := side(x, xBranch)
	yShare, yBorrows := side(y, yBranch)
	return cmp.Or(cmp.Compare(xBorrows, yBorrows), xShare.Compare(yShare))
}
