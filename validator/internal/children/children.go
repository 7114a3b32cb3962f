// Package children judges Jobs, Pods, Services and claims, whether pasted or made for a JobSet.
// Package controller builds them and package apiserver validates them; the rules here word the outcome.
package children

import (
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

var (
	jobKind     = &rule.Kind{GroupKind: schema.GroupKind{Group: "batch", Kind: "Job"}, NewView: rule.View[batchv1.Job], Children: ofJob}
	podKind     = &rule.Kind{GroupKind: schema.GroupKind{Kind: "Pod"}, NewView: rule.View[corev1.Pod]}
	serviceKind = &rule.Kind{GroupKind: schema.GroupKind{Kind: "Service"}, NewView: rule.View[corev1.Service], Context: true}
	claimKind   = &rule.Kind{GroupKind: schema.GroupKind{Kind: "PersistentVolumeClaim"}, NewView: rule.View[corev1.PersistentVolumeClaim], Context: true}
)

// Kinds are the built-in kinds that an input may hold.
var Kinds = []*rule.Kind{jobKind, podKind, serviceKind, claimKind}

// Mutators are Kubernetes' own defaulting, which precedes every webhook.
var Mutators = []rule.Mutator{rule.For(defaultJob)}

// Rules are this package's rules, in the order in which they may reword an error.
var Rules = []*rule.Rule{
	replicasNegative, replicasAllZero, dependsOnItself, parallelismZero,
	exclusiveNonIndexed, exclusiveTopologyInvalid, priorityNegative, admissionSetsField,
	generatedName, jobSelector, jobExportReapplied, jobImmutable, podImmutable,
	completionsMissing, indexedModeRequired, perIndexLimitMissing,
	jobRestartPolicy, podFailurePolicyRestart, podFailurePolicyRule,
	containerImage, envSource, probeHandler, initContainerProbe, hostPort, podNameFormat, tolerationInvalid,
	resourceName, resourceFraction, resourceNeedsLimit, requestAboveLimit,
	mountWithoutVolume, volumeSources, fileMode, claimIncomplete,
	podFieldConflict, limitRangeRefusal,
}
