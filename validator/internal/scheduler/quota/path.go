package quota

import "slices"

// Path is a member of a cohort tree, then its cohorts up to the root.
type Path []*Member

// Root is the last member.
func (p Path) Root() *Member { return p[len(p)-1] }

// To returns the path of one of the first member's children.
func (p Path) To(child *Member) Path { return slices.Concat(Path{child}, p) }

// Walk visits the first member and those under it, parents first. It goes under a member only if visit returns true.
func (p Path) Walk(visit func(Path) bool) {
	if visit(p) {
		for child := range p[0].Children() {
			p.To(child).Walk(visit)
		}
	}
}

// Capacity is the most that the first member can use while nothing else runs.
func (p Path) Capacity(key Key) Amount { return (*Usage)(nil).Available(p, key) }

// Limited returns the index of the lowest member that could borrow more but for its borrowingLimit, or -1.
func (p Path) Limited(key Key) int {
	for i, m := range p[:len(p)-1] {
		if terms, _ := m.Terms(key); terms.BorrowingLimit < p[i+1:].Capacity(key).Minus(m.Lendable(key)) {
			return i
		}
	}
	return -1
}

// Ceiling is the most that Capacity could be, whatever other members the cohorts had.
func (p Path) Ceiling(key Key) Amount {
	terms, _ := p[0].Terms(key)
	if len(p) == 1 {
		return terms.Nominal
	}
	return terms.Nominal.Plus(terms.BorrowingLimit)
}

// Branches returns the two paths from just below their lowest common cohort. They must be of different ClusterQueues in one tree.
func Branches(a, b Path) (Path, Path) {
	i, j := len(a)-1, len(b)-1
	for i > 0 && j > 0 && a[i] == b[j] {
		i, j = i-1, j-1
	}
	return a[i:], b[j:]
}
