package now

import (
	"cmp"
	"slices"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/quota"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// cohortTree shows the workload's own way to the root and, level by level, the members that borrow most.
func (a *asker) cohortTree(key quota.Key) *report.CohortTree {
	used, own := a.decision.Used, a.decision.Snapshot.Queue.Path
	shown, children := map[*quota.Member]bool{}, map[*quota.Member][]*quota.Member{}
	for _, m := range own {
		shown[m] = true
	}
	for cohorts := []*quota.Member{own.Root()}; len(cohorts) > 0; cohorts = cohorts[1:] {
		children[cohorts[0]] = slices.SortedFunc(cohorts[0].Children(), func(x, y *quota.Member) int {
			return cmp.Or(cmp.Compare(used.Borrowed(y, key), used.Borrowed(x, key)), cmp.Compare(used.Of(y, key), used.Of(x, key)), cmp.Compare(x.Name, y.Name))
		})
		for _, m := range children[cohorts[0]] {
			if len(shown) < mostMembers {
				shown[m] = true
			}
			if shown[m] && m.Cohort {
				cohorts = append(cohorts, m)
			}
		}
	}
	tree := &report.CohortTree{Flavor: key.Flavor, Resource: string(key.Resource)}
	var add func(m *quota.Member, depth int)
	add = func(m *quota.Member, depth int) {
		listed := slices.DeleteFunc(slices.Clone(children[m]), func(child *quota.Member) bool { return !shown[child] })
		member := report.CohortMember{
			Kind: "ClusterQueue", Name: m.Name, Depth: depth, Own: slices.Contains(own, m), Omitted: len(children[m]) - len(listed),
			Quota: a.Route.Amount(key, m.Quota(key)), Used: a.Route.Amount(key, used.Of(m, key)), Borrowed: a.Route.Amount(key, used.Borrowed(m, key)),
		}
		if m.Cohort {
			member.Kind = "Cohort"
		}
		tree.Members = append(tree.Members, member)
		if i := slices.IndexFunc(listed, func(child *quota.Member) bool { return slices.Contains(own, child) }); i > 0 {
			listed = slices.Concat(listed[i:i+1], listed[:i], listed[i+1:])
		}
		for _, child := range listed {
			add(child, depth+1)
		}
	}
	add(own.Root(), 0)
	return tree
}
