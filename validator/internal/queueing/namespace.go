package queueing

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

var namespaceNotSelected = &rule.Rule{
	ID: "namespace-not-selected", Stage: rule.Queue, Releases: anyKueue,
	Summary:  "A ClusterQueue's namespaceSelector does not match the workload's namespace. An omitted one matches nothing.",
	Advice:   `Write "namespaceSelector: {}" to admit from every namespace, or label the namespace.`,
	Explains: []string{"workload namespace doesn't match ClusterQueue selector"},
}

const selectorPath rule.Path = "spec.namespaceSelector"

func (q *inquiry) checkNamespace(cq *clusterQueue) {
	if cq.spec.NamespaceSelector == nil {
		q.blame(cq, "selects no namespace")
		q.reportClosed(cq.Object, true)
		return
	}
	selector, err := metav1.LabelSelectorAsSelector(cq.spec.NamespaceSelector)
	if err != nil || selector.Empty() {
		return // Kueue's webhook refuses a selector that does not parse.
	}
	set := labels.Set{corev1.LabelMetadataName: q.Namespace}
	namespace := q.Pick(q.namespaces.Find("", q.Namespace))
	labelsKnown := q.complete() && !q.namespaces.blurred
	if namespace != nil {
		set, labelsKnown = labels.Merge(namespace.View.(*corev1.Namespace).Labels, set), namespace.Readable(rule.LabelsPath)
	}
	requirements, _ := selector.Requirements()
	var unmet []string
	for _, requirement := range requirements {
		if requirement.Key() != corev1.LabelMetadataName && !labelsKnown {
			q.unseen(q.here(rule.NamespacePath), q.namespaces.Kind, q.Namespace, namespace)
		} else if !requirement.Matches(set) {
			unmet = append(unmet, requirement.String())
		}
	}
	if len(unmet) == 0 {
		return
	}
	q.blame(cq, "does not select the namespace")
	f := q.refusef(namespaceNotSelected, !q.namespaceAssumed(), q.here(rule.NamespacePath),
		"ClusterQueue %q admits only from namespaces with %s, and %q is not one. Label the namespace, use another, or widen namespaceSelector.",
		cq.Name, phrase.And(unmet), q.Namespace).See(cq.Object, selectorPath, "the selector")
	switch {
	case namespace != nil:
		f.See(namespace, rule.LabelsPath, "the namespace's labels")
	case q.namespaceAssumed():
		f.Addf(`The omitted namespace was taken as "default".`)
	case slices.ContainsFunc(requirements, func(r labels.Requirement) bool { return r.Key() != corev1.LabelMetadataName }):
		f.Addf("The Namespace is not in the input, so it was taken to have no labels.")
	}
}

// blame marks the ClusterQueue as where the route ends.
func (q *inquiry) blame(cq *clusterQueue, problem string) {
	if hop := &q.Route.Hops[len(q.Route.Hops)-1-len(cq.cohorts)]; hop.Problem == "" {
		hop.Problem = problem
	}
}

func (q *inquiry) reportClosed(cq *rule.Object, certain bool) {
	q.refusef(namespaceNotSelected, certain, rule.Place{Object: cq, Path: specPath},
		`ClusterQueue %q has no namespaceSelector, which matches no namespace, so it admits nothing. Add "namespaceSelector: {}" to admit from all.`, cq.Name).
		AtKey().Fix("Admit from every namespace", manifest.Set(selectorPath, map[string]any{}))
}
