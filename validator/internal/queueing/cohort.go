package queueing

import (
	"slices"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

var cohortCycle = &rule.Rule{
	ID: "cohort-cycle", Stage: rule.Queue, Releases: anyKueue,
	Summary:  "Cohorts are each other's ancestors, which stops every ClusterQueue under them.",
	Advice:   "Remove parentName from the cohort that should be the root.",
	Explains: []string{"cohort has a cycle", "ClusterQueue * is inactive"},
}

// deepestTree bounds the walk to a root, which each ClusterQueue and workload makes, and the recursion down from it.
const deepestTree = 100

// ancestors lists a cohort and those above it, and reports whether they end in a root.
func (q *inquiry) ancestors(name string) (names []string, rooted bool) {
	for name != "" {
		if start := slices.Index(names, name); start >= 0 {
			q.reportCycle(names[start:])
			return names, false
		}
		if names = append(names, name); len(names) > deepestTree {
			break
		}
		o := q.Pick(q.cohorts.Find("", name))
		if o == nil {
			break
		}
		if !o.Readable(specPath) {
			q.unseen(q.here(rule.NamePath), q.cohorts.Kind, name, o)
			return names, false
		}
		name = parentOf(o)
	}
	if len(names) > deepestTree || len(names) > 0 && q.forest.height(names[len(names)-1]) > deepestTree {
		q.Skipf(rule.NamePath, "Cohorts are followed only %d deep, so quota is not checked.", deepestTree)
		return names, false
	}
	return names, true
}

// reportCycle starts from the same cohort wherever the cycle was entered.
func (q *inquiry) reportCycle(cycle []string) {
	first := slices.Index(cycle, slices.Min(cycle))
	cycle = slices.Concat(cycle[first:], cycle[:first+1])
	parentPath := specPath.Child("parentName")
	f := q.refusef(cohortCycle, true, rule.Place{Object: q.Pick(q.cohorts.Find("", cycle[0])), Path: parentPath},
		"Cohort %q is its own ancestor (%s), so no ClusterQueue under it admits anything. Remove parentName from the cohort that should be the root.",
		cycle[0], strings.Join(cycle, " → "))
	for _, name := range cycle[1 : len(cycle)-1] {
		f.See(q.Pick(q.cohorts.Find("", name)), parentPath, "the parent of %q", name)
	}
}
