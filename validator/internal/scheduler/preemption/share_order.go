package preemption

import (
	"slices"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/quota"
)

// shareOrder yields the ClusterQueue to take from next. It goes down from the root, each time to the child with the largest share.
type shareOrder struct {
	*search
	candidates map[*quota.Member][]Victim
	// children holds the paths of each cohort's members that have candidates at or under them.
	children map[*quota.Member][]quota.Path
	// done holds the members that have nothing more to give.
	done map[*quota.Member]bool
}

func (s *search) newShareOrder(candidates []Victim) *shareOrder {
	o := &shareOrder{s, map[*quota.Member][]Victim{}, map[*quota.Member][]quota.Path{}, map[*quota.Member]bool{}}
	listed := map[*quota.Member]bool{}
	for _, v := range candidates {
		o.candidates[v.Path[0]] = append(o.candidates[v.Path[0]], v)
		for p := v.Path; len(p) > 1 && !listed[p[0]]; p = p[1:] {
			listed[p[0]], o.children[p[1]] = true, append(o.children[p[1]], p)
		}
	}
	return o
}

func (o *shareOrder) has(queue *quota.Member) bool { return len(o.candidates[queue]) > 0 }

func (o *shareOrder) pop(queue quota.Path) Victim {
	left := o.candidates[queue[0]]
	o.candidates[queue[0]] = left[1:]
	return left[0]
}

// next returns nil once no candidate is left.
func (o *shareOrder) next() quota.Path {
	if len(o.Path) == 1 {
		if o.done[o.Path[0]] || !o.has(o.Path[0]) {
			return nil
		}
		return o.Path
	}
	for root := o.Path.Root(); !o.done[root]; {
		if queue := o.descend(root); queue != nil {
			return queue
		}
	}
	return nil
}

// descend returns nil if it only found that a cohort is done.
func (o *shareOrder) descend(cohort *quota.Member) quota.Path {
	var best quota.Path
	var largest quota.Share
	for _, child := range o.children[cohort] {
		m := child[0]
		if o.done[m] {
			continue
		}
		share := o.used.Share(child)
		// The preemptor's own way stays open: it may take from its own queue, or from a sibling.
		if !share.Borrowing && !slices.Contains(o.Path, m) || !m.Cohort && !o.has(m) {
			o.done[m] = true
			continue
		}
		if order := share.Compare(largest); best == nil || order > 0 || order == 0 && o.winsTie(m, best[0]) {
			best, largest = child, share
		}
	}
	switch {
	case best == nil:
		o.done[cohort] = true
	case best[0].Cohort:
		return o.descend(best[0])
	}
	return best
}

// winsTie prefers a cohort to a ClusterQueue, and of two queues that with the better candidate. Kueue leaves a tie of cohorts to chance.
func (o *shareOrder) winsTie(m, other *quota.Member) bool {
	if m.Cohort || other.Cohort {
		return !other.Cohort
	}
	return o.compare(o.candidates[m][0], o.candidates[other][0]) < 0
}
