// Package admission says what a namespace, and the API server's admission plugins, ask of new objects:
// of those in the input, and of those that controllers create for them.
package admission

import (
	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	nodev1 "k8s.io/api/node/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/admission/policy"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/apiserver"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// Package holds the kinds that admission reads, what it does to a Pod, and its rules.
var Package = rule.Package{
	Kinds: []*rule.Kind{
		validated(corev1.GroupName, "LimitRange", apiserver.ApplyLimitRange),
		validated(corev1.GroupName, "ResourceQuota", apiserver.ApplyResourceQuota),
		validated(corev1.GroupName, "Namespace", applyNamespace, rule.LabelsPath),
		validated(schedulingv1.GroupName, "PriorityClass", apiserver.ApplyPriorityClass),
		validated(nodev1.GroupName, "RuntimeClass", apiserver.ApplyRuntimeClass),
		validated(admissionv1.GroupName, "ValidatingAdmissionPolicy", policy.ValidatePolicy),
		validated(admissionv1.GroupName, "ValidatingAdmissionPolicyBinding", policy.ValidateBinding),
		nodeKind(),
	},
	Mutators:    []rule.Mutator{apiserver.Store, rule.For(storeLimitDefaults)},
	PodMutators: []rule.PodMutator{admitPod},
	Rules: []*rule.Rule{
		namespaceComesLater,
		podPriorityClassMissing, priorityDefaultTwice, runtimeClassMissing, runtimeClassConflict, admissionSetsField,
		limitRangeRefusal, limitRangeInvalid,
		podSecurityRefusal, podSecurityWarning,
		quotaNeedsAmounts, quotaExceeded, quotaTooSmall,
		policyRefusal, policyUnbound,
	},
}

// validated is a kind that is read as context, and that gets a verdict of its own unless kubectl printed it.
func validated[T any](group, name string, apply func(written, old *T) field.ErrorList, significant ...rule.Path) *rule.Kind {
	kind := rule.ContextKind[T](group, name, significant...)
	kind.Validate = func(p *rule.Pass) field.ErrorList {
		old, _ := p.InCluster().(*T)
		return apply(p.View.(*T), old)
	}
	return kind
}
