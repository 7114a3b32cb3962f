// Package queuerules words what Kueue does with a workload: as findings, as a route to draw, and as what happens now.
//
// Package route follows a workload to its ClusterQueue and asks the scheduler, once for each object. Every rule here reads that result.
package queuerules

import (
	"github.com/jobsetcheck/jobsetcheck/validator/internal/queuerules/route"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

const specPath rule.Path = "spec"

// Package holds the rules, in the order in which a workload meets them.
var Package = rule.Package{
	Kinds: []*rule.Kind{rule.ContextKind[route.ResourceClaimTemplate]("resource.k8s.io", "ResourceClaimTemplate")},
	Rules: []*rule.Rule{
		queueLabelIgnored,
		queueNameMissing,
		podSetLimit,
		podSetInvalid,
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
		claimTemplateMissing,
		deviceClassUnmapped,
		resourceNotCovered,
		noRequests,
		quotaExceeded,
		replicasDoNotFit,
		flavorTaintNotTolerated,
		flavorSelectorMismatch,
		flavorLabelsConflict,
		flavorTopologyMismatch,
		topologyLevelMismatch,
		topologyNoNodes,
		topologyNoRoom,
		leaderFitsNoNode,
		waitingForQuota,
		changeStrandsWorkload,
		changeFreesWorkload,
	},
	Describers: []rule.Describer{{Stage: rule.Queue, Describe: rule.All(onRoutes(describe), describeNow)}},
}

// describe adds to the report what holds whichever rules fire: that the stage concerns the object, what it leaves undecided, and the route.
func describe(s subject) {
	if s.Workload == nil || s.Queued {
		s.Conclude(report.Passed)
	}
	s.listNotChecked()
	if s.Queued && !s.Unnamed && !s.Prebuilt {
		s.AddRoute(s.draw())
	}
}
