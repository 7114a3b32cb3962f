// Package queueing decides whether Kueue could ever admit a workload, with every queue empty.
//
// An inquiry follows one subject: along the chain of queue objects (chain.go), through what its Pods
// request (demand.go), to flavors and quota (assign.go) and to Nodes (place.go). Where the input defines
// a name more than once, it is repeated for each reading (readings.go).
//
// One rule that holds without Kueue is here because it reads the same Nodes (exclusive.go).
package queueing

import (
	corev1 "k8s.io/api/core/v1"
	nodev1 "k8s.io/api/node/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// Kinds are the built-in kinds that admission depends on.
var Kinds = []*rule.Kind{
	contextKind[corev1.LimitRange](corev1.GroupName, "LimitRange"),
	contextKind[corev1.Namespace](corev1.GroupName, "Namespace"),
	contextKind[corev1.Node](corev1.GroupName, "Node"),
	contextKind[schedulingv1.PriorityClass](schedulingv1.GroupName, "PriorityClass"),
	contextKind[nodev1.RuntimeClass](nodev1.GroupName, "RuntimeClass"),
}

func contextKind[T any](group, name string) *rule.Kind {
	return &rule.Kind{GroupKind: schema.GroupKind{Group: group, Kind: name}, NewView: rule.View[T], Context: true}
}

// Rules are this package's rules.
var Rules = []*rule.Rule{
	queueLabelIgnored,
	queueNameMissing,
	podSetLimit,
	priorityClassMissing,
	topologyNameTooLong,
	queuedJobDuplicate,
	localQueueMissing,
	clusterQueueMissing,
	queueOnHold,
	flavorMissing,
	topologyMissing,
	admissionCheckMissing,
	admissionCheckInactive,
	admissionCheckConflict,
	cohortCycle,
	namespaceNotSelected,
	limitRangeViolated,
	resourceClaimUnsupported,
	resourceNotCovered,
	noRequests,
	quotaExceeded,
	flavorTaintNotTolerated,
	flavorSelectorMismatch,
	flavorLabelsConflict,
	flavorTopologyMismatch,
	topologyLevelMismatch,
	topologyNoNodes,
	topologyNoRoom,
	leaderFitsNoNode,
}
