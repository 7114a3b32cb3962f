package jobset

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"

	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/utils/ptr"
	jobsetapi "sigs.k8s.io/jobset/api/jobset/v1alpha2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

const longestRuleName = 128

var ruleNameForm = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[A-Za-z]([\w,:]*\w)?$`) })

var failureRuleName = &rule.Rule{
	ID:      "failure-rule-name",
	Stage:   rule.Apply,
	Summary: "A failure policy rule's name has a character that is not allowed, is too long, or is used twice.",
	Advice:  "Give each rule its own name of letters, digits and underscores; hyphens are not allowed.",
	Explains: []string{
		"invalid failure policy rule name '*', a failure policy rule name must start with",
		"invalid failure policy rule name of length", "rule names are not unique, rules with indices",
	},
	Check: rule.OnCreate(func(p *rule.Pass, js *jobsetapi.JobSet) {
		namePath := func(i int) rule.Path { return failureRulesPath.Index(i).Child("name") }
		firstUse := map[string]int{}
		for i, failureRule := range failureRules(js) {
			name := failureRule.Name
			first, repeated := firstUse[name]
			switch {
			case len(name) > longestRuleName:
				p.Errorf(namePath(i), "This name has %d characters; the limit is %d.", len(name), longestRuleName)
			case !ruleNameForm().MatchString(name):
				f := p.Errorf(namePath(i), `A rule cannot be named %s. Start with a letter and use only letters, digits, "_", "," and ":", but end in neither of `+
					`the last two.`, phrase.Value(name))
				fixed := strings.NewReplacer("-", "_", " ", "_", ".", "_").Replace(name)
				taken := slices.ContainsFunc(failureRules(js), func(r jobsetapi.FailurePolicyRule) bool { return r.Name == fixed })
				if ruleNameForm().MatchString(fixed) && !taken {
					f.Fix("Change to "+fixed, manifest.Set(namePath(i), fixed))
				}
			case !repeated:
				firstUse[name] = i
			case name == defaultRuleName(i) && !p.Wrote(namePath(i)):
				p.Errorf(namePath(first), "JobSet gives the name %q to rules[%d], which has none. Choose another name here, or name that rule.", name, i).
					See(p.Object, failureRulesPath.Index(i), "this rule gets the same name")
			default:
				p.Errorf(namePath(i), "rules[%d] is also named %q. Give each rule its own name.", first, name).See(p.Object, namePath(first), "the first one")
			}
		}
	}),
}

var jobFailureReasons = []string{
	batchv1.JobReasonBackoffLimitExceeded, batchv1.JobReasonDeadlineExceeded, batchv1.JobReasonFailedIndexes,
	batchv1.JobReasonMaxFailedIndexesExceeded, batchv1.JobReasonPodFailurePolicy,
}

var failureReasonUnknown = &rule.Rule{
	ID:       "failure-reason-unknown",
	Stage:    rule.Apply,
	Summary:  "onJobFailureReasons lists something that is not a reason for which a Job fails.",
	Advice:   "Use a Job's reasons; match a container's exit code with the Job's podFailurePolicy.",
	Explains: []string{"invalid job failure reason '*' in failure policy is not a recognized job failure reason"},
	Check: rule.OnCreate(func(p *rule.Pass, js *jobsetapi.JobSet) {
		for i, failureRule := range failureRules(js) {
			for j, reason := range failureRule.OnJobFailureReasons {
				if !slices.Contains(jobFailureReasons, reason) {
					p.Errorf(failureRulesPath.Index(i).Child("onJobFailureReasons").Index(j), "%s is not a reason for which a Job fails.", phrase.Value(reason)).
						Suggest(reason, jobFailureReasons)
				}
			}
		}
	}),
}

func restartsOneJob(r jobsetapi.FailurePolicyRule) bool {
	return r.Action == jobsetapi.RestartJob || r.Action == jobsetapi.RestartJobAndIgnoreMaxRestarts
}

func restartsInPlace(js *jobsetapi.JobSet) bool {
	return js.Spec.FailurePolicy != nil && js.Spec.FailurePolicy.RestartStrategy == jobsetapi.InPlaceRestart
}

var restartJobReplicas = &rule.Rule{
	ID:       "restart-job-replicas",
	Stage:    rule.Apply,
	Summary:  "A JobSet that restarts single Jobs has a replicated job with more than 1,024 replicas.",
	Advice:   "Split the replicated job, or restart the whole JobSet.",
	Explains: []string{"JobSet cannot have a failure policy rule with RestartJob or RestartJobAndIgnoreMaxRestarts action and a replicated job with replicas"},
	Releases: release.JobSet.Since(12),
	Check: rule.OnCreate(func(p *rule.Pass, js *jobsetapi.JobSet) {
		const most = 1024
		at := slices.IndexFunc(failureRules(js), restartsOneJob)
		if at < 0 || !p.Input.Cluster.Gate(gateRestartJob) {
			return
		}
		for i := range js.Spec.ReplicatedJobs {
			if replicas := js.Spec.ReplicatedJobs[i].Replicas; replicas > most {
				p.Errorf(jobPath(i).Child("replicas"), "With the %s action a replicated job may have at most %d replicas, not %d. Split it, or use RestartJobSet.",
					failureRules(js)[at].Action, most, replicas).
					See(p.Object, failureRulesPath.Index(at).Child("action"), "the action")
			}
		}
	}),
}

var inPlaceRestartSettings = &rule.Rule{
	ID:       "in-place-restart-settings",
	Stage:    rule.Apply,
	Summary:  "The InPlaceRestart strategy needs certain settings in every Job.",
	Advice:   "Set backoffLimit to 2147483647, podReplacementPolicy to Failed, and completions equal to parallelism.",
	Explains: []string{"when in-place restart is enabled"},
	Releases: release.JobSet.Since(11),
	Check: rule.OnCreate(func(p *rule.Pass, js *jobsetapi.JobSet) {
		if !restartsInPlace(js) || !p.Input.Cluster.Gate(gateInPlaceRestart) {
			return
		}
		for i := range js.Spec.ReplicatedJobs {
			spec := &js.Spec.ReplicatedJobs[i].Template.Spec
			require := func(met bool, name string, value any, why string) {
				if path := jobSpecPath(i).Child(name); !met {
					p.Errorf(path, `InPlaceRestart needs "%s: %v", %s.`, name, value, why).
						DependsOn(jobSpecPath(i).Child("parallelism")).Fix(fmt.Sprintf("Set %s to %v", name, value), manifest.Set(path, value))
				}
			}
			parallelism := ptr.Deref(spec.Parallelism, ptr.Deref(spec.Completions, 1))
			require(ptr.Deref(spec.BackoffLimit, 0) == math.MaxInt32, "backoffLimit", int64(math.MaxInt32), "so that restarts never fail the Job")
			require(ptr.Deref(spec.PodReplacementPolicy, "") == batchv1.Failed, "podReplacementPolicy", string(batchv1.Failed), "so that no Pod has a twin")
			require(spec.Parallelism != nil, "parallelism", int64(parallelism), "spelt out and equal to completions")
			require(ptr.Equal(spec.Completions, &parallelism), "completions", int64(parallelism), "equal to parallelism")
		}
	}),
}
