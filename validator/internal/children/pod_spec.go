package children

import (
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// podSpec returns the Pod spec of a Job or a Pod, with its path, and nil for any other object.
func podSpec(p *rule.Pass) (*corev1.PodSpec, rule.Path) {
	switch view := p.View.(type) {
	case *batchv1.Job:
		return &view.Spec.Template.Spec, "spec.template.spec"
	case *corev1.Pod:
		return &view.Spec, "spec"
	}
	return nil, ""
}

// inPod makes a Reword for the problems in a Job's or a Pod's spec whose paths end in one of the patterns.
func inPod(reword func(*rule.Pass, rule.Problem) bool, patterns ...rule.Path) func(*rule.Pass, rule.Problem) bool {
	return func(p *rule.Pass, problem rule.Problem) bool {
		spec, at := podSpec(p)
		return spec != nil && problem.Path.Within(at) && slices.ContainsFunc(patterns, problem.Path.EndsWith) && reword(p, problem)
	}
}

// asWritten returns a value in the spelling of the text, for a message or a fix.
func asWritten(p *rule.Pass, path rule.Path) any {
	value, _ := p.Written(path).Get(p.Root().Text.Value)
	if value == nil {
		value, _ = path.Get(p.Value)
	}
	return value
}

// has reports whether the object being worded has a value at path.
func has(p *rule.Pass, path rule.Path) bool {
	value, _ := path.Get(p.Value)
	return value != nil
}
