package scheduler

import (
	"fmt"
	"maps"
	"slices"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/quota"
)

// mostTrials bounds the flavors that the search for an alternative tries.
const mostTrials = 20_000

// combinations goes through every way to give the pod sets flavors, which Kueue does not.
type combinations struct {
	*assigner
	at     *Assignment
	trials int
	// placements counts the combinations that had their quota, and deadEnds holds the states from which none had.
	placements int
	deadEnds   map[string]bool
}

// alternative returns an assignment that fits although Kueue's own order never comes to it, or nil.
func (s *state) alternative(w *Workload, failed *Decision) (*Assignment, Inexact) {
	c := &combinations{assigner: &assigner{state: s, workload: w, groups: failed.Groups}, deadEnds: map[string]bool{}}
	c.at = &Assignment{Snapshot: s.Snapshot, Groups: c.groups}
	// For a pod set by itself, partial admission is the search, and Kueue's has been followed.
	if len(c.groups) > 1 {
		c.at.cut = failed.cut
	}
	c.at.Choices = slices.Collect(c.choices(c.at))
	switch {
	case !c.at.Covered() || !c.withinTotals():
	case c.search(0, map[string]quota.Amounts{}):
		return c.at, 0
	case c.exhausted():
		return nil, TooManyCycles
	}
	return nil, 0
}

func (c *combinations) exhausted() bool { return c.trials > mostTrials || c.work > mostWork }

// withinTotals reports whether each choice has a flavor by itself, and all the flavors together have enough.
func (c *combinations) withinTotals() bool {
	total := quota.Amounts{}
	for _, choice := range c.at.Choices {
		if !slices.ContainsFunc(c.Queue.Groups[choice.ResourceGroup], func(f *Flavor) bool { return c.try(choice, f, nil).fit != noFit }) {
			return false
		}
		total.Add(choice.Demand, 1)
	}
	for name, amount := range total {
		for _, f := range c.Queue.Groups[c.Queue.GroupOf[name]] {
			amount = amount.Minus(c.Queue.Path.Capacity(f.Key(name)))
		}
		if amount > 0 {
			return false
		}
	}
	return true
}

// search chooses from one choice on, given what the earlier ones took.
func (c *combinations) search(index int, taken map[string]quota.Amounts) bool {
	if index == len(c.at.Choices) {
		c.placements++
		c.makeRoom(c.at)
		return c.at.Complete()
	}
	key, placements := fmt.Sprint(index, taken), c.placements
	if c.deadEnds[key] {
		return false
	}
	choice := c.at.Choices[index]
	for _, f := range c.Queue.Groups[choice.ResourceGroup] {
		if c.trials++; c.exhausted() {
			return false
		}
		t := c.try(choice, f, taken[f.Name])
		if t.Mismatch.endsSearch() {
			break
		}
		if t.fit == noFit {
			continue
		}
		after := maps.Clone(taken)
		choice.Chosen, after[f.Name] = t, sum(choice.Demand, taken[f.Name])
		if c.search(index+1, after) {
			return true
		}
	}
	c.deadEnds[key] = c.placements == placements
	return false
}
