// Package kueue holds the rules of Kueue's webhooks, for workloads and for queue objects.
package kueue

import "github.com/jobsetcheck/jobsetcheck/validator/internal/rule"

// Mutators are Kueue's mutating webhooks.
var Mutators = []rule.Mutator{defaultJob, defaultQueueObject}

// Rules are this package's rules.
var Rules = []*rule.Rule{
	// JobSets and Jobs.
	topologyConflict,
	topologyMisplaced,
	topologyValue,
	sliceIncomplete,
	sliceAboveCount,
	sliceRemainder,
	sliceConstraints,
	groupAnnotation,
	groupMembers,
	queueNameInvalid,
	prebuiltWorkloadInvalid,
	maxExecTimeInvalid,
	minParallelismInvalid,
	equalCompletionsInvalid,
	elasticUnsupported,
	admissionGatesInvalid,
	queueNameImmutable,
	priorityClassImmutable,
	runningJobImmutable,
	elasticImmutable,
	admissionGatesAdded,

	// Kueue's own kinds.
	versionField,
	admissionChecksOverridden,
	flavorResources,
	resourceGroupDuplicate,
	coveredResourceName,
	resourceGroupsTooLarge,
	limitWithoutCohort,
	lendingAboveQuota,
	quotaNegative,
	fairSharingWeight,
	namespaceSelectorInvalid,
	borrowWithoutReclaim,
	flavorPreference,
	admissionCheckFlavor,
	concurrentAdmission,
	flavorNodeLabels,
	flavorTaint,
	flavorToleration,
	topologyLevels,
	multiKueueSource,
	multiKueueDuplicate,
	queueObjectImmutable,
	workloadPodSet,
	workloadMinCount,
	workloadPriority,
	workloadReserved,
}
