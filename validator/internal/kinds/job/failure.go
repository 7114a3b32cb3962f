package job

import (
	"cmp"
	"slices"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/apiserver"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
)

const restartPolicyPath rule.Path = "spec.template.spec.restartPolicy"

func setRestartPolicy(policy corev1.RestartPolicy) manifest.Change {
	return manifest.Set(restartPolicyPath, string(policy))
}

var jobRestartPolicy = &rule.Rule{
	ID:      "job-restart-policy",
	Stage:   rule.Children,
	Summary: "A Job's Pods must have the restartPolicy Never or OnFailure.",
	Advice:  "Set restartPolicy to Never or OnFailure in the Pod template.",
	Explains: []string{
		`restartPolicy: Required value: valid values: "OnFailure", "Never"`,
		"spec.template.spec.restartPolicy: Unsupported value",
	},
	Reword: inJobs(func(p *rule.Pass, job *batchv1.Job, problem rule.Problem) bool {
		if !problem.Path.Is(restartPolicyPath) || problem.Type == field.ErrorTypeInvalid {
			return false
		}
		choices := []string{string(corev1.RestartPolicyNever), string(corev1.RestartPolicyOnFailure)}
		if job.Spec.PodFailurePolicy != nil {
			choices = choices[:1]
		}
		var f *rule.Finding
		switch policy := job.Spec.Template.Spec.RestartPolicy; policy {
		case "":
			f = p.Errorf(problem.Path, "Without restartPolicy a Pod restarts Always, which a Job does not allow. Set it to %s.", phrase.Or(choices))
		case corev1.RestartPolicyAlways:
			f = p.Errorf(problem.Path, "A Job's Pods must be able to end, so restartPolicy cannot be Always. Use %s.", phrase.Or(choices))
		default:
			p.Errorf(problem.Path, "%s is not a restartPolicy.", phrase.Value(string(policy))).Suggest(string(policy), choices)
			return true
		}
		for _, choice := range choices {
			f.Fix("Set restartPolicy: "+choice, setRestartPolicy(corev1.RestartPolicy(choice)))
		}
		return true
	}),
}

var podFailurePolicyRestart = &rule.Rule{
	ID:      "pod-failure-policy-restart",
	Stage:   rule.Children,
	Summary: "podFailurePolicy needs restartPolicy: Never, and JobSet's default is OnFailure.",
	Advice:  "Set restartPolicy: Never in the Pod template.",
	Explains: []string{
		`only "Never" is supported when podFailurePolicy is specified`,
		`spec.podReplacementPolicy: Unsupported value: "TerminatingOrFailed": supported values: "Failed"`,
	},
	Reword: inJobs(func(p *rule.Pass, job *batchv1.Job, problem rule.Problem) bool {
		if problem.Path.Is("spec.podReplacementPolicy") && job.Spec.PodFailurePolicy != nil {
			p.Errorf(problem.Path, "podFailurePolicy looks at a Pod once it has failed, so podReplacementPolicy must be Failed. Change it, or remove podFailurePolicy.").
				Fix("Change to Failed", manifest.Set(problem.Path, string(batchv1.Failed)))
			return true
		}
		if !strings.HasSuffix(problem.Detail, "when podFailurePolicy is specified") {
			return false
		}
		const title = "Set restartPolicy: Never"
		if p.Wrote(restartPolicyPath) {
			p.Errorf(restartPolicyPath, "podFailurePolicy acts on Pods that fail, so it needs restartPolicy: Never, not OnFailure. "+
				"Change it, or remove podFailurePolicy.").
				See(p.Object, "spec.podFailurePolicy", "The policy that needs it.").Fix(title, setRestartPolicy(corev1.RestartPolicyNever))
		} else {
			p.Errorf("spec.podFailurePolicy", "podFailurePolicy needs restartPolicy: Never, but JobSet's default is OnFailure. Add \"restartPolicy: "+
				"Never\" to the Pod template's spec.").
				AtKey().SafeFix(title, setRestartPolicy(corev1.RestartPolicyNever))
		}
		return true
	}),
}

var podFailurePolicyRule = &rule.Rule{
	ID:      "pod-failure-policy-rule",
	Stage:   rule.Children,
	Summary: "A rule of a Job's podFailurePolicy is incomplete or cannot match.",
	Advice:  "Give each rule either onExitCodes, with distinct codes in rising order, or onPodConditions.",
	Explains: []string{
		"onExitCodes.values: Invalid value: *must be ordered",
		"onExitCodes.values[*]: Duplicate value",
		"must not be 0 for the In operator",
		"must be one of the container or initContainer names in the pod template",
		"specifying both OnExitCodes and OnPodConditions is not supported",
		"specifying one of OnExitCodes and OnPodConditions is required",
	},
	Reword: inJobs(func(p *rule.Pass, job *batchv1.Job, problem rule.Problem) bool {
		path := problem.Path
		if !path.Within("spec.podFailurePolicy.rules[*]") {
			return false
		}
		switch detail := problem.Detail; {
		case detail == "must be ordered":
			reportExitCodeOrder(p, path)
		case problem.Type == field.ErrorTypeDuplicate && path.Parent().Last() == "values":
			reportExitCodeOrder(p, path.Parent())
		case strings.HasPrefix(detail, "must not be 0"):
			p.Errorf(path, "Exit code 0 is a success, so a rule with the operator In cannot list it. Remove it.")
		case path.Last() == "containerName":
			f := p.Errorf(path, "No container is named %s.", phrase.Value(problem.BadValue))
			var names []string
			for at, container := range workload.Containers("spec.template.spec", &job.Spec.Template.Spec) {
				names = append(names, container.Name)
				f.DependsOn(at.Child("name"))
			}
			f.Suggest(apiserver.Scalar(problem.BadValue), names)
		case strings.HasPrefix(detail, "specifying both"):
			p.Errorf(path.Child("onPodConditions"), "A rule matches on exit codes or on Pod conditions, not both. Split it into two rules.").AtKey()
		case strings.HasPrefix(detail, "specifying one of"):
			p.Errorf(path, "This rule matches nothing. Give it onExitCodes or onPodConditions.")
		default:
			return false
		}
		return true
	}),
}

func reportExitCodeOrder(p *rule.Pass, path rule.Path) {
	value, _ := path.Get(p.Value)
	written, _ := value.([]any)
	codes := slices.Compact(slices.SortedFunc(slices.Values(written), func(a, b any) int {
		first, _ := a.(int64)
		second, _ := b.(int64)
		return cmp.Compare(first, second)
	}))
	p.Errorf(path, "Exit codes must be listed once each, in rising order: %s.", phrase.Value(codes)).
		SafeFix("Sort the exit codes", manifest.Set(path, codes))
}
