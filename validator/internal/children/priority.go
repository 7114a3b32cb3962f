package children

import (
	corev1 "k8s.io/api/core/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// priorityClass returns the PriorityClass that a Pod names, if the input holds just one of that name.
func priorityClass(p *rule.Pass, pod *corev1.Pod) *schedulingv1.PriorityClass {
	if found := rule.Find[schedulingv1.PriorityClass](p.Input, "", pod.Spec.PriorityClassName); len(found) == 1 {
		return found[0].View.(*schedulingv1.PriorityClass)
	}
	return nil
}
