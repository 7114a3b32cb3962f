package podrules

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/apiserver"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

var tolerationInvalid = &rule.Rule{
	ID:      "toleration-invalid",
	Stage:   rule.Children,
	Summary: "A toleration's operator does not go with its key, value or effect.",
	Advice:  "Use Equal with a key and a value, or Exists with no value.",
	Explains: []string{
		"value must be empty when `operator` is 'Exists'",
		"operator must be Exists when `key` is empty",
		"effect must be 'NoExecute' when `tolerationSeconds` is set",
		"tolerations[*].operator: Invalid value",
		"tolerations[*].operator: Unsupported value",
	},
	Reword: inPod(func(p *rule.Pass, problem rule.Problem) bool {
		if problem.Type == field.ErrorTypeNotSupported && problem.Path.Last() == "operator" {
			reportOperator(p, problem.Path)
			return true
		}
		if _, changed := problem.BadValue.(apiserver.Change); changed || problem.Type != field.ErrorTypeInvalid {
			return false
		}
		toleration := problem.Path.Parent()
		operator, value, seconds := toleration.Child("operator"), toleration.Child("value"), toleration.Child("tolerationSeconds")
		switch {
		case strings.HasPrefix(problem.Detail, "value must be empty"):
			f := p.Errorf(value, "The operator Exists tolerates any value, so the toleration cannot also have the value %s. Remove it, or use Equal.",
				phrase.Value(value.Text(p.Value))).Fix("Remove the value", manifest.Remove(value))
			if p.Has(toleration.Child("key")) {
				f.Fix("Use Equal", manifest.Set(operator, string(corev1.TolerationOpEqual)))
			}
		case strings.HasPrefix(problem.Detail, "operator must be Exists"):
			p.Errorf(operator, "A toleration with no key tolerates every taint, and must say so with \"operator: Exists\". Add a key, or that operator.").
				DependsOn(toleration)
		case strings.HasPrefix(problem.Detail, "effect must be"):
			p.Errorf(seconds, "tolerationSeconds delays an eviction, so it needs \"effect: NoExecute\". Remove it, or set that effect.").
				DependsOn(toleration).Fix("Remove tolerationSeconds", manifest.Remove(seconds))
		case problem.Path.Last() != "key":
			p.Errorf(value, "%s cannot be a taint's value. Use up to 63 letters, digits, \"-\", \"_\" and \".\", with a letter or digit at each end.",
				phrase.Value(value.Text(p.Value)))
		default:
			return false
		}
		return true
	}, "tolerations[*].*"),
}

// reportOperator words an unknown operator. Kubernetes lists Lt and Gt among the choices even while it refuses them.
func reportOperator(p *rule.Pass, path rule.Path) {
	got := path.Text(p.Value)
	f := p.Errorf(path, "%s is not an operator that a toleration can have.", phrase.Value(got))
	if operator := corev1.TolerationOperator(got); operator == corev1.TolerationOpLt || operator == corev1.TolerationOpGt {
		f.Addf("It needs Kubernetes' alpha gate TaintTolerationComparisonOperators, which is off by default.")
	}
	f.Suggest(got, []string{string(corev1.TolerationOpEqual), string(corev1.TolerationOpExists)})
}
