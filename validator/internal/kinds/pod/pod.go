// Package pod is the Pod, alone or in a group that Kueue admits together, with the Services and claims that controllers make beside their Pods.
package pod

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/apiserver"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
)

// The kinds, for Object.Derive.
var (
	Kind = &rule.Kind{
		GroupKind: schema.GroupKind{Kind: "Pod"}, Integration: workload.Integration{Framework: kueue.PodFramework},
		NewView: rule.View[corev1.Pod], Default: linkMembers, Validate: validate, Workloads: rule.Adapter(adapt),
		Unread: []rule.Path{rule.ManagedFieldsPath, "status.containerStatuses", "status.initContainerStatuses"},
	}
	ServiceKind = madeByControllers("Service", apiserver.CreateService)
	ClaimKind   = madeByControllers("PersistentVolumeClaim", apiserver.CreateClaim)
)

// Package holds the kinds and their rules.
var Package = rule.Package{Kinds: []*rule.Kind{Kind, ServiceKind, ClaimKind}, Rules: []*rule.Rule{
	podImmutable, groupKeysInvalid, groupImmutable, managedLabelInvalid, queuedNodeName, groupIncomplete, groupMismatch,
}}

// madeByControllers is a kind that is only context in the input, and is validated where a controller creates it.
func madeByControllers[T any](name string, create func(*T) field.ErrorList) *rule.Kind {
	kind := rule.ContextKind[T](corev1.GroupName, name)
	kind.Validate = func(p *rule.Pass) field.ErrorList { return create(p.View.(*T)) }
	return kind
}

func validate(p *rule.Pass) field.ErrorList {
	pod := p.View.(*corev1.Pod)
	if old, exists := p.InCluster().(*corev1.Pod); exists {
		if p.Old != nil && !p.Old.Stored && gated(p.On(p.Old)) {
			// It may still be waiting, and then its placement can be narrowed.
			pod, old = withAdmissionGate(pod), withAdmissionGate(old)
		}
		return apiserver.UpdatePod(pod, old)
	}
	return apiserver.CreatePod(pod, func(pod *corev1.Pod) {
		for _, mutate := range p.Input.PodMutators {
			mutate(p, pod)
		}
	})
}
