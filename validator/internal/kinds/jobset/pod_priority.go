package jobset

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/admission"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/apiserver"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/jobset/controller"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

var priorityNegative = &rule.Rule{
	ID:       "pod-priority-negative",
	Stage:    rule.Children,
	Summary:  "JobSet copies a Pod's priority into a label, and a negative number is not a valid label value.",
	Advice:   "Use a priority of 0 or more, or upgrade to JobSet v0.13.",
	Explains: []string{`metadata.labels: Invalid value: "-*": a valid label must be an empty string`},
	Releases: controller.SignedPriority,
	Reword: rule.Reword(func(p *rule.Pass, pod *corev1.Pod, problem rule.Problem) bool {
		// The webhook's label is the only one that the view lacks.
		priority := apiserver.Scalar(problem.BadValue)
		if !problem.Path.Is("metadata.labels") || priority == "" || priority[0] != '-' {
			return false
		}
		path := rule.Path("spec.priorityClassName")
		if pod.Spec.Priority != nil {
			path = "spec.priority"
		}
		f := p.Errorf(path, "These Pods have priority %s. %s copies it into the label %s, where a minus sign cannot come first, so every Pod is refused. "+
			"Use a priority of 0 or more, or JobSet v0.13.", priority, p.Input.Cluster.Of(release.JobSet), controller.PriorityKey).
			Offer(p.Input.Cluster.SwitchInto(release.JobSet.Since(controller.SignedPriority.Until)))
		if class := admission.DefaultPriorityClass(p); class != nil && pod.Spec.Priority == nil && pod.Spec.PriorityClassName == "" {
			f.Addf("They name no class, so they get PriorityClass %q, the cluster's default.", class.Name).See(class, "globalDefault", "the default")
		}
		return true
	}),
}
