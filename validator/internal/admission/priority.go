package admission

import (
	corev1 "k8s.io/api/core/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	"k8s.io/utils/ptr"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// resolvePriority is the Priority plugin, for the PriorityClasses in the input.
func resolvePriority(p *rule.Pass, pod *corev1.Pod) {
	if class := rule.LookupView[schedulingv1.PriorityClass](p, "", pod.Spec.PriorityClassName); class != nil && pod.Spec.Priority == nil {
		pod.Spec.Priority = &class.Value
	}
}

var admissionSetsField = &rule.Rule{
	ID:      "pod-field-set-by-cluster",
	Stage:   rule.Apply,
	Warning: true,
	Summary: "A Pod sets priority or overhead itself, which a cluster derives from a class and refuses if it differs.",
	Advice:  "Remove the field, and name a PriorityClass or a RuntimeClass.",
	Explains: []string{
		"the integer value of priority (*) must not be provided in pod spec",
		"Pod Overhead set without corresponding RuntimeClass defined Overhead",
	},
	Check: rule.For(func(p *rule.Pass, pod *corev1.Pod) {
		if p.InCluster() != nil {
			return
		}
		if priority := ptr.Deref(pod.Spec.Priority, 0); priority > 0 && pod.Spec.PriorityClassName == "" {
			p.Warnf("spec.priority", "A cluster sets a Pod's priority from its PriorityClass, and refuses this Pod unless its default class has the value %d. "+
				"Remove priority and set priorityClassName.", priority).
				DependsOn("spec.priorityClassName").Fix("Remove priority", manifest.Remove("spec.priority"))
		}
		if len(pod.Spec.Overhead) > 0 && pod.Spec.RuntimeClassName == nil {
			p.Warnf("spec.overhead", "A cluster sets a Pod's overhead from its RuntimeClass, and its RuntimeClass admission plugin refuses a Pod that has "+
				"overhead without one. Remove overhead, or set runtimeClassName.").AtKey().
				DependsOn("spec.runtimeClassName").Fix("Remove overhead", manifest.Remove("spec.overhead"))
		}
	}),
}
