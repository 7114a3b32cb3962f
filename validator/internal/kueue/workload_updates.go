package kueue

import (
	"strings"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

const reservedAdvice = "Deactivate the Workload and wait for Kueue to release its quota, or delete it and create it again."

var workloadReserved = &rule.Rule{
	ID: "workload-reserved-immutable", Stage: rule.Apply, Releases: anyKueue,
	Summary: "An update changes the pod sets, queue, priority class or time limit of a Workload that holds quota.",
	Advice:  reservedAdvice,
	Explains: []string{
		"is immutable*while workload quota reserved",
		"vworkload.kb.io*spec.podSets*field is immutable",
		"podSetAssignments must have the same number of podSets as the spec",
	},
	Check: checkReservedPodSets,
	Sharpen: rule.Sharpen(func(p *rule.Pass, _ *api.Workload, problem rule.Problem) bool {
		if !strings.Contains(problem.Detail, "while workload quota reserved") || p.Old == nil {
			return restates(checkReservedPodSets, "same number of podSets as the spec")(p, problem)
		}
		// These CEL rules stand on the whole object, and their messages start with the field.
		field, _, _ := strings.Cut(problem.Detail, " ")
		if strings.Contains(problem.Detail, "evaluating rule") {
			return false
		}
		path, was := specPath.Join(rule.Path(field)), "not set"
		if value, ok := path.Get(p.Old.Value); ok {
			was = phrase.Value(value)
		}
		p.Errorf(path, "%s cannot change while the Workload holds quota (was %s). %s", field, was, reservedAdvice)
		return true
	}),
}

var checkReservedPodSets = rule.OnUpdate(func(p *rule.Pass, old, updated *api.Workload) {
	if !meta.IsStatusConditionTrue(old.Status.Conditions, api.WorkloadQuotaReserved) {
		if !p.Old.Stored && !equality.Semantic.DeepEqual(old.Spec, updated.Spec) {
			p.NotCheckedf(specPath, `Most of a Workload's spec cannot change while it holds quota, and the old file does not show whether it does. Give the old object as "kubectl get -o yaml" prints it.`)
		}
		return
	}
	if was, is := len(old.Spec.PodSets), len(updated.Spec.PodSets); was != is {
		p.Errorf(podSetsPath, "The number of pod sets cannot change from %d to %d while the Workload holds quota. %s", was, is, reservedAdvice).AtKey()
		return
	}
	for i, set := range updated.Spec.PodSets {
		was, path := old.Spec.PodSets[i], podSetsPath.Index(i)
		if set.Count > was.Count || set.Count < was.Count && !gate(p, gateElastic) {
			p.Errorf(path.Child("count"), "count cannot change from %d to %d while the Workload holds quota. %s", was.Count, set.Count, reservedAdvice)
		}
		if set.Count = was.Count; !equality.Semantic.DeepEqual(set, was) {
			p.Errorf(path, "The pod set %s cannot change while the Workload holds quota. %s", phrase.Value(string(was.Name)), reservedAdvice).
				DependsOn(path).See(p.Old, path, "as it was")
		}
	}
})
