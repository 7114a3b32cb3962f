package route

import (
	"cmp"
	"slices"

	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/memo"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/quota"
)

// cohorts knows who belongs to each of the input's cohorts.
type cohorts struct {
	members map[string]*members
	// queues holds each ClusterQueue's own quotas.
	queues map[*rule.Object]*quota.Member
	// unreadable is set if some queue or cohort cannot be read, so that any cohort may have more to lend.
	unreadable bool
	// varies holds the cohorts that have differing definitions at or under them.
	varies map[string]bool
	// built holds the cohorts that do not vary, and fixedParts the members of any cohort that do not.
	built, fixedParts memo.Map[string, *quota.Member]
	heights           memo.Map[string, int]
}

// members are those directly under a cohort. One that varies may be there under some of its definitions only.
type members struct{ fixed, varying []*rule.Definitions }

// parentOf is the cohort of a ClusterQueue or a Cohort.
func parentOf(o *rule.Object) string {
	if cq, ok := o.View.(*api.ClusterQueue); ok {
		return string(cq.Spec.CohortName)
	}
	return string(o.View.(*api.Cohort).Spec.ParentName)
}

func cohortsOf(in *rule.Input) *cohorts { return rule.Memo(in, indexCohorts) }

func indexCohorts(in *rule.Input) *cohorts {
	c := &cohorts{members: map[string]*members{}, queues: map[*rule.Object]*quota.Member{}, varies: map[string]bool{}}
	queues, written := rule.IndexOf[api.ClusterQueue](in).Definitions, rule.IndexOf[api.Cohort](in).Definitions
	for _, d := range queues {
		var member *quota.Member
		for _, o := range d.Possible() {
			if member == nil || len(d.Distinct) > 1 {
				member = quota.NewQueue(o.Name, &o.View.(*api.ClusterQueue).Spec)
			}
			if c.queues[o] = member; len(d.Distinct) > 1 {
				markUpwards(in, parentOf(o), c.varies)
			}
		}
	}
	for _, d := range written {
		if len(d.Distinct) > 1 {
			markUpwards(in, d.Distinct[0].Name, c.varies)
		}
	}
	for _, d := range queues {
		c.add(d, len(d.Distinct) > 1)
	}
	for _, d := range written {
		c.add(d, c.varies[d.Distinct[0].Name])
	}
	return c
}

// markUpwards marks a cohort, and all that are above it by any definition.
func markUpwards(in *rule.Input, name string, marked map[string]bool) {
	for pending := []string{name}; len(pending) > 0; pending = pending[1:] {
		if marked[pending[0]] {
			continue
		}
		marked[pending[0]] = true
		if d := rule.IndexOf[api.Cohort](in).Find("", pending[0]); d != nil {
			for _, o := range d.Possible() {
				pending = append(pending, parentOf(o))
			}
		}
	}
}

func (c *cohorts) add(d *rule.Definitions, varies bool) {
	added := map[string]bool{}
	for _, o := range d.Possible() {
		c.unreadable = c.unreadable || !o.Readable(rule.NamePath, specPath)
		parent := parentOf(o)
		if added[parent] {
			continue
		}
		added[parent], c.members[parent] = true, cmp.Or(c.members[parent], &members{})
		if m := c.members[parent]; varies {
			m.varying = append(m.varying, d)
		} else {
			m.fixed = append(m.fixed, d)
		}
	}
}

// height counts the levels of cohorts from one down.
func (c *cohorts) height(root string) int {
	return c.heights.Get(root, func() (height int) {
		seen := map[string]bool{root: true}
		for level := []string{root}; len(level) > 0; height++ {
			var below []string
			for _, name := range level {
				m := cmp.Or(c.members[name], &members{})
				for _, d := range slices.Concat(m.fixed, m.varying) {
					if o := d.Distinct[0]; c.queues[o] == nil && !seen[o.Name] {
						seen[o.Name], below = true, append(below, o.Name)
					}
				}
			}
			level = below
		}
		return height
	})
}
