package jobset

import (
	"strconv"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	jobsetapi "sigs.k8s.io/jobset/api/jobset/v1alpha2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

var (
	defaultsOnUpdate = release.JobSet.Before(9)
	// alwaysPatches holds where the webhook answers with a patch even when it defaulted nothing.
	alwaysPatches = release.JobSet.Before(12)
)

func applyDefaults(p *rule.Pass, js *jobsetapi.JobSet) {
	if p.Old != nil && !p.Input.Cluster.In(defaultsOnUpdate) {
		return
	}
	p.Mutated = p.Mutated || p.Input.Cluster.In(alwaysPatches)
	p.Default("spec.successPolicy", map[string]any{"operator": string(jobsetapi.OperatorAll)})
	p.Default("spec.startupPolicy", map[string]any{"startupPolicyOrder": string(jobsetapi.AnyOrder)})
	p.Default("spec.network.enableDNSHostnames", true)
	p.Default("spec.network.publishNotReadyAddresses", true)
	for i, job := range js.Spec.ReplicatedJobs {
		p.Default(jobSpecPath(i).Child("completionMode"), string(batchv1.IndexedCompletion))
		if job.Template.Spec.Template.Spec.RestartPolicy == "" {
			p.Set(podSpecPath(i).Child("restartPolicy"), string(corev1.RestartPolicyOnFailure))
		}
	}
	for i, failureRule := range failureRules(js) {
		if failureRule.Name == "" {
			p.Set(failureRulesPath.Index(i).Child("name"), defaultRuleName(i))
		}
	}
	for i := range js.Spec.VolumeClaimPolicies {
		p.Default(claimPoliciesPath.Index(i).Child("retentionPolicy"), map[string]any{"whenDeleted": string(jobsetapi.RetentionPolicyDelete)})
	}
}

func defaultRuleName(i int) string { return "failurePolicyRule" + strconv.Itoa(i) }

func failureRules(js *jobsetapi.JobSet) []jobsetapi.FailurePolicyRule {
	if js.Spec.FailurePolicy == nil {
		return nil
	}
	return js.Spec.FailurePolicy.Rules
}
