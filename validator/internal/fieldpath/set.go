package fieldpath

// Set is a set of places, each with everything under it. The zero value is empty.
type Set struct {
	member bool
	below  map[string]*Set
}

// Add puts a place in the set.
func (s *Set) Add(p Path) {
	for _, step := range p.Steps() {
		if s.below == nil {
			s.below = map[string]*Set{}
		}
		if s.below[step] == nil {
			s.below[step] = &Set{}
		}
		s = s.below[step]
	}
	s.member = true
}

// Empty reports whether the set has no place.
func (s *Set) Empty() bool { return !s.member && len(s.below) == 0 }

// Covers reports whether p is at or under a place of the set.
func (s *Set) Covers(p Path) bool {
	reached := s.follow(p)
	return reached != nil && reached.member
}

// Touches reports whether p is at, under or above a place of the set.
func (s *Set) Touches(p Path) bool {
	reached := s.follow(p)
	return reached != nil && !reached.Empty()
}

// follow goes down p until it ends or meets a member. It returns nil if p leaves the set.
func (s *Set) follow(p Path) *Set {
	for p != "" && s != nil && !s.member {
		var step string
		step, p = p.cut()
		s = s.below[step]
	}
	return s
}
