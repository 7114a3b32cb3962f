package appwrapper

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
)

var podsMiscounted = &rule.Rule{
	ID: "appwrapper-miscounted", Stage: rule.Queue, Warning: true, Releases: kueue.AnyRelease,
	Summary: "A queued AppWrapper runs more than Kueue counts: more Pods, native sidecars, or resources set for a whole Pod.",
	Advice:  "Declare a pod set for each Pod template, or queue the component itself, without an AppWrapper.",
	Check: rule.For(func(p *rule.Pass, _ *appWrapper) {
		if !kueue.JobsOf(p)[0].Held(p) {
			return
		}
		for _, child := range p.Derived() {
			if child.Parent != p.Object {
				continue
			}
			on := p.On(child)
			for _, w := range on.Workloads() {
				for i := range w.PodSets {
					for _, f := range p.Collect(func() { checkCounted(on, &w, &w.PodSets[i], p.Workloads()[0].PodSets) }) {
						f.FollowsFrom(func(other *rule.Finding) bool { return other.Stage == rule.Apply })
					}
				}
			}
		}
	}),
}

// checkCounted holds one of a component's own pod sets against the AppWrapper's.
func checkCounted(p *rule.Pass, w *workload.Workload, set *workload.PodSet, counted []workload.PodSet) {
	pods, paths := set.Count(), set.CountPaths
	if w.Copies != nil {
		pods, paths = pods*w.Copies.Count, append([]rule.Path{w.Copies.Path}, paths...)
	}
	if pods <= 0 || !p.Readable(paths...) {
		return
	}
	const advice = "To have Kueue count it, queue the %s itself, without an AppWrapper."
	kind, k := p.Kind.Kind, indexOfTemplate(counted, p.Written(set.TemplatePath))
	switch {
	case k < 0 && slices.Contains(knownKinds, kind), k < 0 && !p.Wrote(set.SpecPath()):
		p.Warnf(rule.KindPath, "AppWrapper has no pod set for %s of this %s, so Kueue reserves no quota for it. "+advice, phrase.Value(set.Name), kind, kind)
		return
	case k < 0:
		p.Warnf(set.TemplatePath, "AppWrapper has no pod set for this template, so Kueue reserves no quota for its %s. Add it to the component's podSets.",
			phrase.Count(pods, "Pod")).AtKey()
		return
	case counted[k].Count() < pods && len(paths) > 0:
		f := p.Warnf(paths[len(paths)-1], "This makes %s, and Kueue reserves quota for the %d that AppWrapper counts.", phrase.Count(pods, "Pod"), counted[k].Count())
		if slices.Contains(knownKinds, kind) {
			f.Addf("To have it count them all, queue the %s itself, without an AppWrapper.", kind)
		} else {
			f.Addf("Raise replicas in the component's podSets.").See(p.Parent, counted[k].CountPaths[0], "the declared number")
		}
	}
	if set.Spec().Resources != nil {
		p.Warnf(set.SpecPath().Child("resources"), "In an AppWrapper, Kueue does not see resources that are set for a whole Pod. Set them on the containers.").AtKey()
	}
	for i, c := range set.Spec().InitContainers {
		if c.RestartPolicy != nil && *c.RestartPolicy == corev1.ContainerRestartPolicyAlways && len(c.Resources.Requests)+len(c.Resources.Limits) > 0 {
			p.Warnf(set.SpecPath().Child("initContainers").Index(i).Child("restartPolicy"),
				"In an AppWrapper, Kueue takes the sidecar %s for an init container that ends, and does not add its requests to the Pod's. "+advice,
				phrase.Value(c.Name), kind)
		}
	}
}
