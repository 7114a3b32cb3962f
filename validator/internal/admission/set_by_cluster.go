package admission

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

var admissionSetsField = &rule.Rule{
	ID:      "pod-field-set-by-cluster",
	Stage:   rule.Apply,
	Summary: "A Pod sets priority, preemptionPolicy or overhead itself, which a cluster derives from a class and refuses if it differs.",
	Advice:  "Remove the field, and name a PriorityClass or a RuntimeClass.",
	Explains: []string{
		"the integer value of priority (*) must not be provided in pod spec",
		"the string value of PreemptionPolicy (*) must not be provided in pod spec",
		"Pod Overhead set without corresponding RuntimeClass defined Overhead",
		"Pod's Overhead doesn't match RuntimeClass's defined Overhead",
	},
	Check: rule.OnCreate(func(p *rule.Pass, pod *corev1.Pod) {
		if !submitted(p) || pod.Spec.Priority == nil && pod.Spec.PreemptionPolicy == nil && len(pod.Spec.Overhead) == 0 {
			return
		}
		for _, f := range p.Collect(func() { checkPriorityFields(p, pod); checkOverhead(p, pod) }) {
			temper(p, f.Fix("Remove "+f.Path.Last(), manifest.Remove(f.Path)))
		}
	}),
}

func checkPriorityFields(p *rule.Pass, pod *corev1.Pod) {
	o, class := sceneOf(p).priorityClass(p, pod.Spec.PriorityClassName)
	if class == nil && pod.Spec.PriorityClassName != "" {
		return
	}
	differs := func(field string, has, derived any) {
		path := rule.Path("spec").Child(field)
		advice := fmt.Sprintf("Remove %s, and set priorityClassName to a class that has it.", field)
		var f *rule.Finding
		switch {
		case class != nil:
			f = p.Errorf(path, "%s is %v, but PriorityClass %q gives %v, so the API server refuses %s. %s", field, has, class.Name, derived, Subject(p), advice)
		case allKnown[schedulingv1.PriorityClass](p.Input):
			f = p.Errorf(path, "%s is %v, but a Pod without a PriorityClass gets %v, so the API server refuses %s. %s", field, has, derived, Subject(p), advice)
		default:
			f = p.Warnf(path, "A cluster sets a Pod's %s from its PriorityClass, and refuses this Pod unless its default class has the value %v. %s", field, has, advice)
		}
		if f.DependsOn(priorityClassPath); o != nil {
			f.See(o, rule.NamePath, "the class")
		}
	}
	given := class
	if given == nil {
		given = &schedulingv1.PriorityClass{}
	}
	// A negative priority with no class in sight is more likely the cluster's default than a mistake.
	if has := pod.Spec.Priority; has != nil && *has != given.Value && (*has > 0 || class != nil || allKnown[schedulingv1.PriorityClass](p.Input)) {
		differs("priority", *has, given.Value)
	}
	// The two system classes are stored with the default policy too.
	if has := pod.Spec.PreemptionPolicy; has != nil && *has != preemptionOf(given) && (*has == corev1.PreemptNever || *has == corev1.PreemptLowerPriority) {
		differs("preemptionPolicy", *has, preemptionOf(given))
	}
}

func checkOverhead(p *rule.Pass, pod *corev1.Pod) {
	const path rule.Path = "spec.overhead"
	o, class := sceneOf(p).runtimeClass(p, pod)
	switch {
	case len(pod.Spec.Overhead) == 0:
	case pod.Spec.RuntimeClassName == nil:
		p.Errorf(path, "A cluster sets a Pod's overhead from its RuntimeClass, and refuses a Pod that has overhead without one. "+
			"Remove overhead, or set runtimeClassName.").
			AtKey().DependsOn(runtimeClassPath)
	case class != nil && (class.Overhead == nil || !equality.Semantic.DeepEqual(class.Overhead.PodFixed, pod.Spec.Overhead)):
		p.Errorf(path, "This overhead is not that of RuntimeClass %q, so the API server refuses %s. Remove it: the cluster fills it in.", o.Name, Subject(p)).
			AtKey().DependsOn(runtimeClassPath, path).See(o, "overhead", "the class")
	}
}
