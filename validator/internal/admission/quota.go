package admission

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	podresource "k8s.io/component-helpers/resource"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
)

func hardPath(name corev1.ResourceName) rule.Path { return rule.Path("spec.hard").Key(string(name)) }

func quotaOf(o *rule.Object) *corev1.ResourceQuota { return o.View.(*corev1.ResourceQuota) }

// quotasOver returns the ResourceQuotas that count the pass's object.
func (s *scene) quotasOver(p *rule.Pass) []*rule.Object {
	if p.Namespace == "" || p.Old != nil {
		return nil
	}
	quotas, _ := inNamespace[corev1.ResourceQuota](p, s)
	return slices.DeleteFunc(quotas, func(o *rule.Object) bool { return o == p.Object || !covers(p, quotaOf(o)) })
}

var quotaNeedsAmounts = &rule.Rule{
	ID:       "resource-quota-needs-amounts",
	Stage:    rule.Apply,
	Summary:  "A ResourceQuota counts cpu or memory, and a container does not give its request or limit.",
	Advice:   "Give every container, init containers too, the requests and limits that the quota counts.",
	Explains: []string{"is forbidden: failed quota: *: must specify", "failed quota: *: must specify"},
	Check: onNewPod(func(p *rule.Pass, s *scene, _ *corev1.Pod) {
		_, unusable := inNamespace[corev1.ResourceQuota](p, s)
		noteUnusable(p, unusable...)
		quotas := s.quotasOver(p)
		if len(quotas) == 0 || s.limitsUnknown || podresource.IsPodLevelResourcesSet(Pod(p)) {
			return
		}
		for path, c := range workload.Containers("spec", &Pod(p).Spec) {
			for _, quota := range quotas {
				reportUnspecified(p, quota, path.Child("resources"), c)
			}
		}
	}),
}

func reportUnspecified(p *rule.Pass, quota *rule.Object, at rule.Path, c *corev1.Container) {
	given := computeUsage(c.Resources.Requests, c.Resources.Limits)
	var missing []corev1.ResourceName
	var words []string
	var changes []manifest.Change
	for _, name := range slices.Sorted(maps.Keys(quotaOf(quota).Spec.Hard)) {
		side, of := sideOf(name)
		if _, has := given[name]; has || of != corev1.ResourceCPU && of != corev1.ResourceMemory || slices.Contains(words, side+"."+string(of)) {
			continue
		}
		missing, words = append(missing, name), append(words, side+"."+string(of))
		if request := p.WrittenValue(at.Child(requests).Key(string(of))); request != nil {
			changes = append(changes, manifest.Set(at.Child(limits).Key(string(of)), request))
		}
	}
	if len(missing) == 0 {
		return
	}
	f := p.Errorf(at, "ResourceQuota %q counts %s, which the container %s does not set, so the API server refuses %s. Set %[2]s under its resources.",
		quota.Name, phrase.And(words), phrase.Value(c.Name), Subject(p)).
		AtKey().DependsOn(at, "spec.resources").See(quota, hardPath(missing[0]), "the quota")
	if len(changes) == len(missing) {
		f.Fix("Limit it to what it requests", changes...)
	}
}

var quotaExceeded = &rule.Rule{
	ID:       "resource-quota-exceeded",
	Stage:    rule.Apply,
	Summary:  "A Pod, claim or other object takes more than a ResourceQuota allows, alone or with those before it in its file.",
	Advice:   "Ask for less, or have the namespace's admin raise the quota.",
	Explains: []string{"is forbidden: exceeded quota: *, requested: *, used: *, limited:", "exceeded quota: *, requested:"},
	Check: inScene(func(p *rule.Pass, s *scene) {
		// Whether an object of a kind that is not checked is new, and what it is called in the API, is not known.
		if _, isClaim := p.View.(*corev1.PersistentVolumeClaim); p.Parent == nil && !p.Checked() && !isClaim {
			return
		}
		for _, quota := range s.quotasOver(p) {
			usage, hard := usageOf(p), quotaOf(quota).Spec.Hard
			names := above(usage, hard)
			if len(names) == 0 {
				checkWithEarlier(p, quota)
			}
			for _, name := range names {
				path, takes, most := causeOf(p, name), usage[name], hard[name]
				subject := "this " + kindOf(p.Object)
				if p.Parent != nil {
					subject = "one " + kindOf(p.Object)
				}
				words := fmt.Sprintf("and %s alone takes %s. Ask for less, or have", subject, &takes)
				if most.IsZero() && path == rule.KindPath {
					words = fmt.Sprintf("so no %s can be created. Have", kindOf(p.Object))
				}
				p.Errorf(path, "ResourceQuota %q allows namespace %q %s of %s, %s the namespace's admin raise the quota.", quota.Name, p.Namespace, &most, name, words).
					DependsOn(AmountPaths(p)...).See(quota, hardPath(name), "the quota")
			}
		}
	}),
}

// causeOf returns the field that adds most to what the pass's object takes of a quota.
func causeOf(p *rule.Pass, name corev1.ResourceName) rule.Path {
	side, of := sideOf(name)
	if _, isPod := p.View.(*corev1.Pod); isPod && name != corev1.ResourcePods && name != countOf(p.Object) {
		return Largest(p, side, of)
	}
	if strings.HasSuffix(string(name), string(corev1.ResourceRequestsStorage)) {
		return "spec.resources.requests.storage"
	}
	return rule.KindPath
}

// Largest returns the request or limit of a resource that adds most to the pass's Pod's, as near to it as the text goes.
func Largest(p *rule.Pass, side string, name corev1.ResourceName) rule.Path {
	pod := Pod(p)
	amountIn := func(r corev1.ResourceRequirements) float64 {
		amount := r.Requests[name]
		if side == limits {
			amount = r.Limits[name]
		}
		return amount.AsApproximateFloat64()
	}
	at, most := rule.Path("spec.containers"), 0.0
	for path, c := range workload.Containers("spec", &pod.Spec) {
		if amount := amountIn(c.Resources); amount > most {
			at, most = path.Child("resources"), amount
		}
	}
	if own := p.View.(*corev1.Pod).Spec.Resources; own != nil && amountIn(*pod.Spec.Resources) > most {
		at = "spec.resources"
	}
	for _, written := range []string{side, limits} {
		if path := at.Child(written).Key(string(name)); p.Wrote(path) {
			return path
		}
	}
	return at
}

// AmountPaths lists the fields that decide what the pass's Pod or claim takes.
func AmountPaths(p *rule.Pass) []rule.Path {
	paths := []rule.Path{"spec.resources"}
	if pod, isPod := p.View.(*corev1.Pod); isPod {
		for path := range workload.Containers("spec", &pod.Spec) {
			paths = append(paths, path.Child("resources"), path.Child("restartPolicy"))
		}
	}
	return paths
}
