// Package queueing decides whether Kueue could ever admit a workload, with every queue empty.
//
// An inquiry follows one subject: along the chain of queue objects (chain.go), through what its Pods
// request (demand.go), to flavors and quota (assign.go) and to Nodes (place.go).
//
// One rule that holds without Kueue is here because it reads the same Nodes (exclusive.go).
package queueing

import "github.com/jobsetcheck/jobsetcheck/validator/internal/rule"

// Package holds the rules.
var Package = rule.Package{Rules: []*rule.Rule{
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
}}
