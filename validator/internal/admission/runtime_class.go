package admission

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	nodev1 "k8s.io/api/node/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/handover"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

const runtimeClassPath rule.Path = "spec.runtimeClassName"

func (s *scene) runtimeClass(p *rule.Pass, pod *corev1.Pod) (*rule.Object, *nodev1.RuntimeClass) {
	if pod.Spec.RuntimeClassName == nil {
		return nil, nil
	}
	o, class := classIn[nodev1.RuntimeClass](p, s, *pod.Spec.RuntimeClassName)
	if o == nil || !usable(p, o) {
		return nil, nil
	}
	return o, class
}

// RuntimeClass returns the class of the pass's Pod, or nil if it names none or the input lacks it.
func RuntimeClass(p *rule.Pass) *rule.Object {
	o, _ := sceneOf(p).runtimeClass(p, p.View.(*corev1.Pod))
	return o
}

// ClassSelectorPath is the place of one key of a RuntimeClass's node selector.
func ClassSelectorPath(key string) rule.Path { return rule.Path("scheduling.nodeSelector").Key(key) }

// resolveRuntimeClass is the RuntimeClass plugin. Where the Pod's selector conflicts with the class's, the Pod's stays.
func (s *scene) resolveRuntimeClass(p *rule.Pass, pod *corev1.Pod) {
	_, class := s.runtimeClass(p, pod)
	if class == nil {
		return
	}
	if class.Overhead != nil {
		pod.Spec.Overhead = class.Overhead.PodFixed.DeepCopy()
	}
	if class.Scheduling != nil {
		pod.Spec.NodeSelector = labels.Merge(class.Scheduling.NodeSelector, pod.Spec.NodeSelector)
		pod.Spec.Tolerations = append(pod.Spec.Tolerations, class.Scheduling.Tolerations...)
	}
}

var runtimeClassMissing = &rule.Rule{
	ID:       "runtime-class-missing",
	Stage:    rule.Apply,
	Summary:  "A Pod names a RuntimeClass that does not exist.",
	Advice:   "Correct the name, or create the class.",
	Explains: []string{`pod rejected: RuntimeClass "*" not found`},
	Check: onNewPod(func(p *rule.Pass, s *scene, pod *corev1.Pod) {
		if name := pod.Spec.RuntimeClassName; name != nil {
			reportMissingClass[nodev1.RuntimeClass](p, s, runtimeClassPath, *name)
		}
	}),
}

var runtimeClassConflict = &rule.Rule{
	ID:       "runtime-class-conflict",
	Stage:    rule.Apply,
	Summary:  "A Pod's RuntimeClass selects other Nodes than the Pod does, or than the flavor that Kueue gives it.",
	Advice:   "Make the selectors agree, or use another class or flavor.",
	Explains: []string{"conflict: runtimeClass.scheduling.nodeSelector[*] = *; pod.spec.nodeSelector[*] ="},
	Check: onNewPod(func(p *rule.Pass, s *scene, written *corev1.Pod) {
		o, class := s.runtimeClass(p, written)
		if class == nil || class.Scheduling == nil {
			return
		}
		for _, key := range slices.Sorted(maps.Keys(class.Scheduling.NodeSelector)) {
			wants, has := class.Scheduling.NodeSelector[key], Pod(p).Spec.NodeSelector[key]
			if wants == has {
				continue
			}
			var f *rule.Finding
			path := handover.NodeSelector.Key(key)
			if flavor := handover.InTemplate(p).SelectedBy(key); flavor != nil && !p.Wrote(path) {
				f = p.Errorf(runtimeClassPath, "RuntimeClass %q selects Nodes with %s=%s, and Kueue adds %[2]s=%[4]s from ResourceFlavor %q, so the API server "+
					"refuses %s. "+
					"Select %[2]s=%[3]s in the template, so that Kueue looks for such a flavor, or ask the queue's admin for one.",
					o.Name, key, wants, has, flavor.Name, Subject(p)).
					See(flavor.Object, handover.NodeLabelPath(key), "the flavor's label")
			} else {
				f = p.Errorf(path, "RuntimeClass %q selects Nodes with %s=%s, so the API server refuses %s for selecting %s. Remove the selector, or use another class.",
					o.Name, key, wants, Subject(p), phrase.Value(has)).Fix("Remove the selector", manifest.Remove(path))
			}
			f.DependsOn(runtimeClassPath).See(o, ClassSelectorPath(key), "the class's selector")
		}
	}),
}
