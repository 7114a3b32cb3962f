package children

import (
	corev1 "k8s.io/api/core/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	"k8s.io/utils/ptr"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/children/controller"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// priorityClass returns the PriorityClass that a Pod names, if the input holds just one of that name.
func priorityClass(p *rule.Pass, pod *corev1.Pod) *schedulingv1.PriorityClass {
	if found := rule.Find[schedulingv1.PriorityClass](p.Input, "", pod.Spec.PriorityClassName); len(found) == 1 {
		return found[0].View.(*schedulingv1.PriorityClass)
	}
	return nil
}

var priorityNegative = &rule.Rule{
	ID:       "pod-priority-negative",
	Stage:    rule.Children,
	Summary:  "JobSet copies a Pod's priority into a label, and a negative number is not a valid label value.",
	Advice:   "Use a priority of 0 or more, or upgrade to JobSet v0.13.",
	Explains: []string{`metadata.labels: Invalid value: "-*": a valid label must be an empty string`},
	Releases: controller.SignedPriority,
	Reword: rule.Reword(func(p *rule.Pass, pod *corev1.Pod, problem rule.Problem) bool {
		// The webhook's label is the only one that the view lacks.
		priority := scalar(problem.BadValue)
		if !problem.Path.Is("metadata.labels") || priority == "" || priority[0] != '-' {
			return false
		}
		path := rule.Path("spec.priorityClassName")
		if pod.Spec.Priority != nil {
			path = "spec.priority"
		}
		p.Errorf(path, "These Pods have priority %s. %s copies it into the label %s, where a minus sign cannot come first, so every Pod is refused. "+
			"Use a priority of 0 or more, or JobSet v0.13.", priority, p.Input.Cluster.Of(release.JobSet), controller.PriorityKey).
			Offer(p.Input.Cluster.SwitchInto(release.JobSet.Since(controller.SignedPriority.Until)))
		return true
	}),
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
		if stored(p) != nil {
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
