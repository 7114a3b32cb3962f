// Package jobwebhook is Kueue's one webhook for jobs of every kind. It reads them through package workload alone.
package jobwebhook

import (
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// Package holds the webhook's defaults and rules.
var Package = rule.Package{Mutators: []rule.Mutator{defaultJob}, Rules: []*rule.Rule{
	topologyConflict,
	topologyMisplaced,
	topologyValue,
	sliceIncomplete,
	sliceAboveCount,
	sliceRemainder,
	sliceConstraints,
	groupAnnotation,
	groupMembers,
	QueueNameInvalid,
	prebuiltWorkloadInvalid,
	maxExecTimeInvalid,
	elasticUnsupported,
	admissionGatesInvalid,
	QueueNameImmutable,
	priorityClassImmutable,
	RunningJobImmutable,
	QueuedTemplateImmutable,
	QueuedSizeImmutable,
	elasticImmutable,
	admissionGatesAdded,
}}
