package topology

import (
	"cmp"
	"slices"
)

func (s *search) outerSlice() Slice {
	if len(s.Slices) == 0 {
		return Slice{Level: len(s.levels) - 1, Size: 1}
	}
	return s.Slices[0]
}

// share is a domain with the Pods that it was given.
type share struct {
	*domain
	pods   int64
	leader bool
}

// Place puts the Pods where Kueue would, adding them to used, or says why they do not fit. The tree must not be empty.
func (t *Tree) Place(request Request, others Occupancy, used Usage) *Shortfall {
	s := &search{Tree: t, Request: request, others: others, used: used, rooms: make([]room, t.size), excluded: map[Exclusion]int{}}
	s.measure()
	level, shares := s.top()
	if shares == nil {
		return s.shortfall()
	}
	for level++; level < len(t.levels); level++ {
		shares = s.descend(shares, level)
	}
	for _, leaf := range shares {
		used.Add(leaf.key, s.Pod, leaf.pods)
		if leaf.leader {
			used.Add(leaf.key, s.Leader, 1)
		}
	}
	return nil
}

// top finds the level at which the Pods fit, and their domains there.
func (s *search) top() (level int, shares []share) {
	need := s.wholeSlices()
	for level = s.Level; ; level-- {
		domains := s.ordered(s.levels[level], func(r room) count { return r.beside })
		if d := s.tightest(domains, need); d != nil {
			return level, []share{{d, need.units * need.size, need.leader}}
		}
		if s.Mode == Required {
			return level, nil
		}
		if level == 0 || s.Mode == Unconstrained {
			if all := s.sum(domains, 1); !all.holdsLeader || all.beside.slices < need.units {
				return level, nil
			}
			return level, s.spread(s.levels[level], domains, need)
		}
	}
}

// descend hands shares down to the next level. Whole slices may move between the chosen domains; Pods stay in their slice's.
func (s *search) descend(shares []share, level int) []share {
	if level <= s.outerSlice().Level {
		var children []*domain
		for _, parent := range shares {
			children = append(children, parent.children...)
		}
		return s.spread(children, nil, s.wholeSlices())
	}
	var lower []share
	step := s.stepAt(level)
	for _, parent := range shares {
		need := need{parent.pods / step, step, parent.leader, func(c count) int64 { return c.pods / step }}
		lower = append(lower, s.spread(parent.children, nil, need)...)
	}
	return lower
}

// need is a number of units of size Pods each.
type need struct {
	units, size int64
	leader      bool
	// unitsIn is how many units a domain's count holds.
	unitsIn func(count) int64
}

func (s *search) wholeSlices() need {
	size := s.outerSlice().Size
	return need{s.Count / size, size, s.Leader != nil, func(c count) int64 { return c.slices }}
}

// holds is how many units a room has, or -1 if it lacks a place for a leader that is needed.
func (n need) holds(r room) int64 {
	switch {
	case !n.leader:
		return n.unitsIn(r.alone)
	case r.holdsLeader:
		return n.unitsIn(r.beside)
	}
	return -1
}

// spread fills domains in order until one can take all that is left. The leader's domain comes
// first, and is chosen in the order of hosts if that is given.
func (s *search) spread(domains, hosts []*domain, n need) []share {
	domains = s.ordered(domains, func(r room) count { return r.alone })
	if n.leader {
		if hosts == nil {
			hosts = domains
		}
		if host := s.host(hosts, n); host != nil {
			domains = slices.Insert(slices.DeleteFunc(domains, func(d *domain) bool { return d == host }), 0, host)
		}
	}
	var shares []share
	for i, d := range domains {
		units := max(n.holds(s.rooms[d.id]), 0)
		if units >= n.units {
			if !s.FillSmallest {
				d = cmp.Or(s.tightest(domains[i:], n), d)
			}
			return append(shares, share{d, n.units * n.size, n.leader})
		}
		shares = append(shares, share{d, units * n.size, n.leader})
		n.units, n.leader = n.units-units, false
	}
	return shares
}

// host returns the first domain where the leader leaves room enough for the rest.
func (s *search) host(domains []*domain, n need) *domain {
	spare := -n.units
	for _, d := range domains {
		spare += n.unitsIn(s.rooms[d.id].alone)
	}
	for _, d := range domains {
		if r := s.rooms[d.id]; r.holdsLeader && n.unitsIn(r.alone)-n.unitsIn(r.beside) <= spare {
			return d
		}
	}
	return nil
}

// tightest returns the first of the smallest domains that hold the whole need, or nil.
func (s *search) tightest(domains []*domain, n need) *domain {
	var best *domain
	for _, d := range domains {
		if units := n.holds(s.rooms[d.id]); units >= n.units && (best == nil || units < n.holds(s.rooms[best.id])) {
			best = d
		}
	}
	return best
}

// ordered sorts domains as Kueue tries them: by slices, then fewest Pods, then labels.
func (s *search) ordered(domains []*domain, of func(room) count) []*domain {
	direction := -1
	if s.FillSmallest {
		direction = 1
	}
	return slices.SortedFunc(slices.Values(domains), func(a, b *domain) int {
		x, y := of(s.rooms[a.id]), of(s.rooms[b.id])
		return cmp.Or(direction*cmp.Compare(x.slices, y.slices), cmp.Compare(x.pods, y.pods), cmp.Compare(a.id, b.id))
	})
}

func (s *search) shortfall() *Shortfall {
	n := s.wholeSlices()
	best, name := s.sum(s.levels[0], 1), ""
	if s.Mode == Required {
		roomiest := slices.MaxFunc(s.levels[s.Level], func(a, b *domain) int {
			return cmp.Compare(n.holds(s.rooms[a.id]), n.holds(s.rooms[b.id]))
		})
		best, name = s.rooms[roomiest.id], roomiest.name
	}
	units := n.holds(best)
	return &Shortfall{Pods: max(units, 0) * n.size, Domain: name, NoLeader: units < 0, Excluded: s.excluded}
}
