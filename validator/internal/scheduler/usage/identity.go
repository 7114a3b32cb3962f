package usage

import (
	"cmp"
	"strconv"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"
)

const boostAnnotation = "kueue.x-k8s.io/priority-boost"

// Options are the settings of Kueue that change what a Workload's status means. The zero value is Kueue as it ships.
type Options struct {
	// PriorityBoost is the gate of that name, and KeepReclaimable is the ReclaimablePods gate switched off.
	PriorityBoost, KeepReclaimable bool
	// RequeueByCreation is waitForPodsReady.requeuingStrategy.timestamp: Creation.
	RequeueByCreation bool
}

// Identity names a workload, and gives its place in a queue.
type Identity struct {
	Name, Namespace, UID string
	Priority             int64
	// Queued is when it joined its queue. It is zero for a workload that is submitted now, after all others.
	Queued time.Time
}

// IdentityOf reads a Workload's.
func IdentityOf(wl *api.Workload, options Options) Identity {
	id := Identity{wl.Name, wl.Namespace, string(wl.UID), int64(ptr.Deref(wl.Spec.Priority, 0)), wl.CreationTimestamp.Time}
	if boost, err := strconv.ParseInt(wl.Annotations[boostAnnotation], 10, 32); err == nil && options.PriorityBoost {
		id.Priority += boost
	}
	if evicted := meta.FindStatusCondition(wl.Status.Conditions, api.WorkloadEvicted); evicted != nil && evicted.Status == metav1.ConditionTrue &&
		(evicted.Reason == api.WorkloadEvictedByAdmissionCheck || evicted.Reason == api.WorkloadEvictedByPodsReadyTimeout && !options.RequeueByCreation) {
		id.Queued = evicted.LastTransitionTime.Time
	}
	return id
}

// Compare orders workloads as a queue does: the higher priority first, and then the earlier.
func (id Identity) Compare(other Identity) int {
	return cmp.Or(cmp.Compare(other.Priority, id.Priority), CompareTimes(id.Queued, other.Queued), cmp.Compare(id.UID, other.UID))
}

// CompareTimes orders times, with the zero time as now.
func CompareTimes(a, b time.Time) int {
	if a.IsZero() || b.IsZero() {
		return b.Compare(a)
	}
	return a.Compare(b)
}

// Unreclaimed is how many of a set's Pods still need quota.
func (o Options) Unreclaimed(wl *api.Workload, set string, count int64) int64 {
	for _, done := range wl.Status.ReclaimablePods {
		if string(done.Name) == set && !o.KeepReclaimable {
			return max(count-int64(done.Count), 0)
		}
	}
	return count
}
