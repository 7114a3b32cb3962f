package quota

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"
)

// Key names one quota: a resource in a flavor.
type Key struct {
	Flavor   string
	Resource corev1.ResourceName
}

// Quantities holds an amount for each of some quotas.
type Quantities map[Key]Amount

// Keys returns the quotas in order.
func (q Quantities) Keys() []Key {
	return slices.SortedFunc(maps.Keys(q), func(a, b Key) int {
		return cmp.Or(cmp.Compare(a.Flavor, b.Flavor), cmp.Compare(a.Resource, b.Resource))
	})
}

// Terms are one quota's figures. A limit that is not set is Unlimited.
type Terms struct {
	Nominal, BorrowingLimit, LendingLimit Amount
}

// Member is a ClusterQueue or a cohort, with all that is under it. It does not know its
// parent, so that trees which differ in one place can share the rest.
type Member struct {
	Name string
	// Cohort is false for a ClusterQueue.
	Cohort bool

	weight float64
	own    map[Key]Terms
	// subtree is its own nominal quota and what its children lend.
	subtree  Quantities
	children [][]*Member
	height   int
}

// NewQueue returns a ClusterQueue as a member.
func NewQueue(name string, spec *api.ClusterQueueSpec) *Member {
	return newMember(name, spec.ResourceGroups, spec.FairSharing)
}

// NewCohort returns a cohort with nothing under it yet. The spec is nil for a cohort that has no object.
func NewCohort(name string, spec *api.CohortSpec) *Member {
	spec = cmp.Or(spec, &api.CohortSpec{})
	m := newMember(name, spec.ResourceGroups, spec.FairSharing)
	m.Cohort = true
	return m
}

func newMember(name string, groups []api.ResourceGroup, sharing *api.FairSharing) *Member {
	m := &Member{Name: name, weight: 1, own: map[Key]Terms{}, subtree: Quantities{}}
	if sharing != nil && sharing.Weight != nil {
		weight := sharing.Weight.DeepCopy() // AsFloat64Slow changes its receiver.
		m.weight = weight.AsFloat64Slow()
	}
	for _, group := range groups {
		for _, flavor := range group.Flavors {
			for _, q := range flavor.Resources {
				if q.NominalQuota.Sign() < 0 {
					continue // Kueue refuses it, so it states nothing.
				}
				key := Key{string(flavor.Name), q.Name}
				m.own[key] = Terms{AmountOf(q.Name, q.NominalQuota), limit(q.Name, q.BorrowingLimit), limit(q.Name, q.LendingLimit)}
				m.subtree[key] = m.own[key].Nominal
			}
		}
	}
	return m
}

func limit(name corev1.ResourceName, q *resource.Quantity) Amount {
	if q == nil {
		return Unlimited
	}
	return AmountOf(name, *q)
}

// Adopt puts finished members under a cohort.
func (m *Member) Adopt(children ...*Member) {
	m.children = append(m.children, children)
	for _, child := range children {
		m.height = max(m.height, child.height+1)
		for key := range child.subtree {
			m.subtree[key] = m.subtree[key].Plus(child.Lendable(key))
		}
	}
}

// AdoptChildren takes all the children of a cohort that has no quota of its own, at a cost that does not grow with their number.
func (m *Member) AdoptChildren(of *Member) {
	m.children, m.height = append(m.children, of.children...), max(m.height, of.height)
	for key, amount := range of.subtree {
		m.subtree[key] = m.subtree[key].Plus(amount)
	}
}

// Children yields the members directly under a cohort.
func (m *Member) Children() iter.Seq[*Member] {
	return func(yield func(*Member) bool) {
		for _, batch := range m.children {
			for _, child := range batch {
				if !yield(child) {
					return
				}
			}
		}
	}
}

// Terms returns the member's own figures for a quota, and whether it states any.
func (m *Member) Terms(key Key) (Terms, bool) {
	if terms, stated := m.own[key]; stated {
		return terms, true
	}
	return Terms{BorrowingLimit: Unlimited, LendingLimit: Unlimited}, false
}

// Quota is the member's own nominal quota and what its children lend.
func (m *Member) Quota(key Key) Amount { return m.subtree[key] }

// Lendable is the part of Quota that the member offers its parent.
func (m *Member) Lendable(key Key) Amount {
	terms, _ := m.Terms(key)
	return min(m.subtree[key], terms.LendingLimit)
}

// kept is the part of Quota that a lendingLimit holds back.
func (m *Member) kept(key Key) Amount { return m.subtree[key] - m.Lendable(key) }
