package apps

import (
	"cmp"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/utils/ptr"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/apiserver"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/operator"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/pod"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue/jobwebhook"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// handedDown are the labels that Kueue copies from a Deployment to its Pod template.
var handedDown = []string{kueue.QueueLabel, kueue.PriorityClassLabel}

var deploymentKind = &rule.Kind{
	GroupKind:   schema.GroupKind{Group: appsv1.GroupName, Kind: "Deployment"},
	Integration: workload.Integration{Framework: "deployment", Serving: true, SkipsTopology: true},
	NewView:     rule.View[appsv1.Deployment],
	Default:     func(p *rule.Pass) { jobwebhook.DefaultServing(p, handedDown...) },
	Validate:    validator(apiserver.Deployment),
	Workloads:   rule.Adapter(adaptDeployment),
	Children:    replicaSetOf,
}

// Kueue does not know the ReplicaSet. It sees each Pod like any other.
var replicaSetKind = &rule.Kind{
	GroupKind:   schema.GroupKind{Group: appsv1.GroupName, Kind: "ReplicaSet"},
	Integration: workload.Integration{Framework: kueue.PodFramework, OwnWebhook: true},
	NewView:     rule.View[appsv1.ReplicaSet],
	Validate:    validator(apiserver.ReplicaSet),
	Workloads: rule.Adapter(func(p *rule.Pass, set *appsv1.ReplicaSet) workload.Workload {
		return replicated(p, &set.ObjectMeta, &set.Spec.Template, set.Spec.Replicas, p.Name)
	}),
	Children: replicaOf,
}

func adaptDeployment(p *rule.Pass, d *appsv1.Deployment) workload.Workload {
	w := replicated(p, &d.ObjectMeta, &d.Spec.Template, d.Spec.Replicas, replicaSetName(p.Name))
	w.Home, w.Suspended = workload.OnDeployment, d.Status.ReadyReplicas == 0
	switch {
	case len(w.QueuedAs) == 0:
	case d.Labels[kueue.QueueLabel] != "" && d.Spec.Template.Labels[kueue.QueueLabel] == "" || !p.Readable(kueue.QueuePath):
		// Kueue did not hand the label down, and the queue rules say why.
		w.QueuedAs = nil
	default:
		w.QueuedAs[0].Inherited = map[string]rule.Path{}
		for _, key := range handedDown {
			if d.Labels[key] != "" && d.Labels[key] == d.Spec.Template.Labels[key] {
				w.QueuedAs[0].Inherited[key] = w.LabelPath(key)
			}
		}
	}
	return w
}

// replicated is the workload of a ReplicaSet of that name.
func replicated(p *rule.Pass, meta *metav1.ObjectMeta, template *corev1.PodTemplateSpec, replicas *int32, name string) workload.Workload {
	count, set := int64(ptr.Deref(replicas, 1)), podSet(template)
	set.Names = func() workload.Names {
		return workload.Names{Own: p.Name, Pods: report.Names{First: replicaName(name), Last: replicaName(name)}}
	}
	set.Host = func() workload.Host {
		return workload.Host{Name: cmp.Or(template.Spec.Hostname, replicaName(name)), Subdomain: template.Spec.Subdomain}
	}
	w := workload.Workload{
		Meta: meta, MetaPath: "metadata", PodSets: []workload.PodSet{set},
		Copies: &workload.Copies{Count: max(0, count), Path: replicasPath, Noun: "Pod"}, QueuedAs: workload.Nothing,
	}
	// A Deployment answers for the Pods of its ReplicaSets.
	if count > 0 && (p.Kind.Serving || metav1.GetControllerOfNoCopy(meta) == nil) {
		w.QueuedAs = []workload.Workload{pod.FromTemplate(p, set, count, replicasPath)}
	}
	return w
}

func replicaSetName(deployment string) string {
	const suffix = "-" + TemplateHash
	return deployment[:min(len(deployment), validation.DNS1123SubdomainMaxLength-len(suffix))] + suffix
}

func replicaName(replicaSet string) string {
	start := replicaSet + "-"
	return start[:min(len(start), validation.DNS1123LabelMaxLength-len(rule.RandomSuffix))] + rule.RandomSuffix
}

func replicaSetOf(p *rule.Pass) []*rule.Object {
	spec := p.View.(*appsv1.Deployment).Spec.DeepCopy()
	showPlan(p)
	NoteNoReplicas(p, ptr.Deref(spec.Replicas, 1))
	spec.Template.Labels = labels.Merge(spec.Template.Labels, labels.Set{appsv1.DefaultDeploymentUniqueLabelKey: TemplateHash})
	set := &appsv1.ReplicaSet{
		ObjectMeta: operator.OwnedMeta(p, replicaSetName(p.Name)),
		Spec:       appsv1.ReplicaSetSpec{Replicas: spec.Replicas, MinReadySeconds: spec.MinReadySeconds, Selector: spec.Selector, Template: spec.Template},
	}
	set.Labels = spec.Template.Labels
	return []*rule.Object{p.Derive(replicaSetKind, set.Name, set, func(path rule.Path) rule.Path {
		if path.Within(rule.LabelsPath) {
			return templatePath.Join(path)
		}
		return path
	})}
}

func replicaOf(p *rule.Pass) []*rule.Object {
	spec := &p.View.(*appsv1.ReplicaSet).Spec
	showPlan(p)
	if ptr.Deref(spec.Replicas, 1) == 0 {
		return nil
	}
	return []*rule.Object{derivePod(p, operator.NewTemplate(&spec.Template, templatePath), replicaName(p.Name))}
}
