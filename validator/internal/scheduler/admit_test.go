package scheduler_test

import (
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler"
)

const (
	lab      = "cohortName: lab"
	lower    = "preemption: {withinClusterQueue: LowerPriority}"
	reclaims = lab + ", preemption: {reclaimWithinCohort: Any}"
	borrows  = lab + ", preemption: {reclaimWithinCohort: Any, borrowWithinCohort: {policy: LowerPriority, maxPriorityThreshold: 2}}"
	strict   = "queueingStrategy: StrictFIFO"
	oneRack  = "topologyRequest: {required: rack}"
	tainted  = "nodeTaints: [{key: spot, effect: NoSchedule}]"
	tolerant = "tolerations: [{key: spot, operator: Exists}]"
)

type admitCase struct {
	name  string
	scene *scene
	sets  []api.PodSet
	want  string
}

func gpus(counts ...int) (sets []api.PodSet) {
	for _, count := range counts {
		sets = append(sets, pods(count, "", ""))
	}
	return sets
}

func one(count int, more string) []api.PodSet { return []api.PodSet{pods(count, more, "")} }

func pool(spec string, quotas ...string) *scene { return newScene().queue("pool", spec, quotas...) }

func check(t *testing.T, cases []admitCase) {
	for _, c := range cases {
		if got := c.scene.admit(c.sets...); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestAnEmptyCluster(t *testing.T) {
	check(t, []admitCase{
		{"the first flavor that fits", pool("", "3", "4"), gpus(4), "4 in b"},
		{"a set is not split", pool("", "3", "3"), gpus(4), "no quota"},
		{"earlier sets take their part", pool("", "4", "4"), gpus(2, 3), "2 in a, 3 in b"},
		{"a later cycle moves the first set on", pool("", "4", "2"), gpus(2, 4), "2 in b, 4 in a"},
		{"borrowing before the next flavor", pool(lab, "3", "4").queue("spare", lab, "1"), gpus(4), "4 in a"},
		{"unless told", pool(lab+", flavorFungibility: {whenCanBorrow: TryNextFlavor}", "3", "4").queue("spare", lab, "1"), gpus(4), "4 in b"},
		{"a borrowing limit", pool(lab, "3, borrowingLimit: 1").queue("spare", lab, "9"), gpus(5), "no quota"},
		{"a lending limit", pool(lab, "3").queue("spare", lab, "9, lendingLimit: 1"), gpus(5), "no quota"},
		{"partial admission", pool("", "7"), one(20, "minCount: 2"), "7 in a"},
		{"a taint", pool("", "4", "4").flavor(0, tainted), gpus(1), "1 in b"},
		{"a toleration", pool("", "4", "4").flavor(0, tainted), []api.PodSet{pods(1, "", tolerant)}, "1 in a"},
		{"a selector", pool("", "4", "4").flavor(0, "nodeLabels: {zone: east}"), []api.PodSet{pods(1, "", "nodeSelector: {zone: west}")}, "1 in b"},
		{"one rack", pool("", "9").racks(2, 4), one(4, oneRack), "4 in a"},
		{"no rack is large enough", pool("", "9").racks(4, 4), one(5, oneRack), "no room"},
	})
}

func TestPreemption(t *testing.T) {
	const stop = lower + ", flavorFungibility: {whenCanPreempt: MayStopSearch}"
	borrowed := func(spec string, priority int32) *scene {
		return pool(spec, "4").queue("other", lab, "0").queue("spare", lab, "4").run("x", "other", "a", 8, priority)
	}
	check(t, []admitCase{
		{"no policy", pool("", "4").run("x", "pool", "a", 2, 0), gpus(3), "no quota"},
		{"an equal priority stays", pool(lower, "4").run("x", "pool", "a", 2, 5), gpus(3), "no quota"},
		{"the lowest priority", pool(lower, "4").run("x", "pool", "a", 2, 1).run("y", "pool", "a", 2, 2), gpus(2), "2 in a, x InClusterQueue"},
		{"then the latest", pool(lower, "4").run("x", "pool", "a", 2, 1).run("y", "pool", "a", 2, 1), gpus(2), "2 in a, y InClusterQueue"},
		{"a needless victim is spared", pool(lower, "4").run("x", "pool", "a", 1, 1).run("y", "pool", "a", 3, 2), gpus(3), "3 in a, y InClusterQueue"},
		{"a free flavor first", pool(lower, "4", "4").run("x", "pool", "a", 4, 1), gpus(2), "2 in b"},
		{"unless told", pool(stop, "4", "4").run("x", "pool", "a", 4, 1), gpus(2), "2 in a, x InClusterQueue"},
		{"quota that was lent", borrowed(reclaims, 9), gpus(4), "4 in a, x InCohortReclamation"},
		{"but not to borrow", borrowed(reclaims, 1), gpus(5), "no quota"},
		{"unless told", borrowed(borrows, 1), gpus(5), "5 in a, x InCohortReclaimWhileBorrowing"},
		{"and under the threshold", borrowed(borrows, 3), gpus(5), "no quota"},
		{
			"what its own cohort lent", pool(reclaims, "0").queue("spare", lab, "4").cohort("lab", "campus").queue("far", "cohortName: campus", "0").
				run("x", "far", "a", 4, 9), gpus(4), "4 in a, x InCohortReclamation",
		},
		{"fewer Pods rather than none", pool("", "8").run("x", "pool", "a", 5, 9), one(8, "minCount: 2"), "3 in a"},
	})
}

func TestFairSharing(t *testing.T) {
	shared := func(spec string) *scene {
		return pool(reclaims, "0").fair().queue("spare", lab, "8").queue("other", lab+", "+spec, "0").
			run("x", "other", "a", 4, 9).run("y", "other", "a", 4, 9)
	}
	check(t, []admitCase{
		{"up to an equal share", shared(""), gpus(4), "4 in a, y InCohortFairSharing"},
		{"and no further", shared(""), gpus(6), "no quota"},
		{"weights count", shared("fairSharing: {weight: 2}"), gpus(4), "no quota"},
		{"a weight of 0 yields all", shared("fairSharing: {weight: 0}"), gpus(6), "6 in a, y InCohortFairSharing, x InCohortFairSharing"},
	})
}

func TestBusyNodes(t *testing.T) {
	split := func(spec string) *scene {
		return pool(spec, "99").racks(4, 4).run("x", "pool", "a", 1, 1, "n0").run("y", "pool", "a", 1, 9, "n1")
	}
	bound := pool(lower, "99").racks(4)
	bound.Pods = []*corev1.Pod{{Spec: pods(1, "", "nodeName: n0").Template.Spec}}
	check(t, []admitCase{
		{"room that is left", split(""), one(3, oneRack), "3 in a"},
		{"racks in fragments", split(""), one(4, oneRack), "no room"},
		{"a victim frees a rack", split(lower), one(4, oneRack), "4 in a, x InClusterQueue"},
		{"a Pod that Kueue did not place", bound, one(4, oneRack), "no room"},
	})
}

func TestPendingWorkloads(t *testing.T) {
	busy := func(spec string) *scene { return pool(spec, "4").run("x", "pool", "a", 2, 0) }
	lender := func(spec string) *scene {
		return pool(lab, "0").queue("other", lab+", "+spec, "4").run("x", "other", "a", 2, 0).wait("big", "other", 4, 5)
	}
	check(t, []admitCase{
		{"best effort", busy("").wait("big", "pool", 4, 5), gpus(1), "1 in a"},
		{"strict", busy(strict).wait("big", "pool", 4, 5), gpus(1), "behind big"},
		{"a higher priority goes first", busy(strict).wait("big", "pool", 4, 4), gpus(1), "1 in a"},
		{"a head that fits takes its part", busy(strict).wait("small", "pool", 1, 5), gpus(2), "no quota"},
		{"quota is kept for the lender's head", lender(strict), gpus(1), "behind big"},
		{"not if it can take that back", lender(strict + ", preemption: {reclaimWithinCohort: Any}"), gpus(1), "1 in a"},
	})
}

func TestAnAssignmentThatKueueSkips(t *testing.T) {
	tolerating := func(count int) api.PodSet { return pods(count, "", tolerant) }
	for _, c := range []struct {
		sets []api.PodSet
		want bool
	}{
		{[]api.PodSet{pods(2, "", ""), tolerating(7), pods(3, "", "")}, true},
		{[]api.PodSet{pods(4, "", ""), tolerating(6), pods(7, "", "")}, false},
		{slices.Repeat([]api.PodSet{tolerating(3)}, 7), false},
	} {
		s := pool("", "10", "10").flavor(1, tainted)
		d := scheduler.Admit(s.Workload(s.workload("train", 0, c.sets...)), s.Snapshots()["pool"])
		if d.Fits() || d.Inexact != 0 || (d.Alternative != nil) != c.want {
			t.Errorf("%d sets: fits %t, inexact %d, alternative %v", len(c.sets), d.Fits(), d.Inexact, d.Alternative)
		}
	}
}

func TestCopies(t *testing.T) {
	for name, c := range map[string]struct {
		scene      *scene
		most, want int64
	}{
		"all":            {pool("", "9"), 3, 3},
		"across flavors": {pool("", "7", "4"), 1e9, 3},
		"borrowing":      {pool(lab, "3").queue("spare", lab, "6"), 5, 3},
		"on Nodes":       {pool("", "99").racks(4, 4), 5, 2},
	} {
		s := c.scene
		got, next := scheduler.Copies(s.Workload(s.workload("serve", 0, pods(3, oneRackIf(len(s.Nodes) > 0), ""))), s.Snapshots()["pool"], c.most)
		if got != c.want || (next == nil) != (got == c.most) {
			t.Errorf("%s: got %d, want %d", name, got, c.want)
		}
	}
}

func oneRackIf(placed bool) string {
	if placed {
		return oneRack
	}
	return ""
}
