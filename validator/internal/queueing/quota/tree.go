package quota

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	kueueapi "sigs.k8s.io/kueue/apis/kueue/v1beta2"
)

// Key names one quota: a resource in a flavor.
type Key struct {
	Flavor   string
	Resource corev1.ResourceName
}

// Terms are one quota's figures. A limit that is not set is Unlimited.
type Terms struct {
	Nominal, BorrowingLimit, LendingLimit Amount
}

// Member is a ClusterQueue or a cohort, with all that is under it.
type Member struct {
	own      map[Key]Terms
	gathered map[Key]Amount
}

// NewMember returns a member with its own quotas and nothing under it.
func NewMember(groups []kueueapi.ResourceGroup) *Member {
	m := &Member{own: map[Key]Terms{}, gathered: map[Key]Amount{}}
	for _, group := range groups {
		for _, flavor := range group.Flavors {
			for _, q := range flavor.Resources {
				if q.NominalQuota.Sign() < 0 {
					continue // Kueue refuses it, so it states nothing.
				}
				key := Key{string(flavor.Name), q.Name}
				m.own[key] = Terms{AmountOf(q.Name, q.NominalQuota), limit(q.Name, q.BorrowingLimit), limit(q.Name, q.LendingLimit)}
				m.gathered[key] = m.own[key].Nominal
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

// Adopt adds what a finished child lends.
func (m *Member) Adopt(child *Member) {
	for key := range child.gathered {
		m.gathered[key] = m.gathered[key].Plus(child.lends(key))
	}
}

// Terms returns the member's own figures for a quota, and whether it states any.
func (m *Member) Terms(key Key) (Terms, bool) {
	if terms, stated := m.own[key]; stated {
		return terms, true
	}
	return Terms{BorrowingLimit: Unlimited, LendingLimit: Unlimited}, false
}

func (m *Member) lends(key Key) Amount {
	terms, _ := m.Terms(key)
	return min(m.gathered[key], terms.LendingLimit)
}

// Line is a ClusterQueue, then its cohorts up to the root.
type Line []*Member

// Capacity is the most that the ClusterQueue can use while nothing else runs.
func (l Line) Capacity(key Key) Amount {
	capacity := l[len(l)-1].gathered[key]
	for i := len(l) - 2; i >= 0; i-- {
		terms, _ := l[i].Terms(key)
		// The parent's capacity includes what this member lent it.
		capacity = l[i].gathered[key].Plus(min(terms.BorrowingLimit, capacity.Minus(l[i].lends(key))))
	}
	return capacity
}

// Limited returns the index of the lowest member that could borrow more but for its borrowingLimit, or -1.
func (l Line) Limited(key Key) int {
	for i, m := range l[:len(l)-1] {
		if terms, _ := m.Terms(key); terms.BorrowingLimit < l[i+1:].Capacity(key).Minus(m.lends(key)) {
			return i
		}
	}
	return -1
}

// Ceiling is the most that Capacity could be, whatever other members the cohorts had.
func (l Line) Ceiling(key Key) Amount {
	terms, _ := l[0].Terms(key)
	if len(l) == 1 {
		return terms.Nominal
	}
	return terms.Nominal.Plus(terms.BorrowingLimit)
}

// Reach is how many cohorts up the ClusterQueue must go for an amount: 0 if it need not borrow.
func (l Line) Reach(key Key, amount Amount) int {
	for i, m := range l {
		if amount <= m.gathered[key] {
			return i
		}
		amount = amount.Minus(m.gathered[key] - m.lends(key))
	}
	return len(l) - 1
}
