// Package pod is the Pod, with the Services and claims that controllers make beside their Pods.
package pod

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/apiserver"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue/jobwebhook"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
)

// The kinds, for Object.Derive.
var (
	Kind = &rule.Kind{
		GroupKind: schema.GroupKind{Kind: "Pod"}, NewView: rule.View[corev1.Pod], Validate: validate, Workloads: rule.Adapter(adapt),
		Checks: map[*rule.Rule]func(*rule.Pass){jobwebhook.QueueNameInvalid: noteQueuedPod},
		Unread: []rule.Path{rule.ManagedFieldsPath, "status.containerStatuses", "status.initContainerStatuses"},
	}
	ServiceKind = madeByControllers("Service", apiserver.CreateService)
	ClaimKind   = madeByControllers("PersistentVolumeClaim", apiserver.CreateClaim)
)

// Package holds the kinds and their rules.
var Package = rule.Package{Kinds: []*rule.Kind{Kind, ServiceKind, ClaimKind}, Rules: []*rule.Rule{podImmutable}}

// madeByControllers is a kind that is only context in the input, and is validated where a controller creates it.
func madeByControllers[T any](name string, create func(*T) field.ErrorList) *rule.Kind {
	kind := rule.ContextKind[T](corev1.GroupName, name)
	kind.Validate = func(p *rule.Pass) field.ErrorList { return create(p.View.(*T)) }
	return kind
}

func validate(p *rule.Pass) field.ErrorList {
	pod := p.View.(*corev1.Pod)
	if old, exists := p.InCluster().(*corev1.Pod); exists {
		return apiserver.UpdatePod(pod, old)
	}
	return apiserver.CreatePod(pod, func(pod *corev1.Pod) {
		for _, mutate := range p.Input.PodMutators {
			mutate(p, pod)
		}
	})
}

func adapt(p *rule.Pass, pod *corev1.Pod) workload.Workload {
	return workload.Workload{Meta: &pod.ObjectMeta, MetaPath: "metadata", Home: workload.OnPod, PodSets: []workload.PodSet{{
		Name: string(api.DefaultPodSetName), Template: &corev1.PodTemplateSpec{ObjectMeta: pod.ObjectMeta, Spec: pod.Spec}, Replicas: 1, PerReplica: 1,
		Host: func() workload.Host {
			return workload.Host{Name: cmp.Or(pod.Spec.Hostname, p.Name), Subdomain: pod.Spec.Subdomain}
		},
	}}}
}

var noteQueuedPod = rule.For(func(p *rule.Pass, pod *corev1.Pod) {
	if pod.Labels[kueue.QueueLabel] != "" && p.Parent == nil && metav1.GetControllerOfNoCopy(pod) == nil {
		p.NotCheckedf(kueue.QueuePath, "Kueue's rules for plain Pods, and whether it would admit this one, are not checked: only JobSets and Jobs are.")
	}
})
