package now

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"time"

	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/usage"
)

// mostTried bounds the queues, and the priorities, that are tried for one workload.
const mostTried = 16

// help lists the changes that would let a waiting workload in now. Each has been put to the scheduler.
func (a *asker) help() []string {
	return slices.DeleteFunc([]string{a.fewerPods(), a.otherQueue(), a.higherPriority()}, func(s string) bool { return s == "" })
}

func fitsAtOnce(d *scheduler.Decision) bool { return d.Admitted() && len(d.Victims) == 0 }

// fewerPods finds the most Pods of the largest pod set that fit.
func (a *asker) fewerPods() string {
	set := slices.MaxFunc(a.workload.PodSets, func(x, y *scheduler.PodSet) int { return cmp.Compare(x.Count, y.Count) })
	from, step := a.Route.SetOf(set), int64(1)
	if from.From.Replicas > 1 {
		step = max(int64(from.From.PerReplica), 1)
	} else if set.Topology != nil {
		for _, level := range set.Topology.Levels {
			step = max(step, level.SliceSize)
		}
	}
	fits := func(count int64) bool {
		smaller := scheduler.Workload{Identity: a.workload.Identity, PodSets: slices.Clone(a.workload.PodSets)}
		resized := set.Resized(count)
		resized.MinCount, smaller.PodSets[slices.Index(smaller.PodSets, set)] = count, resized
		return fitsAtOnce(scheduler.Admit(&smaller, a.decision.Snapshot))
	}
	most := step * int64(sort.Search(int(set.Count/step), func(i int) bool { return !fits(step * int64(i+1)) }))
	if most == 0 || most >= set.Count || !fits(most) {
		return ""
	}
	return fmt.Sprintf("With %s in %s, instead of %d, it fits now.", phrase.Count(most, "Pod"), from.Label, set.Count)
}

// otherQueue finds the namespace's other LocalQueues that would admit the workload at once.
func (a *asker) otherQueue() string {
	var roomy []string
	names := rule.IndexOf[api.LocalQueue](a.pass.Input).Names[a.pass.Namespace]
	for _, name := range names[:min(len(names), mostTried)] {
		r := a.Route.Via(a.pass, name)
		if name == a.Route.QueueName || r.Decision == nil || r.Closed() != "" || len(r.Absent) > 0 || len(r.Queue.Checks) > 0 {
			continue
		}
		w := *a.workload
		w.Queued = time.Time{}
		if d := scheduler.Admit(&w, a.snapshot(r)); fitsAtOnce(d) && d.Inexact == 0 {
			roomy = append(roomy, fmt.Sprintf("LocalQueue %q (ClusterQueue %q)", name, r.Queue.Name))
		}
	}
	if len(roomy) == 0 || len(a.starting) > 0 {
		return ""
	}
	return fmt.Sprintf("It fits now in %s.", phrase.Or(roomy[:min(len(roomy), mostNamed)]))
}

// higherPriority finds the lowest priority that would let the workload in, and a class that has it.
func (a *asker) higherPriority() string {
	var steps []int64
	for _, ref := range slices.Concat(a.Holders, a.Ahead) {
		if ref.Priority >= a.workload.Priority {
			steps = append(steps, ref.Priority+1)
		}
	}
	slices.Sort(steps)
	steps = slices.Compact(steps)
	for _, priority := range steps[:min(len(steps), mostTried)] {
		advice := fmt.Sprintf("With priority %d or more, which the queue's admin can provide as a WorkloadPriorityClass", priority)
		if c, found := a.lowestClass(priority); found {
			advice, priority = fmt.Sprintf("With the label %s: %s (priority %d)", kueue.PriorityClassLabel, c.name, c.value), c.value
		}
		w := *a.workload
		w.Priority = priority
		switch d := scheduler.Admit(&w, a.decision.Snapshot); {
		case fitsAtOnce(d):
			return advice + ", it goes first and fits now."
		case d.Admitted():
			victims := make([]*usage.Holder, len(d.Victims))
			for i, v := range d.Victims {
				victims[i] = v.Holder
			}
			return fmt.Sprintf("%s, it preempts %s.", advice, a.labels(victims))
		}
	}
	return ""
}

// lowestClass returns the lowest WorkloadPriorityClass that has at least some value.
func (a *asker) lowestClass(least int64) (lowest class, found bool) {
	for _, o := range rule.Objects[api.WorkloadPriorityClass](a.pass.Input) {
		if c := classOf(o); c.value >= least && (!found || c.value < lowest.value) {
			lowest, found = c, true
		}
	}
	return lowest, found
}
