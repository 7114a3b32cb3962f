// Package admission says what a namespace, and the API server's admission plugins, ask of a Pod.
package admission

import (
	corev1 "k8s.io/api/core/v1"
	nodev1 "k8s.io/api/node/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// Package holds the kinds that admission reads, what it does to a Pod, and its rules.
var Package = rule.Package{
	Kinds: []*rule.Kind{
		rule.ContextKind[corev1.LimitRange](corev1.GroupName, "LimitRange"),
		rule.ContextKind[corev1.Namespace](corev1.GroupName, "Namespace", rule.LabelsPath),
		nodeKind(),
		rule.ContextKind[schedulingv1.PriorityClass](schedulingv1.GroupName, "PriorityClass"),
		rule.ContextKind[nodev1.RuntimeClass](nodev1.GroupName, "RuntimeClass"),
	},
	PodMutators: []rule.PodMutator{resolvePriority, matchRequests},
	Rules:       []*rule.Rule{admissionSetsField, limitRangeRefusal},
}
