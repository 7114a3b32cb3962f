package queueing

import (
	"slices"
	"strings"
	"sync"

	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/queueing/quota"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

var cohortCycle = &rule.Rule{
	ID: "cohort-cycle", Stage: rule.Queue, Releases: anyKueue,
	Summary:  "Cohorts are each other's ancestors, which stops every ClusterQueue under them.",
	Advice:   "Remove parentName from the cohort that should be the root.",
	Explains: []string{"cohort has a cycle", "ClusterQueue * is inactive"},
}

// deepestTree bounds the walk to a root, which each ClusterQueue and workload makes.
const deepestTree = 100

// forest knows who belongs to each cohort.
type forest struct {
	families map[string]*family
	// queues holds each ClusterQueue's own quotas.
	queues map[*rule.Object]*quota.Member
	// blurred is set if some queue or cohort cannot be read, so that any cohort may have more to lend.
	blurred bool
	// totals caches the *quota.Member of each cohort that is the same in every reading.
	totals sync.Map
}

// family is a cohort's direct members.
type family struct {
	// lent is the sum from the ClusterQueues that have one definition.
	lent *quota.Member
	// queues are the other ClusterQueues. These, and the cohorts, may be members in some readings only.
	queues, cohorts []*definitions
}

func (f *forest) plant(ix *index) {
	f.families, f.queues = map[string]*family{}, map[*rule.Object]*quota.Member{}
	for _, name := range ix.clusterQueues.names[""] {
		d := ix.clusterQueues.find("", name)
		for _, o := range d.all() {
			spec := &o.View.(*api.ClusterQueue).Spec
			f.queues[o] = quota.NewMember(spec.ResourceGroups)
			if family := f.join(o, spec.CohortName); len(d.distinct) > 1 {
				family.queues = appendOnce(family.queues, d)
			} else if o == d.distinct[0] {
				family.lent.Adopt(f.queues[o])
			}
		}
	}
	for _, name := range ix.cohorts.names[""] {
		d := ix.cohorts.find("", name)
		for _, o := range d.all() {
			family := f.join(o, o.View.(*api.Cohort).Spec.ParentName)
			family.cohorts = appendOnce(family.cohorts, d)
		}
	}
}

func (f *forest) join(o *rule.Object, cohort api.CohortReference) *family {
	f.blurred = f.blurred || !readable(o, rule.NamePath, specPath)
	if f.families[string(cohort)] == nil {
		f.families[string(cohort)] = &family{lent: quota.NewMember(nil)}
	}
	return f.families[string(cohort)]
}

// appendOnce relies on all the additions of one name coming in a row.
func appendOnce(list []*definitions, d *definitions) []*definitions {
	if len(list) > 0 && list[len(list)-1] == d {
		return list
	}
	return append(list, d)
}

// ancestors lists a cohort and those above it, and reports whether they end in a root.
func (q *inquiry) ancestors(name string) (names []string, rooted bool) {
	for name != "" {
		if start := slices.Index(names, name); start >= 0 {
			q.reportCycle(names[start:])
			return names, false
		}
		if len(names) == deepestTree {
			q.skipf(rule.NamePath, "Cohorts are followed only %d deep, so quota is not checked.", deepestTree)
			return names, false
		}
		names = append(names, name)
		o := q.pick(q.cohorts.find("", name))
		if o == nil {
			break
		}
		if !o.Readable(specPath) {
			q.unseen(q.here(rule.NamePath), q.cohorts.kind, name, o)
			return names, false
		}
		name = string(o.View.(*api.Cohort).Spec.ParentName)
	}
	return names, true
}

// reportCycle starts from the same cohort wherever the cycle was entered.
func (q *inquiry) reportCycle(cycle []string) {
	first := slices.Index(cycle, slices.Min(cycle))
	cycle = slices.Concat(cycle[first:], cycle[:first+1])
	parentPath := specPath.Child("parentName")
	f := q.refusef(cohortCycle, true, rule.Place{Object: q.pick(q.cohorts.find("", cycle[0])), Path: parentPath},
		"Cohort %q is its own ancestor (%s), so no ClusterQueue under it admits anything. Remove parentName from the cohort that should be the root.",
		cycle[0], strings.Join(cycle, " → "))
	for _, name := range cycle[1 : len(cycle)-1] {
		f.See(q.pick(q.cohorts.find("", name)), parentPath, "the parent of %q", name)
	}
}

// line returns the quotas of a ClusterQueue whose cohorts end in a root.
func (q *inquiry) line(cq *clusterQueue) quota.Line {
	line := quota.Line{q.forest.queues[cq.Object]}
	built := map[string]*quota.Member{}
	for _, name := range cq.cohorts {
		built[name] = q.total(name, built)
		line = append(line, built[name])
	}
	return line
}

// total gathers a cohort's own quota and all that its members lend.
func (q *inquiry) total(name string, built map[string]*quota.Member) *quota.Member {
	if cached, ok := q.forest.totals.Load(name); ok {
		return cached.(*quota.Member)
	}
	if member := built[name]; member != nil {
		q.varied++ // It would be in the cache if it did not vary.
		return member
	}
	varied := q.varied
	member := quota.NewMember(nil)
	if o := q.pick(q.cohorts.find("", name)); o != nil {
		member = quota.NewMember(o.View.(*api.Cohort).Spec.ResourceGroups)
	}
	if family := q.forest.families[name]; family != nil {
		member.Adopt(family.lent)
		for _, d := range family.queues {
			if o := q.pick(d); string(o.View.(*api.ClusterQueue).Spec.CohortName) == name {
				member.Adopt(q.forest.queues[o])
			}
		}
		for _, d := range family.cohorts {
			if o := q.pick(d); string(o.View.(*api.Cohort).Spec.ParentName) == name {
				member.Adopt(q.total(o.Name, built))
			}
		}
	}
	if q.varied == varied {
		q.forest.totals.Store(name, member)
	}
	return member
}
