// Package scheduler decides what Kueue's scheduler does with a workload. It knows no kinds, rules, wording or field paths.
//
// An empty cluster is a Snapshot without usage, so "could it ever be admitted?" and "is it admitted now?" are the same call.
//
// Kueue does not search. In one cycle each pod set in turn takes the first flavor that fits (flavors.go), and is then
// placed on Nodes (place.go). If a later one fails, the next cycle starts each from the flavor after its last (admit.go).
package scheduler

import (
	"cmp"
	"hash/fnv"
	"maps"
	"slices"
	"sort"

	corev1 "k8s.io/api/core/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/quota"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/usage"
)

// mostCycles bounds the scheduling cycles that are followed for one workload.
const mostCycles = 256

// Admit follows Kueue's scheduling cycles until one admits the workload, or they repeat.
func Admit(w *Workload, s *Snapshot) *Decision {
	state := newState(s)
	if ahead := state.serveAhead(w); len(ahead) > 0 {
		d := state.decide(w)
		d.Ahead = ahead
		return d
	}
	d := state.decide(w)
	switch {
	case d.Fits():
		d.Ahead = state.outbidders(w, d)
	case s.Usage == nil && d.Inexact == 0:
		d.Alternative, d.Inexact = state.alternative(w, d)
	}
	return d
}

// state is a snapshot with the workloads that were admitted since.
type state struct {
	*Snapshot
	used   *quota.Usage
	placed Domains
	served []*usage.Holder
	// work counts the domains that placements have gone through.
	work int
}

func newState(s *Snapshot) *state {
	return &state{Snapshot: s, used: s.Usage.Quota(s.Queue.Path.Root())}
}

// assigner decides for one workload.
type assigner struct {
	*state
	workload *Workload
	groups   [][]*PodSet
	mayFit   bool
	inexact  Inexact
}

func (s *state) decide(w *Workload) *Decision {
	a := &assigner{state: s, workload: w, groups: groupsOf(w.PodSets)}
	switch {
	case slices.ContainsFunc(w.PodSets, func(set *PodSet) bool { return set.UnknownClaims }):
		a.inexact = UnknownClaims
	case s.AdmitsConcurrently():
		a.inexact = ConcurrentAdmission
	}
	assignment, cycles := a.run()
	return &Decision{Assignment: assignment, Cycles: cycles, MayFit: a.mayFit, Inexact: a.inexact, Served: s.served, Used: s.used}
}

// AdmitsConcurrently reports whether Kueue tries each of the queue's flavors by itself, which Admit does not follow.
func (s *Snapshot) AdmitsConcurrently() bool {
	return s.Queue.Spec.ConcurrentAdmissionPolicy != nil && s.Gate(GateConcurrentAdmission)
}

func (a *assigner) run() (outcome *Assignment, cycles int) {
	var spare int64
	for _, set := range a.workload.PodSets {
		spare = max(spare, set.Count-set.MinCount)
	}
	var first *Assignment
	var starts []map[Slot]int
	for start := map[Slot]int{}; !slices.ContainsFunc(starts, func(seen map[Slot]int) bool { return maps.Equal(seen, start) }); {
		if starts = append(starts, start); len(starts) > mostCycles {
			a.inexact = TooManyCycles
			break
		}
		tried := a.nominate(start, spare)
		if tried.Fits() {
			return tried, len(starts)
		}
		first, start = cmp.Or(first, tried), a.resumption(tried)
	}
	if spare > 0 && !first.skipped {
		first = a.cycle(nil, spare)
	}
	return first, len(starts)
}

// nominate returns the assignment that Kueue settles on in one cycle, with up to spare fewer Pods, or else the full one.
func (a *assigner) nominate(start map[Slot]int, spare int64) *Assignment {
	full := a.cycle(start, 0)
	if full.nominated() {
		return full
	}
	// Fewer Pods may take another flavor and fail there, so the answer depends on which counts the search tries. These are Kueue's.
	if cut := int64(sort.Search(int(spare)+1, func(i int) bool { return i > 0 && a.cycle(start, int64(i)).nominated() })); cut <= spare {
		return a.cycle(start, cut)
	}
	return full
}

// cycle gives each pod set flavors, from the given ones on, and then finds room for it.
func (a *assigner) cycle(start map[Slot]int, cut int64) *Assignment {
	at := &Assignment{Snapshot: a.Snapshot, Groups: a.groups, cut: cut}
	if a.assignFlavors(at, start); at.Unmet == nil {
		a.makeRoom(at)
	}
	return at
}

// resumption returns the flavor that each choice starts from after a failed cycle.
func (a *assigner) resumption(failed *Assignment) map[Slot]int {
	next := map[Slot]int{}
	if failed.skipped && !a.Gate(GatePreserveScanProgress) {
		return next
	}
	for _, c := range failed.Choices {
		if c.resume > 0 && (failed.Unmet == nil || c.PodSetGroup < failed.Unmet.PodSetGroup) && a.remembers(failed, c) {
			next[c.Slot] = c.resume
		}
	}
	return next
}

// remembers reports whether Kueue finds its place in a choice again. It looks the place up under the group's
// first pod set and whichever resource it meets first, which that set may not request.
func (a *assigner) remembers(at *Assignment, c *Choice) bool {
	own, names := a.Queue.Charged(c.Sets[0]), c.Demand.Names()
	lacks := func(name corev1.ResourceName) bool { _, ok := own[name]; return !ok }
	switch {
	case len(own) == 0 || !at.Serves(c, c.Sets[0]) || !slices.ContainsFunc(names, lacks):
		return at.Serves(c, c.Sets[0])
	case !a.BeforeV19 && a.Gate(GateVectorizedRequests):
		return !lacks(slices.MinFunc(names, func(x, y corev1.ResourceName) int { return cmp.Compare(rank(x), rank(y)) }))
	}
	a.inexact = RandomRetryOrder
	return true
}

// rank is a resource's place in the order in which Kueue goes through requests.
func rank(name corev1.ResourceName) uint64 {
	hash := fnv.New64a()
	hash.Write([]byte(name))
	return hash.Sum64()
}
