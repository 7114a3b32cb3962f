package pod

import (
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/apiserver"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/podrules"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

var podImmutable = &rule.Rule{
	ID:      "pod-immutable",
	Stage:   rule.Apply,
	Summary: "An update changes a part of a Pod that is fixed once it exists.",
	Advice:  "Delete the Pod and create it again, or undo the change.",
	Explains: []string{
		"pod updates may not change fields other than",
		"pod updates may not add or remove containers",
		"existing toleration can not be modified except its tolerationSeconds",
		"only deletion is allowed, but found new scheduling gate",
	},
	Reword: rule.Reword(func(p *rule.Pass, _ *corev1.Pod, problem rule.Problem) bool {
		const advice = "Delete the Pod and create it again."
		switch change, changed := problem.BadValue.(apiserver.Change); {
		case changed && p.Stored && p.Old != nil && !p.Old.Stored && grew(change):
			p.NotCheckedf(problem.Path, "The old file does not show whether the cluster added this to %s. Use the output of kubectl get as the old Pod.",
				problem.Path.Name())
		case changed:
			podrules.ReportChange(p, problem.Path, change, advice)
		case strings.HasPrefix(problem.Detail, "existing toleration can not be modified"):
			p.Errorf(problem.Path, "An update may add tolerations to a Pod, but not change or remove one. %s", advice).AtKey()
		case strings.HasPrefix(problem.Detail, "only deletion is allowed"):
			p.Errorf(problem.Path, "An update may remove scheduling gates from a Pod, but not add one. %s", advice)
		default:
			return false
		}
		return true
	}),
}

func grew(change apiserver.Change) bool {
	before, _ := change.Old.([]any)
	after, _ := change.New.([]any)
	return change.Old == nil || len(after) > len(before)
}
