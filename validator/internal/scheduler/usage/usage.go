// Package usage holds what is running in a cluster: who holds which quota, and what takes room on Nodes.
package usage

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/memo"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/demand"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/quota"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/topology"
)

// Usage is what is running. Fill it first: once it is read it must not change. A nil Usage is an empty cluster.
type Usage struct {
	byQueue map[string][]*Holder
	// byFlavor is what Kueue placed for each flavor, and byHost what it placed by host name for all of them.
	byFlavor map[string]topology.Usage
	byHost   topology.Usage
	placedIn map[string][]*Holder
	// byNode is what the Pods that Kueue did not place take.
	byNode map[string]quota.Amounts

	trees     memo.Map[*quota.Member, *quota.Usage]
	otherPods memo.Map[*topology.Tree, topology.Usage]
	borrowers memo.Map[treeQuota, []*Holder]
}

type treeQuota struct {
	root *quota.Member
	quota.Key
}

// New returns a Usage with nothing in it.
func New() *Usage {
	return &Usage{
		byQueue: map[string][]*Holder{}, byFlavor: map[string]topology.Usage{}, byHost: topology.Usage{}, byNode: map[string]quota.Amounts{},
		placedIn: map[string][]*Holder{},
	}
}

// Add records a holder of quota.
func (u *Usage) Add(h *Holder) {
	u.byQueue[h.ClusterQueue] = append(u.byQueue[h.ClusterQueue], h)
	for _, placed := range h.Placements {
		for _, flavor := range placed.Flavors {
			if u.byFlavor[flavor] == nil {
				u.byFlavor[flavor] = topology.Usage{}
			}
			u.byFlavor[flavor].Merge(placed.Domains)
			if in := u.placedIn[flavor]; len(in) == 0 || in[len(in)-1] != h {
				u.placedIn[flavor] = append(in, h)
			}
		}
		if placed.ByHost {
			u.byHost.Merge(placed.Domains)
		}
	}
}

// AddStatus records what a ClusterQueue's status counts beyond the holders so far, as one holder without a name.
func (u *Usage) AddStatus(queue string, status *api.ClusterQueueStatus) {
	// With all its Workloads at hand, a difference only means that the two were read at different moments.
	if shown := len(u.byQueue[queue]); shown > 0 && shown >= int(status.ReservingWorkloads) {
		return
	}
	reserved := status.FlavorsReservation
	if len(reserved) == 0 {
		reserved = status.FlavorsUsage
	}
	rest := quota.Quantities{}
	for _, flavor := range reserved {
		for _, used := range flavor.Resources {
			key, amount := quota.Key{Flavor: string(flavor.Name), Resource: used.Name}, quota.AmountOf(used.Name, used.Total)
			for _, h := range u.byQueue[queue] {
				amount = amount.Minus(h.Quota[key])
			}
			if amount > 0 {
				rest[key] = amount
			}
		}
	}
	if len(rest) > 0 {
		u.Add(&Holder{ClusterQueue: queue, Quota: rest, Protected: true})
	}
}

// AddPod records a Pod that is bound to a Node. One that Kueue placed is left to its Workload.
func (u *Usage) AddPod(pod *corev1.Pod) {
	if Bound(pod) && !placedByKueue(pod) {
		topology.Usage(u.byNode).Add(pod.Spec.NodeName, OnePod(demand.Adjust(&pod.Spec, corev1.ResourceRequirements{}, pod.Spec.Overhead)), 1)
	}
}

// Bound reports whether a Pod takes room on a Node.
func Bound(pod *corev1.Pod) bool {
	return pod.Spec.NodeName != "" && pod.Status.Phase != corev1.PodSucceeded && pod.Status.Phase != corev1.PodFailed
}

func placedByKueue(pod *corev1.Pod) bool {
	return slices.ContainsFunc([]string{
		api.PodSetRequiredTopologyAnnotation, api.PodSetPreferredTopologyAnnotation, api.PodSetUnconstrainedTopologyAnnotation,
		api.PodSetSliceRequiredTopologyAnnotation, api.PodSetSliceRequiredTopologyConstraintsAnnotation,
	}, func(key string) bool { _, ok := pod.Annotations[key]; return ok })
}

// OnePod is what a Pod takes on a Node, with its one of "pods".
func OnePod(spec *corev1.PodSpec) quota.Amounts {
	amounts := quota.AmountsOf(demand.Requests(spec))
	amounts[corev1.ResourcePods] = 1
	return amounts
}

// Holders lists those of one ClusterQueue.
func (u *Usage) Holders(queue string) []*Holder {
	if u == nil {
		return nil
	}
	return u.byQueue[queue]
}

// Quota returns the usage of a whole cohort tree. Fork it to change it.
func (u *Usage) Quota(root *quota.Member) *quota.Usage {
	if u == nil {
		return nil
	}
	return u.trees.Get(root, func() *quota.Usage {
		used := (*quota.Usage)(nil).Fork()
		quota.Path{root}.Walk(func(p quota.Path) bool {
			if !p[0].Cohort {
				for _, h := range u.byQueue[p[0].Name] {
					used.Add(p, h.Quota)
				}
			}
			return true
		})
		return used
	})
}

// Borrowers lists the holders of a quota in the ClusterQueues of a tree that use more of it than their own, the largest first.
func (u *Usage) Borrowers(root *quota.Member, key quota.Key) []*Holder {
	return u.borrowers.Get(treeQuota{root, key}, func() (found []*Holder) {
		quota.Path{root}.Walk(func(p quota.Path) bool {
			if !p[0].Cohort && u.Quota(root).Borrowed(p[0], key) > 0 {
				found = append(found, u.byQueue[p[0].Name]...)
			}
			return true
		})
		return Largest(found, key)
	})
}

// Largest returns those of some holders that hold any of a quota, the largest first.
func Largest(holders []*Holder, key quota.Key) []*Holder {
	holders = slices.DeleteFunc(slices.Clone(holders), func(h *Holder) bool { return h.Quota[key] == 0 })
	slices.SortStableFunc(holders, func(a, b *Holder) int {
		return cmp.Or(cmp.Compare(b.Quota[key], a.Quota[key]), cmp.Compare(a.Name, b.Name))
	})
	return holders
}

// PlacedIn lists the holders whose Pods Kueue placed on a flavor's Nodes.
func (u *Usage) PlacedIn(flavor string) []*Holder { return u.placedIn[flavor] }

// Placed is what Kueue has placed for a flavor or, if shared is set, by host name for any flavor.
func (u *Usage) Placed(flavor string, shared bool) topology.Usage {
	switch {
	case u == nil:
		return nil
	case shared:
		return u.byHost
	}
	return u.byFlavor[flavor]
}

// OtherPods is what the Pods that Kueue did not place take from a tree's domains. Preemption frees none of it.
func (u *Usage) OtherPods(tree *topology.Tree) topology.Usage {
	if u == nil {
		return nil
	}
	return u.otherPods.Get(tree, func() topology.Usage { return tree.ByDomain(u.byNode) })
}
