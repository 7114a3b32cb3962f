package queuerules

import (
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/queuerules/route"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

var namespaceNotSelected = &rule.Rule{
	ID: "namespace-not-selected", Stage: rule.Queue, Releases: kueue.AnyRelease,
	Summary:  "A ClusterQueue's namespaceSelector does not match the workload's namespace. An omitted one matches nothing.",
	Advice:   `Write "namespaceSelector: {}" to admit from every namespace, or label the namespace.`,
	Explains: []string{"workload namespace doesn't match ClusterQueue selector"},
	Check:    onRoutes(checkNamespace),
}

const selectorPath rule.Path = "spec.namespaceSelector"

func checkNamespace(s subject) {
	switch {
	case s.Queue == nil:
	case s.Queue.Spec.NamespaceSelector == nil && (s.Workload != nil || unvisited(s)):
		s.refusef(s.Workload != nil, s.inQueue(specPath),
			`ClusterQueue %q has no namespaceSelector, which matches no namespace, so it admits nothing. Add "namespaceSelector: {}" to admit from all.`, s.Queue.Name).
			AtKey().Fix("Admit from every namespace", manifest.Set(selectorPath, map[string]any{}))
	case len(s.Selection.Unmet) > 0:
		reportUnselected(s)
	}
}

func reportUnselected(s subject) {
	assumed := route.NamespaceAssumed(s.Pass)
	f := s.refusef(!assumed, s.here(rule.NamespacePath),
		"ClusterQueue %q admits only from namespaces with %s, and namespace %q is not one. "+
			"Use another namespace, or ask an admin to label this one or widen namespaceSelector.",
		s.Queue.Name, phrase.And(s.Selection.Unmet), s.Namespace).See(s.Queue.Object, selectorPath, "the selector")
	switch {
	case s.Selection.Namespace != nil:
		f.See(s.Selection.Namespace, rule.LabelsPath, "the namespace's labels")
	case assumed:
		f.Addf(`The omitted namespace was taken as "default".`)
	case s.Selection.ByLabels:
		f.Addf("The Namespace is not in the input, so it was taken to have no labels.")
	}
}
