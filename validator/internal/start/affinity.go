package start

import (
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/start/nodefit"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

const (
	requiredPath  rule.Path = "spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution"
	preferredPath rule.Path = "spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution"
)

var affinityUnparsable = &rule.Rule{
	ID: "affinity-not-a-number", Stage: rule.Start,
	Summary:  "A node affinity has a value that the API server accepts and the scheduler cannot read, such as Gt with something that is not a whole number.",
	Advice:   "Compare with a whole number, or list the values with In.",
	Explains: []string{"for 'Gt', 'Lt' operators, the value must be an integer"},
	Check: forEachPod(func(p *rule.Pass, pod *corev1.Pod) {
		if pod.Spec.Affinity == nil || pod.Spec.Affinity.NodeAffinity == nil || pod.Spec.NodeName != "" {
			return
		}
		if required := nodefit.RequiredAffinity(&pod.Spec); required != nil {
			severity, outcome := report.Warning, "so this term matches no Node"
			if hopeless(required) {
				outcome = "so no Node ever matches, and the Pods stay Pending"
				if len(rule.Objects[corev1.Node](p.Input)) > 0 && mustSchedule(p, pod) {
					severity = report.Error
				}
			}
			for i, term := range required.NodeSelectorTerms {
				reportTerm(p, severity, requiredPath.Child("nodeSelectorTerms").Index(i), term, outcome)
			}
		}
		for i, term := range pod.Spec.Affinity.NodeAffinity.PreferredDuringSchedulingIgnoredDuringExecution {
			checkPreference(p, preferredPath.Index(i).Child("preference"), term.Preference)
		}
	}),
}

// checkPreference looks at all values, as the API server holds only those of required terms to the form of a label's.
func checkPreference(p *rule.Pass, at rule.Path, term corev1.NodeSelectorTerm) {
	const outcome = "so the scheduler fails whenever it has more than one Node to choose from"
	reportTerm(p, report.Warning, at, term, outcome)
	for i, e := range term.MatchExpressions {
		for j, value := range e.Values {
			if !notANumber(e) && len(validation.IsValidLabelValue(value)) > 0 {
				p.Warnf(at.Child("matchExpressions").Index(i).Child("values").Index(j), "No label can have the value %s, %s. Use one that a Node has.",
					phrase.Value(value), outcome)
			}
		}
	}
}

func notANumber(e corev1.NodeSelectorRequirement) bool {
	if e.Operator != corev1.NodeSelectorOpGt && e.Operator != corev1.NodeSelectorOpLt || len(e.Values) != 1 {
		return false
	}
	_, err := strconv.ParseInt(e.Values[0], 10, 64)
	return err != nil
}

// hopeless reports whether none of an affinity's terms can be read.
func hopeless(affinity *corev1.NodeSelector) bool {
	return affinity != nil && len(affinity.NodeSelectorTerms) > 0 && !slices.ContainsFunc(affinity.NodeSelectorTerms, func(term corev1.NodeSelectorTerm) bool {
		return !slices.ContainsFunc(term.MatchExpressions, notANumber)
	})
}

func reportTerm(p *rule.Pass, severity report.Severity, at rule.Path, term corev1.NodeSelectorTerm, outcome string) {
	for i, e := range term.MatchExpressions {
		if notANumber(e) {
			p.Reportf(severity, at.Child("matchExpressions").Index(i).Child("values").Index(0), "%s compares whole numbers, and %s is not one, %s. "+
				"Use a whole number, or list the values with In.",
				e.Operator, phrase.Value(e.Values[0]), outcome).DependsOn(requiredPath)
		}
	}
}
