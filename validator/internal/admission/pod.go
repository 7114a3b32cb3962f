package admission

import (
	corev1 "k8s.io/api/core/v1"
	coredefaults "k8s.io/kubernetes/pkg/apis/core/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/apiserver"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/handover"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// admitPod is what becomes of a new Pod before any webhook sees it: Kueue's writes to its template, and then the plugins, in a server's order.
func admitPod(p *rule.Pass, pod *corev1.Pod) {
	handover.Apply(p, pod)
	if !policiesOf(p.Input).present || !submitted(p) {
		return
	}
	s := sceneOf(p)
	if len(s.limitRanges) > 0 {
		// The Pod's own requests are defaulted from its containers before those get theirs.
		coredefaults.SetDefaults_Pod(pod)
		for _, supply := range suppliesFor(&pod.Spec, s.limitRanges) {
			supply.give()
		}
	}
	s.resolvePriority(p, pod)
	s.resolveRuntimeClass(p, pod)
}

// Pod returns the pass's Pod as a server would store it. Rules must not change it.
func Pod(p *rule.Pass) *corev1.Pod {
	return rule.Once(p, func(p *rule.Pass) *corev1.Pod {
		pod := p.View.(*corev1.Pod).DeepCopy()
		if !p.Stored {
			for _, mutate := range p.Input.PodMutators {
				mutate(p, pod)
			}
			apiserver.TolerateLostNodes(&pod.Spec)
			apiserver.PreparePod(pod)
		}
		coredefaults.SetObjectDefaults_Pod(pod)
		return pod
	})
}

// Subject is what a message calls the pass's Pod, which stands for all of its template's.
func Subject(p *rule.Pass) string {
	if p.Parent == nil {
		return "this Pod"
	}
	return "these Pods"
}

// heldBack reports whether Kueue suspends the pass's job, so that what keeps it in its queue comes before any Pod is tried.
func heldBack(p *rule.Pass) bool {
	w, _ := handover.OfPod(p)
	return w != nil && !w.Gates()
}
