package oracle

import (
	"flag"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"

	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"
	"sigs.k8s.io/yaml"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

var (
	first  = flag.Int("first", 0, "the number of the first set-up")
	setUps = flag.Int("set-ups", 500, "how many set-ups to compare")
)

// attempts is how often a set-up that differs is run again, since Kueue breaks some ties at random.
const attempts = 20

// answer is what becomes of a Workload.
type answer struct {
	state report.State
	// details are the flavors and counts of one that fits, or the victims of one that preempts.
	details string
}

type comparison struct {
	*setUp
	workload    *api.Workload
	kueue, ours answer
	// inexact is set if package scheduler says that it cannot follow Kueue here.
	inexact bool
}

// With -v, TestSchedulerAgreesWithKueue prints the figures of docs/conformance.md.
func TestSchedulerAgreesWithKueue(t *testing.T) {
	var mu sync.Mutex
	counts := map[string]int{}
	t.Cleanup(func() {
		for _, outcome := range slices.Sorted(maps.Keys(counts)) {
			t.Logf("%6d of %d: %s", counts[outcome], *setUps, outcome)
		}
	})
	shards := min(runtime.GOMAXPROCS(0), *setUps)
	for shard := range shards {
		t.Run(fmt.Sprint("shard-", shard), func(t *testing.T) {
			t.Parallel()
			for number := *first + shard; number < *first+*setUps; number += shards {
				outcome := outcomeOf(t, number)
				mu.Lock()
				counts[outcome]++
				mu.Unlock()
			}
		})
	}
}

// In these, Kueue settles on an assignment and then finds that it no longer fits. One in 7,000 set-ups is of that sort.
func TestSchedulerAgreesWhereKueueSkipsItsOwnChoice(t *testing.T) {
	for _, number := range []int{8003524, 8004904, 8013420, 8019427} {
		if c := compare(t, number); c.ours != c.kueue || c.ours.state != report.Waits {
			t.Errorf("set-up %d: Kueue says %v, package scheduler %v", number, c.kueue, c.ours)
		}
	}
}

func outcomeOf(t *testing.T, number int) string {
	c := compare(t, number)
	subject := fmt.Sprintf("%s cluster, Kueue says %s: ", map[bool]string{false: "empty", true: "busy"}[c.busy], c.kueue.state)
	if c.kueue == c.ours {
		return subject + "same"
	}
	if c.inexact {
		return subject + "differs, and is marked as inexact"
	}
	for range attempts {
		if again := compare(t, number); again.kueue == again.ours {
			return subject + "same in some runs"
		}
	}
	t.Errorf("set-up %d (busy: %t, fair sharing: %t): Kueue says %v, package scheduler %v", number, c.busy, c.FairSharing, c.kueue, c.ours)
	if *setUps == 1 {
		fmt.Print(c.manifests(t))
	}
	if c.kueue.state == c.ours.state {
		return subject + "OTHER FLAVORS, COUNTS OR VICTIMS"
	}
	return subject + "OTHER STATE"
}

func compare(t *testing.T, number int) comparison {
	c := comparison{setUp: newSetUp(number)}
	synctest.Test(t, func(t *testing.T) {
		k := startKueue(t, &c.Cluster)
		if c.busy {
			c.fill(k)
		}
		c.workload = c.lastWorkload()
		c.kueue = k.answer(c.workload)
	})
	snapshot := c.Snapshots()[string(c.workload.Spec.QueueName)]
	w := c.Workload(c.workload)
	decision := scheduler.Admit(w, snapshot)
	c.ours, c.inexact = answerOf(w, decision), decision.Inexact != 0
	return c
}

// fill lets Kueue admit and preempt earlier Workloads. Some that it does not admit stay at the head of a StrictFIFO queue.
func (s *setUp) fill(k *kueue) {
	var earlier []*api.Workload
	for i := range 2 + s.IntN(4*len(s.ClusterQueues)) {
		wl := s.earlierWorkload(i)
		strict := slices.ContainsFunc(s.ClusterQueues, func(cq *api.ClusterQueue) bool {
			return cq.Name == string(wl.Spec.QueueName) && cq.Spec.QueueingStrategy == api.StrictFIFO
		})
		k.replay(wl, s.percent(25) && strict)
		earlier = append(earlier, wl)
	}
	k.export(&s.Cluster, earlier)
}

func (k *kueue) answer(wl *api.Workload) answer {
	const cycles = 15
	k.submit(wl, cycles)
	var details []string
	if k.holds(wl) {
		for _, set := range k.admitted()[wl.Name].Status.Admission.PodSetAssignments {
			var flavors []string
			for _, flavor := range set.Flavors {
				flavors = append(flavors, string(flavor))
			}
			details = append(details, podSet(string(set.Name), int64(*set.Count), flavors))
		}
		return newAnswer(report.Fits, details)
	}
	if len(k.server.victims) == 0 {
		return answer{state: report.Waits}
	}
	for _, victim := range k.server.victims[:k.server.firstVictims] {
		details = append(details, victim.Name)
	}
	return newAnswer(report.Preempts, details)
}

func answerOf(w *scheduler.Workload, d *scheduler.Decision) answer {
	if !d.Admitted() {
		return answer{state: report.Waits}
	}
	var details []string
	for _, victim := range d.Victims {
		details = append(details, victim.Name)
	}
	if len(details) > 0 {
		return newAnswer(report.Preempts, details)
	}
	for _, set := range w.PodSets {
		var flavors []string
		for _, flavor := range d.Flavors(set) {
			flavors = append(flavors, flavor.Name)
		}
		details = append(details, podSet(set.Name, d.Count(set), flavors))
	}
	return newAnswer(report.Fits, details)
}

func podSet(name string, count int64, flavors []string) string {
	slices.Sort(flavors)
	return fmt.Sprintf("%s: %d in %v", name, count, slices.Compact(flavors))
}

func newAnswer(state report.State, details []string) answer {
	slices.Sort(details)
	return answer{state, strings.Join(details, "; ")}
}

// manifests returns the set-up as the command line takes it.
func (c comparison) manifests(t *testing.T) string {
	objects := slices.Concat(asAny(c.Topologies), asAny(c.Flavors), asAny(c.Nodes), asAny(c.Pods), asAny(c.Cohorts), asAny(c.ClusterQueues), asAny(c.Admitted))
	for _, cq := range c.ClusterQueues {
		objects = append(append(objects, localQueue(cq)), asAny(c.Pending[cq.Name])...)
	}
	if c.FairSharing {
		fair := map[string]any{"preemptionStrategies": c.PreemptionStrategies}
		objects = append(objects, map[string]any{"apiVersion": "config.kueue.x-k8s.io/v1beta2", "kind": "Configuration", "fairSharing": fair})
	}
	var text strings.Builder
	for _, o := range append(objects, c.workload) {
		document, err := yaml.Marshal(o)
		if err != nil {
			t.Fatal(err)
		}
		fmt.Fprintf(&text, "---\n%s", document)
	}
	return text.String()
}

func asAny[T any](items []T) []any {
	converted := make([]any, len(items))
	for i, item := range items {
		converted[i] = item
	}
	return converted
}
