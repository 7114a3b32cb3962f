package appwrapper

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/operator"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/view"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
)

func adapt(p *rule.Pass, wrapper *appWrapper) workload.Workload {
	w := workload.Workload{
		Meta: &wrapper.ObjectMeta, MetaPath: "metadata", Home: workload.OnOtherJob, SuspendPath: "spec.suspend", Suspended: wrapper.Spec.Suspend,
		ManagedByPath: managedByPath, ManagedElsewhere: operator.Elsewhere(wrapper.Spec.ManagedBy, controller),
		PodSetsPath: componentsPath, PodSetNoun: "pod set",
	}
	for _, c := range wrapper.components() {
		for _, set := range c.podSets() {
			if c.podSpec(set.TemplatePath) == nil {
				continue
			}
			// A value of the wrong type has its own finding.
			var written corev1.PodTemplateSpec
			view.Fill(&written, c.at(set.TemplatePath))
			set.Name, set.NamePath, set.Template = fmt.Sprintf("%s-%d", p.Name, len(w.PodSets)), rule.NamePath, seenByKueue(&written)
			w.PodSets = append(w.PodSets, set)
		}
	}
	return w
}

// seenByKueue is the part of a Pod template that AppWrapper's library hands on. It has no restartPolicy for an init container,
// no resources for the Pod as a whole, no claims and no RuntimeClass, so Kueue counts none of those.
func seenByKueue(template *corev1.PodTemplateSpec) *corev1.PodTemplateSpec {
	containers := func(written []corev1.Container) (kept []corev1.Container) {
		for _, c := range written {
			kept = append(kept, corev1.Container{
				Name: c.Name, Image: c.Image, Command: c.Command, Args: c.Args, SecurityContext: c.SecurityContext,
				Resources: corev1.ResourceRequirements{Requests: c.Resources.Requests, Limits: c.Resources.Limits},
			})
		}
		return kept
	}
	spec := &template.Spec
	return &corev1.PodTemplateSpec{
		ObjectMeta: metav1.ObjectMeta{Labels: template.Labels, Annotations: template.Annotations},
		Spec: corev1.PodSpec{
			InitContainers: containers(spec.InitContainers), Containers: containers(spec.Containers), Overhead: spec.Overhead,
			NodeSelector: spec.NodeSelector, NodeName: spec.NodeName, Affinity: spec.Affinity, Tolerations: spec.Tolerations,
			TopologySpreadConstraints: spec.TopologySpreadConstraints, SchedulerName: spec.SchedulerName, PriorityClassName: spec.PriorityClassName,
			RestartPolicy: spec.RestartPolicy, SecurityContext: spec.SecurityContext,
		},
	}
}
