package topology

import (
	"math"

	corev1 "k8s.io/api/core/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/quota"
)

// count is how much of a request a domain has room for.
type count struct {
	pods int64
	// slices is zero below the level of the request's slices.
	slices int64
}

// room is a domain's count without the leader and, if the leader fits there, beside it.
type room struct {
	alone, beside count
	holdsLeader   bool
}

// search is one request's look at a tree.
type search struct {
	*Tree
	Request
	others   Occupancy
	used     Usage
	rooms    []room
	excluded map[Exclusion]int
}

// measure fills in the rooms from the lowest level up.
func (s *search) measure() {
	lowest := len(s.levels) - 1
	outer := s.outerSlice()
	for level := lowest; level >= 0; level-- {
		for _, d := range s.levels[level] {
			r := &s.rooms[d.id]
			if level == lowest {
				*r = s.leafRoom(d)
			} else {
				*r = s.sum(d.children, s.stepAt(level+1))
			}
			if level == outer.Level {
				r.alone.slices, r.beside.slices = r.alone.pods/outer.Size, r.beside.pods/outer.Size
			}
		}
	}
}

func (s *search) leafRoom(leaf *domain) room {
	if s.ByHost {
		if reason := s.Excludes(leaf.node); reason != (Exclusion{}) {
			s.excluded[reason]++
			return room{}
		}
	}
	pods, scarcest := s.fitting(s.Pod, leaf, nil)
	if pods == 0 {
		s.excluded[Exclusion{TooLittle, string(scarcest)}]++
	}
	r := room{alone: count{pods: pods}, beside: count{pods: pods}, holdsLeader: true}
	if s.Leader != nil {
		leaders, _ := s.fitting(s.Leader, leaf, nil)
		r.holdsLeader = leaders > 0
		r.beside.pods, _ = s.fitting(s.Pod, leaf, s.Leader)
	}
	return r
}

// fitting returns how many Pods fit in what is left of a domain, and the resource that runs out first.
func (s *search) fitting(pod quota.Amounts, leaf *domain, reserved quota.Amounts) (pods int64, scarcest corev1.ResourceName) {
	pods = math.MaxInt32
	used := s.used[leaf.key]
	for name, each := range pod {
		if each == 0 {
			continue
		}
		n := int64(leaf.capacity[name].Minus(s.others.taken(leaf.key, name)).Minus(used[name]).Minus(reserved[name]) / each)
		if n < pods || n == pods && name < scarcest {
			pods, scarcest = n, name
		}
	}
	return pods, scarcest
}

// sum adds up domains, each of which takes Pods in whole steps. The leader goes where it displaces least.
func (s *search) sum(domains []*domain, step int64) room {
	var total room
	displaced := count{math.MaxInt64, math.MaxInt64}
	for _, d := range domains {
		r := s.rooms[d.id]
		pods := r.alone.pods / step * step
		total.alone.pods += pods
		total.alone.slices += r.alone.slices
		if r.holdsLeader {
			total.holdsLeader = true
			displaced.pods = min(displaced.pods, pods-r.beside.pods/step*step)
			displaced.slices = min(displaced.slices, r.alone.slices-r.beside.slices)
		}
	}
	if total.holdsLeader {
		total.beside = count{total.alone.pods - displaced.pods, total.alone.slices - displaced.slices}
	}
	return total
}
