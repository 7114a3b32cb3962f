package quota

// Usage is what counts against the quota of each member of a tree. A ClusterQueue's is what its workloads hold,
// and a cohort's is what its children use beyond the quota that they keep for themselves. A nil Usage is an empty tree.
type Usage struct {
	base *Usage
	used map[entry]Amount
}

type entry struct {
	member *Member
	Key
}

// Fork returns a Usage that starts as this one, and can change without changing it.
func (u *Usage) Fork() *Usage { return &Usage{u, map[entry]Amount{}} }

// Of is one member's usage.
func (u *Usage) Of(m *Member, key Key) Amount {
	for ; u != nil; u = u.base {
		if amount, ok := u.used[entry{m, key}]; ok {
			return amount
		}
	}
	return 0
}

// Add charges a ClusterQueue.
func (u *Usage) Add(p Path, quantities Quantities) {
	for key, amount := range quantities {
		for _, m := range p {
			passed := amount.Minus(u.keptFree(m, key))
			u.used[entry{m, key}], amount = u.Of(m, key).Plus(amount), passed
		}
	}
}

// Remove undoes Add.
func (u *Usage) Remove(p Path, quantities Quantities) {
	for key, amount := range quantities {
		for _, m := range p {
			used := u.Of(m, key)
			u.used[entry{m, key}], amount = used.Minus(amount), min(amount, used.Minus(m.kept(key)))
		}
	}
}

// keptFree is the unused part of the quota that a member does not lend.
func (u *Usage) keptFree(m *Member, key Key) Amount { return m.kept(key).Minus(u.Of(m, key)) }

// Available is how much more the first member of a path can take.
func (u *Usage) Available(p Path, key Key) Amount {
	// This is negative on the way if quota was lowered under running workloads.
	free := p.Root().subtree[key] - u.Of(p.Root(), key)
	for i := len(p) - 2; i >= 0; i-- {
		m := p[i]
		if terms, _ := m.Terms(key); terms.BorrowingLimit != Unlimited {
			free = min(free, terms.BorrowingLimit.Plus(m.Lendable(key)-u.Of(m, key).Minus(m.kept(key))))
		}
		free = u.keptFree(m, key).Plus(free)
	}
	return max(free, 0)
}

// Borrowed is what a member uses beyond its own subtree's quota.
func (u *Usage) Borrowed(m *Member, key Key) Amount { return u.Of(m, key).Minus(m.subtree[key]) }

// Borrows reports whether a member borrows any of some quotas.
func (u *Usage) Borrows(m *Member, keys []Key) bool {
	for _, key := range keys {
		if u.Borrowed(m, key) > 0 {
			return true
		}
	}
	return false
}

// Covering returns the index of the lowest member whose own subtree has all the quantities unused, or len(p) if none has.
func (u *Usage) Covering(p Path, quantities Quantities) int {
	for i, m := range p {
		covers := true
		for key, amount := range quantities {
			for _, below := range p[:i] {
				amount = amount.Minus(u.keptFree(below, key))
			}
			covers = covers && u.Of(m, key).Plus(amount) <= m.subtree[key]
		}
		if covers {
			return i
		}
	}
	return len(p)
}

// Borrowing is the height of the lowest subtree that has an amount unused: 0 if the ClusterQueue
// need not borrow. belowRoot is set if that subtree is not the whole tree, so that it may reclaim from the rest.
func (u *Usage) Borrowing(p Path, key Key, amount Amount) (height int, belowRoot bool) {
	for i, m := range p {
		if u.Of(m, key).Plus(amount) <= m.subtree[key] {
			return m.height, i < len(p)-1
		}
		amount = amount.Minus(u.keptFree(m, key))
	}
	return p.Root().height, false
}
