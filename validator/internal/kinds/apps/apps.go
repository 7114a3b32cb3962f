// Package apps is the Deployment, the ReplicaSet and the StatefulSet.
package apps

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/apiserver"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/pod"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
)

const (
	replicasPath rule.Path = "spec.replicas"
	selectorPath rule.Path = "spec.selector"
	templatePath rule.Path = "spec.template"

	// TemplateHash stands for the hash that controllers make of a template. Three in four have this length, and none is longer.
	TemplateHash = "xxxxxxxxxx"
)

// Package holds the kinds and their rules.
var Package = rule.Package{
	Kinds: []*rule.Kind{deploymentKind, replicaSetKind, StatefulSetKind},
	Rules: []*rule.Rule{selectorMismatch, podMustKeepRunning, RolloutInvalid, fieldImmutable},
}

// validator makes a Kind.Validate.
func validator[T any](validate func(object, old *T) field.ErrorList) func(*rule.Pass) field.ErrorList {
	return func(p *rule.Pass) field.ErrorList {
		old, _ := p.InCluster().(*T)
		return validate(p.View.(*T), old)
	}
}

// podSet is one Pod of a template.
func podSet(template *corev1.PodTemplateSpec) workload.PodSet {
	return workload.PodSet{Name: string(api.DefaultPodSetName), Path: "spec", Template: template, TemplatePath: templatePath, Replicas: 1, PerReplica: 1}
}

// showPlan shows what an object creates, unless it is only a step on another's way.
func showPlan(p *rule.Pass) {
	if p.Value != nil && !p.Has("metadata.ownerReferences") && p.Readable("spec", rule.NamePath) {
		p.AddPlan(p.Workloads()[0].Plan())
	}
}

// NoteNoReplicas says that a queued object which is scaled to 0 has nothing for Kueue to admit.
func NoteNoReplicas(p *rule.Pass, replicas int32) {
	if replicas == 0 && p.Parent == nil && p.Has(kueue.QueuePath) {
		p.NotCheckedf(replicasPath, "With no replicas, Kueue makes no Workload for this %s. Whether it would admit one is not checked.", p.Kind.Kind)
	}
}

// newPod returns a Pod of the pass's object, made from its template.
func newPod(p *rule.Pass, name string, template *corev1.PodTemplateSpec) *corev1.Pod {
	template = template.DeepCopy()
	return &corev1.Pod{Spec: template.Spec, ObjectMeta: metav1.ObjectMeta{
		Name: name, Namespace: p.Namespace, Labels: template.Labels, Annotations: template.Annotations, Finalizers: template.Finalizers,
		OwnerReferences: apiserver.ControlledBy(p.Object),
	}}
}

// derivePod is Object.Derive, for a Pod whose paths are those of the template unless origin returns another.
func derivePod(p *rule.Pass, made *corev1.Pod, origin func(rule.Path) rule.Path) *rule.Object {
	child := p.Derive(pod.Kind, made.Name, made, func(path rule.Path) rule.Path {
		if path.Is(rule.NamePath) || path.Is(rule.NamespacePath) {
			return path
		}
		return cmp.Or(origin(path), templatePath.Join(path))
	})
	child.CheckedInParent = []rule.Path{"spec.restartPolicy"}
	return child
}
