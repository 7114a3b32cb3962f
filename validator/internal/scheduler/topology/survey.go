package topology

import "slices"

// Domain is one domain's room for Pods of one shape.
type Domain struct {
	// Labels holds its label value for each level, from the highest.
	Labels []string
	// Capacity is how many of the Pods it holds when idle, and Free how many beside what is there.
	Capacity, Free int64
	// Chosen is set if some of a placement is in it.
	Chosen bool
}

// Survey lists the domains of a level, in the order of their labels.
func (t *Tree) Survey(level int, request Request, others Occupancy, placed Usage) []Domain {
	request.Leader, request.Slices = nil, nil
	measured := func(others Occupancy) []room {
		s := &search{Tree: t, Request: request, others: others, rooms: make([]room, t.size), excluded: map[Exclusion]int{}}
		s.measure()
		return s.rooms
	}
	idle, busy := measured(Occupancy{}), measured(others)
	var domains []Domain
	var visit func(d *domain, above []string)
	visit = func(d *domain, above []string) {
		labels := append(slices.Clip(above), d.name)
		if len(above) == level {
			domains = append(domains, Domain{labels, idle[d.id].alone.pods, busy[d.id].alone.pods, d.touches(placed)})
			return
		}
		for _, child := range d.children {
			visit(child, labels)
		}
	}
	for _, d := range t.levels[0] {
		visit(d, nil)
	}
	return domains
}

func (d *domain) touches(placed Usage) bool {
	return d.node != nil && placed[d.key] != nil || slices.ContainsFunc(d.children, func(child *domain) bool { return child.touches(placed) })
}
