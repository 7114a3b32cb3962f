// Package apps is the Deployment, the ReplicaSet and the StatefulSet.
package apps

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/operator"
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

// showPlan shows what an object creates, unless it is an export of what another object created.
func showPlan(p *rule.Pass) {
	if !p.Has("metadata.ownerReferences") {
		operator.AddPlan(p, p.Workloads()[0])
	}
}

// NoteNoReplicas says that a queued object which is scaled to 0 has nothing for Kueue to admit.
func NoteNoReplicas(p *rule.Pass, replicas int32) {
	if replicas == 0 && p.Parent == nil && p.Has(kueue.QueuePath) {
		p.NotCheckedf(replicasPath, "With no replicas, Kueue makes no Workload for this %s. Whether it would admit one is not checked.", p.Kind.Kind)
	}
}

// derivePod returns the Pod that a template makes. Kueue gates such a Pod, so it exists before admission.
func derivePod(p *rule.Pass, t *operator.Template, name string) *rule.Object {
	child := t.Pod(p, name, rule.NamePath)
	child.AfterAdmission, child.CheckedInParent = false, []rule.Path{"spec.restartPolicy"}
	return child
}
