package route

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/quota"
)

// Obstacle says what keeps a queued workload from the scheduler, or returns "".
func (r *Route) Obstacle() string {
	switch {
	case !r.Queued || r.Prebuilt:
		return ""
	case r.Unnamed:
		return "it names no queue"
	case r.Workload.Submitted != nil && r.Workload.Submitted.Inactive:
		return "it is not active"
	case r.AdmissionGates() != "":
		return "it has the admission gates " + phrase.Value(r.AdmissionGates())
	case r.outOfRange():
		return "its Pods do not keep to a LimitRange"
	case len(r.RefusedClaims) > 0 || slices.ContainsFunc(r.ClaimTemplates, (*Reference).Broken):
		return "Kueue cannot count the devices that it claims"
	}
	return r.Closed()
}

// Closed says why the queues take nothing from the workload's namespace, whatever its size, or returns "".
func (r *Route) Closed() string {
	switch {
	case r.LocalQueue == nil:
	case r.LocalQueue.Broken():
		return "LocalQueue " + phrase.Value(r.QueueName) + " does not exist"
	case r.ClusterQueue == nil:
	case Stopped(r.LocalQueue.Target.View.(*api.LocalQueue).Spec.StopPolicy):
		return fmt.Sprintf("LocalQueue %q is on hold", r.QueueName)
	case r.ClusterQueue.Broken():
		return "ClusterQueue " + phrase.Value(r.ClusterQueue.Name) + " does not exist"
	case r.Queue == nil:
	case Stopped(r.Queue.Spec.StopPolicy):
		return fmt.Sprintf("ClusterQueue %q is on hold", r.Queue.Name)
	case r.Queue.Inactive:
		return fmt.Sprintf("ClusterQueue %q is inactive", r.Queue.Name)
	case r.Queue.Spec.NamespaceSelector == nil || len(r.Selection.Unmet) > 0:
		return fmt.Sprintf("ClusterQueue %q does not select the namespace", r.Queue.Name)
	}
	return ""
}

// outOfRange reports whether the Pods break a bound of a LimitRange that Kueue checks.
func (r *Route) outOfRange() bool {
	breaks := func(item Limit, amounts quota.Amounts) bool {
		return slices.ContainsFunc(amounts.Names(), func(name corev1.ResourceName) bool {
			most, bounded := item.Max[name]
			return bounded && amounts[name] > quota.AmountOf(name, most) || amounts[name] < quota.AmountOf(name, item.Min[name])
		})
	}
	for _, item := range r.Limits {
		for _, set := range r.Sets {
			if item.Type == corev1.LimitTypePod && breaks(item, set.Requests) ||
				item.Type == corev1.LimitTypeContainer && slices.ContainsFunc(set.Parts, func(p Part) bool {
					return p.Container && (breaks(item, quota.AmountsOf(p.Effective.Requests)) || breaks(item, quota.AmountsOf(p.Effective.Limits)))
				}) {
				return true
			}
		}
	}
	return false
}
