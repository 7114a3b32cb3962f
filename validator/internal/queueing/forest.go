package queueing

import (
	"cmp"
	"slices"

	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/queueing/quota"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// forest knows who belongs to each cohort, and what they lend.
type forest struct {
	families map[string]*family
	// queues holds each ClusterQueue's own quotas.
	queues map[*rule.Object]*quota.Member
	// blurred is set if some queue or cohort cannot be read, so that any cohort may have more to lend.
	blurred bool
	// varies holds the cohorts that have differing definitions at or under them.
	varies map[string]bool
	// totals holds the cohorts that do not vary, and steady what any cohort is lent by the members that do not.
	totals, steady cache[string, *quota.Member]
	heights        cache[string, int]
}

// family is a cohort's direct members. Those that vary may be members in some readings only.
type family struct {
	steady, varying []*rule.Definitions
}

// parentOf is the cohort of a ClusterQueue or a Cohort.
func parentOf(o *rule.Object) string {
	if cq, ok := o.View.(*api.ClusterQueue); ok {
		return string(cq.Spec.CohortName)
	}
	return string(o.View.(*api.Cohort).Spec.ParentName)
}

func (f *forest) plant(ix *index) {
	f.families, f.queues, f.varies = map[string]*family{}, map[*rule.Object]*quota.Member{}, map[string]bool{}
	for _, d := range ix.clusterQueues.Definitions {
		for _, o := range d.Possible() {
			f.queues[o] = quota.NewMember(o.View.(*api.ClusterQueue).Spec.ResourceGroups)
			if len(d.Distinct) > 1 {
				ix.markUpwards(parentOf(o), f.varies)
			}
		}
	}
	for _, d := range ix.cohorts.Definitions {
		if len(d.Distinct) > 1 {
			ix.markUpwards(d.Distinct[0].Name, f.varies)
		}
	}
	for _, d := range ix.clusterQueues.Definitions {
		f.join(d, len(d.Distinct) > 1)
	}
	for _, d := range ix.cohorts.Definitions {
		f.join(d, f.varies[d.Distinct[0].Name])
	}
}

// markUpwards marks a cohort, and all that are above it in any reading.
func (ix *index) markUpwards(name string, marked map[string]bool) {
	for pending := []string{name}; len(pending) > 0; pending = pending[1:] {
		if marked[pending[0]] {
			continue
		}
		marked[pending[0]] = true
		if d := ix.cohorts.Find("", pending[0]); d != nil {
			for _, o := range d.Possible() {
				pending = append(pending, parentOf(o))
			}
		}
	}
}

func (f *forest) join(d *rule.Definitions, varies bool) {
	joined := map[string]bool{}
	for _, o := range d.Possible() {
		f.blurred = f.blurred || !o.Readable(rule.NamePath, specPath)
		parent := parentOf(o)
		if joined[parent] {
			continue
		}
		joined[parent] = true
		if f.families[parent] == nil {
			f.families[parent] = &family{}
		}
		if members := f.families[parent]; varies {
			members.varying = append(members.varying, d)
		} else {
			members.steady = append(members.steady, d)
		}
	}
}

// height counts the levels of cohorts from one down.
func (f *forest) height(root string) int {
	return f.heights.get(root, func() (height int) {
		seen := map[string]bool{root: true}
		for level := []string{root}; len(level) > 0; height++ {
			var below []string
			for _, name := range level {
				members := cmp.Or(f.families[name], &family{})
				for _, d := range slices.Concat(members.steady, members.varying) {
					if o := d.Distinct[0]; f.queues[o] == nil && !seen[o.Name] {
						seen[o.Name], below = true, append(below, o.Name)
					}
				}
			}
			level = below
		}
		return height
	})
}

// line returns the quotas of a ClusterQueue whose cohorts end in a root.
func (q *inquiry) line(cq *clusterQueue) quota.Line {
	line := quota.Line{q.forest.queues[cq.Object]}
	built := map[string]*quota.Member{}
	for _, name := range cq.cohorts {
		line = append(line, q.total(name, built))
	}
	return line
}

// total is a cohort's own quota and all that its members lend. The totals that hold only for this reading go in built.
func (q *inquiry) total(name string, built map[string]*quota.Member) *quota.Member {
	if !q.forest.varies[name] {
		return q.forest.totals.get(name, func() *quota.Member { return q.gather(name, built) })
	}
	if built[name] == nil {
		built[name] = q.gather(name, built)
	}
	return built[name]
}

func (q *inquiry) gather(name string, built map[string]*quota.Member) *quota.Member {
	adopt := func(cohort *quota.Member, members []*rule.Definitions) *quota.Member {
		for _, d := range members {
			switch o := q.Pick(d); {
			case parentOf(o) != name:
			case q.forest.queues[o] != nil:
				cohort.Adopt(q.forest.queues[o])
			default:
				cohort.Adopt(q.total(o.Name, built))
			}
		}
		return cohort
	}
	cohort := quota.NewMember(nil)
	if o := q.Pick(q.cohorts.Find("", name)); o != nil {
		cohort = quota.NewMember(o.View.(*api.Cohort).Spec.ResourceGroups)
	}
	// A cohort on a workload's way has a member, but one beside it need not.
	if members := q.forest.families[name]; members != nil {
		cohort.Adopt(q.forest.steady.get(name, func() *quota.Member { return adopt(quota.NewMember(nil), members.steady) }))
		adopt(cohort, members.varying)
	}
	return cohort
}
