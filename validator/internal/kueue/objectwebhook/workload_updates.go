package objectwebhook

import (
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/utils/ptr"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

const reservedAdvice = "Deactivate the Workload and wait for Kueue to release its quota, or delete it and create it again."

// The CRD says much of this in CEL, but over the status, which the schema check leaves out.
var workloadReserved = &rule.Rule{
	ID: "workload-reserved-immutable", Stage: rule.Apply, Releases: kueue.AnyRelease,
	Summary: "An update changes the pod sets, queue, priority class or time limit of a Workload that holds quota.",
	Advice:  reservedAdvice,
	Explains: []string{
		"is immutable*while workload quota reserved",
		"vworkload.kb.io*spec.podSets*field is immutable",
		"podSetAssignments must have the same number of podSets as the spec",
	},
	Check: rule.OnUpdate(func(p *rule.Pass, old, updated *api.Workload) {
		switch {
		case p.Old.Stored && meta.IsStatusConditionTrue(old.Status.Conditions, api.WorkloadQuotaReserved):
			checkReservedPodSets(p, old.Spec.PodSets, updated.Spec.PodSets)
			checkReservedSettings(p, old, updated)
		case !p.Old.Stored && !equality.Semantic.DeepEqual(old.Spec, updated.Spec):
			p.NotCheckedf(specPath, `Most of a Workload's spec cannot change while it holds quota, and the old file does not show whether it does. `+
				`Give the old object as "kubectl get -o yaml" prints it.`)
		}
	}),
}

func refuseWhileReserved(p *rule.Pass, path rule.Path, was any) {
	p.Errorf(path, "%s cannot change while the Workload holds quota (%s). %s", p.Written(path).Name(), phrase.Was(was), reservedAdvice).
		DependsOn(path).See(p.Old, path, "before the update")
}

func checkReservedSettings(p *rule.Pass, old, updated *api.Workload) {
	refuse := func(path rule.Path) {
		was, _ := p.Old.Written(path).Get(p.Old.Value)
		refuseWhileReserved(p, path, was)
	}
	if was, is := old.Spec.QueueName, updated.Spec.QueueName; was != is && (was != "" && is != "" || p.Input.Cluster.In(kueue.SinceV19)) {
		refuse(specPath.Child("queueName"))
	}
	was, is := ptr.Deref(old.Spec.PriorityClassRef, api.PriorityClassRef{}), ptr.Deref(updated.Spec.PriorityClassRef, api.PriorityClassRef{})
	if was.Group != is.Group || was.Name != is.Name && is.Group == api.PodPriorityClassGroup {
		refuse(priorityClassRefPath)
	}
	admitted := meta.IsStatusConditionTrue(old.Status.Conditions, api.WorkloadAdmitted)
	if admitted && !ptr.Equal(old.Spec.MaximumExecutionTimeSeconds, updated.Spec.MaximumExecutionTimeSeconds) {
		refuse(specPath.Child("maximumExecutionTimeSeconds"))
	}
}

func checkReservedPodSets(p *rule.Pass, old, updated []api.PodSet) {
	if len(old) != len(updated) {
		p.Errorf(podSetsPath, "The number of pod sets cannot change from %d to %d while the Workload holds quota. %s", len(old), len(updated), reservedAdvice).AtKey()
		return
	}
	for i, set := range updated {
		if set.Count < old[i].Count && kueue.Gate(p, kueue.GateElastic) {
			set.Count = old[i].Count
		}
		if equality.Semantic.DeepEqual(set, old[i]) {
			continue
		}
		// Through the Go type, so that equal quantities are spelt alike.
		for _, difference := range podSetsPath.Index(i).Diff(untyped(old[i].DeepCopy()), untyped(set.DeepCopy())) {
			refuseWhileReserved(p, difference.Path, difference.Old)
		}
	}
}

func untyped(set *api.PodSet) map[string]any {
	value, err := runtime.DefaultUnstructuredConverter.ToUnstructured(set)
	if err != nil {
		panic(err)
	}
	return value
}
