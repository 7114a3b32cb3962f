package route

import (
	"slices"

	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/quota"
)

// deepestTree bounds the walk to a root, which each ClusterQueue and workload makes, and the recursion down from it.
const deepestTree = 100

// ancestors lists a cohort and those above it, and reports whether they end in a root.
func (r *resolver) ancestors(name string) (names []string, rooted bool) {
	for name != "" {
		if start := slices.Index(names, name); start >= 0 {
			r.Cycle = names[start:]
			return names, false
		}
		if names = append(names, name); len(names) > deepestTree {
			break
		}
		o := rule.Lookup[api.Cohort](r.Pass, "", name)
		if o == nil {
			break
		}
		if !o.Readable(specPath) {
			r.lacks(r.here(rule.NamePath), "Cohort", name, o)
			return names, false
		}
		name = parentOf(o)
	}
	if len(names) > deepestTree || len(names) > 0 && cohortsOf(r.Input).height(names[len(names)-1]) > deepestTree {
		r.skipf(rule.NamePath, "Cohorts are followed only %d deep, so quota is not checked.", deepestTree)
		return names, false
	}
	return names, true
}

// treeBuilder makes the cohort tree for the definitions that one pass picks. It shares what is the same for every pass.
type treeBuilder struct {
	*rule.Pass
	*cohorts
	// own holds the cohorts that hold for this pass alone.
	own map[string]*quota.Member
}

// quotaPath returns the quotas of a ClusterQueue whose cohorts end in a root.
func quotaPath(p *rule.Pass, cq *ClusterQueue) quota.Path {
	b := treeBuilder{p, cohortsOf(p.Input), map[string]*quota.Member{}}
	path := quota.Path{b.queues[cq.Object]}
	for _, name := range cq.Cohorts {
		path = append(path, b.cohort(name))
	}
	return path
}

func (b treeBuilder) cohort(name string) *quota.Member {
	if !b.varies[name] {
		return b.built.Get(name, func() *quota.Member { return b.build(name) })
	}
	if b.own[name] == nil {
		b.own[name] = b.build(name)
	}
	return b.own[name]
}

func (b treeBuilder) build(name string) *quota.Member {
	var spec *api.CohortSpec
	if o := rule.Lookup[api.Cohort](b.Pass, "", name); o != nil {
		spec = &o.View.(*api.Cohort).Spec
	}
	cohort := quota.NewCohort(name, spec)
	// A cohort on a workload's way has a member, but one beside it need not.
	if members := b.members[name]; members != nil {
		cohort.AdoptChildren(b.fixedParts.Get(name, func() *quota.Member {
			part := quota.NewCohort(name, nil)
			part.Adopt(b.children(name, members.fixed)...)
			return part
		}))
		cohort.Adopt(b.children(name, members.varying)...)
	}
	return cohort
}

func (b treeBuilder) children(parent string, members []*rule.Definitions) (children []*quota.Member) {
	for _, d := range members {
		switch o := b.Pick(d); {
		case parentOf(o) != parent:
		case b.queues[o] != nil:
			children = append(children, b.queues[o])
		default:
			children = append(children, b.cohort(o.Name))
		}
	}
	return children
}
