// Package objectwebhook holds Kueue's own kinds, and the defaults and rules of their webhooks.
package objectwebhook

import "github.com/jobsetcheck/jobsetcheck/validator/internal/rule"

// Package holds them.
var Package = rule.Package{Kinds: kinds, Mutators: []rule.Mutator{defaultQueueObject}, Rules: []*rule.Rule{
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
}}
