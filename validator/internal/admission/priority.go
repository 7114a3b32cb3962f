package admission

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	schedulingdefaults "k8s.io/kubernetes/pkg/apis/scheduling/v1"
	"k8s.io/utils/ptr"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/handover"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

const priorityClassPath rule.Path = "spec.priorityClassName"

// priorityClass returns the class that a Pod gets by naming that one, or none. The object is nil for the two that every cluster has.
func (s *scene) priorityClass(p *rule.Pass, name string) (*rule.Object, *schedulingv1.PriorityClass) {
	if name == "" {
		return s.defaultPriorityClass(p)
	}
	for _, class := range schedulingdefaults.SystemPriorityClasses() {
		if class.Name == name {
			return nil, class
		}
	}
	return classIn[schedulingv1.PriorityClass](p, s, name)
}

// defaultPriorityClass takes the lowest of several, as a server does.
func (s *scene) defaultPriorityClass(p *rule.Pass) (object *rule.Object, lowest *schedulingv1.PriorityClass) {
	for _, name := range defaultClassNames(p.Input) {
		if o, class := classIn[schedulingv1.PriorityClass](p, s, name); class != nil && class.GlobalDefault && (lowest == nil || class.Value < lowest.Value) {
			object, lowest = o, class
		}
	}
	return object, lowest
}

type defaultClasses []string

// defaultClassNames lists the PriorityClasses that are the global default in some definition, or were before an update.
func defaultClassNames(in *rule.Input) []string {
	return rule.Memo(in, func(in *rule.Input) (names defaultClasses) {
		for _, o := range rule.Objects[schedulingv1.PriorityClass](in) {
			if (isDefault(o) || isDefault(o.Old)) && !slices.Contains(names, o.Name) {
				names = append(names, o.Name)
			}
		}
		return names
	})
}

func isDefault(o *rule.Object) bool {
	return o != nil && o.View.(*schedulingv1.PriorityClass).GlobalDefault
}

// DefaultPriorityClass returns the global default that the pass's Pod gets if it names no class, or nil.
func DefaultPriorityClass(p *rule.Pass) *rule.Object {
	o, _ := sceneOf(p).defaultPriorityClass(p)
	return o
}

// resolvePriority is the Priority plugin. It keeps what the Pod sets itself, which has its own finding if it differs.
func (s *scene) resolvePriority(p *rule.Pass, pod *corev1.Pod) {
	_, class := s.priorityClass(p, pod.Spec.PriorityClassName)
	if class == nil && pod.Spec.PriorityClassName != "" {
		return
	}
	class = cmp.Or(class, &schedulingv1.PriorityClass{})
	pod.Spec.PriorityClassName = class.Name
	pod.Spec.Priority = cmp.Or(pod.Spec.Priority, new(class.Value))
	pod.Spec.PreemptionPolicy = cmp.Or(pod.Spec.PreemptionPolicy, new(preemptionOf(class)))
}

func preemptionOf(class *schedulingv1.PriorityClass) corev1.PreemptionPolicy {
	return ptr.Deref(class.PreemptionPolicy, corev1.PreemptLowerPriority)
}

var podPriorityClassMissing = &rule.Rule{
	ID:       "pod-priority-class-missing",
	Stage:    rule.Apply,
	Summary:  "A Pod names a PriorityClass that does not exist.",
	Advice:   "Correct the name, or create the class.",
	Explains: []string{"is forbidden: no PriorityClass with name * was found", "no PriorityClass with name * was found"},
	Check: onNewPod(func(p *rule.Pass, s *scene, pod *corev1.Pod) {
		name := pod.Spec.PriorityClassName
		if _, class := s.priorityClass(p, name); class == nil && name != "" && !kueueLooksUp(p, name) {
			reportMissingClass[schedulingv1.PriorityClass](p, s, priorityClassPath, name)
		}
	}),
}

// kueueLooksUp reports whether Kueue needs that class for the job's Workload, so that the job stops at the queue stage, before any Pod is tried.
func kueueLooksUp(p *rule.Pass, name string) bool {
	w, _ := handover.OfPod(p)
	if w == nil || w.Gates() || w.Prebuilt || w.Workload.Meta.Labels[kueue.PriorityClassLabel] != "" {
		return false
	}
	for _, set := range w.Workload.PodSets {
		if first := set.Spec().PriorityClassName; first != "" {
			return first == name
		}
	}
	return false
}

var priorityDefaultTwice = &rule.Rule{
	ID:       "priority-default-twice",
	Stage:    rule.Apply,
	Summary:  "A PriorityClass is the global default, and the cluster already has one.",
	Advice:   "Keep globalDefault on one class.",
	Explains: []string{"PriorityClass * is already marked as default. Only one default can exist"},
	Check: rule.For(func(p *rule.Pass, class *schedulingv1.PriorityClass) {
		if !class.GlobalDefault || p.Stored || isDefault(p.Old) {
			return
		}
		before := &scene{until: p.Index}
		for _, name := range defaultClassNames(p.Input) {
			other := before.held(p, rule.Lookup[schedulingv1.PriorityClass](p, "", name))
			if name == p.Name || !isDefault(other) {
				continue
			}
			// Files that are checked together need not be applied together.
			severity, outcome := report.Warning, "Whichever is applied second is refused."
			if other.Stored || other.Text.Source.Old() || other.Text.Source == p.Text.Source {
				severity, outcome = report.Error, "This one is refused."
			}
			p.Reportf(severity, "globalDefault", "PriorityClass %q is the global default too, and a cluster has only one. %s Keep globalDefault on one of them.",
				name, outcome).
				See(other, "globalDefault", "the other default").Fix("Remove globalDefault", manifest.Remove("globalDefault"))
			return
		}
	}),
}
