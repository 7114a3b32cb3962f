package queueing

import (
	"cmp"
	"hash/fnv"
	"maps"
	"slices"
	"sort"

	corev1 "k8s.io/api/core/v1"
)

// mostAttempts bounds the scheduling cycles that are followed for one workload.
const mostAttempts = 256

// run returns the attempt that fits. If none does, it returns the first, with as few Pods as the workload allows.
func (a *assigner) run() (outcome *attempt, attempts int) {
	var spare int64
	for _, set := range slices.Concat(a.bundles...) {
		spare = max(spare, set.count-set.least)
	}
	var starts []map[slot]int
	for start := map[slot]int{}; !slices.ContainsFunc(starts, func(seen map[slot]int) bool { return maps.Equal(seen, start) }); {
		if starts = append(starts, start); len(starts) > mostAttempts {
			a.undecided = "Kueue has too many combinations of flavors to try"
			break
		}
		full := a.attempt(start, 0)
		if full.fits() {
			return full, len(starts)
		}
		if cut := int64(sort.Search(int(spare), func(i int) bool { return a.attempt(start, int64(i)+1).fits() })); cut < spare {
			return a.attempt(start, cut+1), len(starts)
		}
		start = a.resumption(full)
	}
	return a.attempt(nil, spare), len(starts)
}

// resumption returns the flavor that each choice starts from after a failed attempt.
func (a *assigner) resumption(failed *attempt) map[slot]int {
	next := map[slot]int{}
	for _, c := range failed.choices {
		if c.resume > 0 && (failed.unmet == nil || c.bundle < failed.unmet.bundle) && a.remembers(c) {
			next[c.slot] = c.resume
		}
	}
	return next
}

// remembers reports whether Kueue finds its place in a choice again. It looks the place up under the bundle's
// first pod set and whichever resource it meets first, which that set may not request.
func (a *assigner) remembers(c *choice) bool {
	own, names := a.charged(c.sets[0]), c.demand.Names()
	lacks := func(name corev1.ResourceName) bool { _, ok := own[name]; return !ok }
	switch {
	case len(own) == 0 || !a.serves(c, c.sets[0]) || !slices.ContainsFunc(names, lacks):
		return a.serves(c, c.sets[0])
	case a.Input.Cluster.In(sinceV19) && a.config.Gate(gateVectorizedRequests):
		return !lacks(slices.MinFunc(names, func(x, y corev1.ResourceName) int { return cmp.Compare(rank(x), rank(y)) }))
	}
	a.undecided = "the order in which Kueue retries a group's flavors is left to chance"
	return true
}

// rank is a resource's place in the order in which Kueue goes through requests.
func rank(name corev1.ResourceName) uint64 {
	hash := fnv.New64a()
	hash.Write([]byte(name))
	return hash.Sum64()
}
