package ray

import (
	"cmp"
	"slices"

	"k8s.io/utils/ptr"
	"sigs.k8s.io/yaml"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/operator"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

const (
	ttlPath      rule.Path = "spec.ttlSecondsAfterFinished"
	backoffPath  rule.Path = "spec.backoffLimit"
	deletionPath rule.Path = "spec.deletionStrategy"
)

var jobInvalid = &rule.Rule{
	ID: "ray-job-invalid", Stage: rule.Children,
	Summary: "KubeRay refuses a RayJob's limits, its runtime environment, or a setting that its submission mode does not support.",
	Advice:  "Change or remove the field that the message names. Until then KubeRay creates no cluster.",
	Explains: []string{
		"TTLSecondsAfterFinished must be a non-negative integer", "The RayJob spec is invalid: * must be a positive integer",
		"BackoffLimit is incompatible with", "ClusterSelector is not supported in SidecarMode", "SidecarMode doesn't support",
		"restartPolicy for head Pod should be Never or unset when using SidecarMode", "failed to unmarshal RuntimeEnvYAML",
	},
	Check: inOperator(func(p *rule.Pass, job *rayJob) {
		operator.NotNegative(p, ttlPath, &job.Spec.TTLSecondsAfterFinished)
		operator.NotNegative(p, backoffPath, job.Spec.BackoffLimit)
		if deadline := job.Spec.ActiveDeadlineSeconds; deadline != nil && *deadline <= 0 {
			refuse(p, "spec.activeDeadlineSeconds", "activeDeadlineSeconds is %d, but must be above 0. Leave it out for no deadline.", *deadline)
		}
		if err := yaml.Unmarshal([]byte(job.Spec.RuntimeEnvYAML), new(map[string]any)); err != nil {
			p.Errorf("spec.runtimeEnvYAML", "runtimeEnvYAML must hold a YAML map, and KubeRay cannot read this one: %s.", phrase.Shorten(err.Error()))
		}
		checkMode(p, job)
	}),
}

func checkMode(p *rule.Pass, job *rayJob) {
	mode, modes := job.Spec.SubmissionMode, []string{jobMode, httpMode, interactiveMode, sidecarMode}
	if mode != "" && !slices.Contains(modes, mode) {
		p.Warnf(modePath, "KubeRay has no submission mode %s: it starts the cluster, and makes no submitter for it.", phrase.Value(mode)).Suggest(mode, modes)
	}
	switch {
	case ptr.Deref(job.Spec.BackoffLimit, 0) <= 0:
	case job.selects():
		refuse(p, backoffPath, "A retry makes a new cluster, so a RayJob with a clusterSelector cannot have a backoffLimit. Remove it.")
	case mode == interactiveMode:
		refuse(p, backoffPath, "A RayJob in InteractiveMode cannot be retried. Remove backoffLimit.")
	}
	if mode != sidecarMode {
		return
	}
	if job.selects() {
		refuse(p, modePath, "SidecarMode adds a container to a new head Pod, so it does not work with a clusterSelector. Use another mode.")
	}
	for _, path := range []rule.Path{submitterPath, "spec.submitterConfig"} {
		if p.Has(path) {
			refuse(p, path, "In SidecarMode the submitter runs in the head Pod, and KubeRay refuses %s. Remove it, or use K8sJobMode.", path.Last()).AtKey()
		}
	}
	if c := job.cluster(); c.clusterSpec != nil {
		checkNeverRestarts(p, c.members()[0], "In SidecarMode")
	}
}

// The deletion policies.
const (
	deleteWorkers = "DeleteWorkers"
	deleteCluster = "DeleteCluster"
	deleteSelf    = "DeleteSelf"
	deleteNone    = "DeleteNone"
)

var deletionInvalid = &rule.Rule{
	ID: "ray-deletion-invalid", Stage: rule.Children,
	Summary: "A RayJob's deletionStrategy contradicts itself or the rest of the job.",
	Advice:  "Use shutdownAfterJobFinishes or deletionRules, and let each rule delete no sooner than one that deletes less.",
	Explains: []string{
		"spec.shutdownAfterJobFinishes and spec.deletionStrategy.deletionRules are mutually exclusive", "deletionRules[*]: DeletionPolicyType * not supported",
		"deletionRules[*]: duplicate rule for DeletionPolicyType", "TTL (*) must be >= * TTL", "the ClusterSelector mode doesn't support DeletionStrategy",
		"DeletionStrategy=DeleteWorkers currently does not support", "while deletion policy is 'DeleteNone'",
		"the DeletionPolicyType field of DeletionStrategy.* cannot be unset", "RayJobDeletionPolicy feature gate must be enabled to use DeletionStrategy",
	},
	Check: inOperator(func(p *rule.Pass, job *rayJob) {
		switch strategy := job.Spec.DeletionStrategy; {
		case strategy == nil:
		case !p.Input.Cluster.Gate(gateDeletionPolicy):
			refuse(p, deletionPath, "deletionStrategy needs KubeRay's %s gate, which is off.", gateDeletionPolicy).
				AtKey().Offer(release.SwitchGate(gateDeletionPolicy, true))
		case len(strategy.Rules) == 0:
			checkOutcomePolicy(p, job, strategy.OnSuccess, deletionPath.Child("onSuccess", "policy"))
			checkOutcomePolicy(p, job, strategy.OnFailure, deletionPath.Child("onFailure", "policy"))
		case job.Spec.ShutdownAfterJobFinishes:
			p.Errorf(deletionPath.Child("deletionRules"), "KubeRay refuses deletionRules beside shutdownAfterJobFinishes. Keep one; a queued RayJob needs the latter.").
				AtKey().See(p.Object, shutdownPath, "the other setting").Fix("Remove deletionStrategy", manifest.Remove(deletionPath))
		default:
			checkDeletionRules(p, job)
		}
	}),
}

// checkOutcomePolicy leaves a block that is absent to the schema.
func checkOutcomePolicy(p *rule.Pass, job *rayJob, block *deletionPolicy, path rule.Path) {
	switch {
	case block == nil:
	case block.Policy == "":
		p.Errorf(path, "%s has no policy. Use %s.", path.Parent().Last(), phrase.Or([]string{deleteCluster, deleteWorkers, deleteSelf, deleteNone}))
	case block.Policy == deleteNone && job.Spec.ShutdownAfterJobFinishes:
		p.Errorf(path, "DeleteNone keeps the cluster, and shutdownAfterJobFinishes deletes it. Change one of the two.").See(p.Object, shutdownPath,
			"the other setting")
	default:
		checkPolicy(p, job, block.Policy, path)
	}
}

func checkPolicy(p *rule.Pass, job *rayJob, policy string, path rule.Path) {
	switch {
	case job.selects() && (policy == deleteCluster || policy == deleteWorkers):
		p.Errorf(path, "A RayJob with a clusterSelector does not own its cluster, so it cannot have %s. Use DeleteSelf or DeleteNone.", policy)
	case policy == deleteWorkers && job.Spec.Cluster != nil && job.Spec.Cluster.Autoscaling:
		p.Errorf(path, "KubeRay does not support DeleteWorkers while the autoscaler is on. Use DeleteCluster, or turn autoscaling off.")
	}
}

func checkDeletionRules(p *rule.Pass, job *rayJob) {
	// reach orders the policies by how much they delete.
	reach := map[string]int{deleteWorkers: 1, deleteCluster: 2, deleteSelf: 3}
	rules, path := job.Spec.DeletionStrategy.Rules, deletionPath.Child("deletionRules")
	type key struct{ status, policy string }
	first := map[key]int{}
	for i, r := range rules {
		checkPolicy(p, job, r.Policy, path.Index(i).Child("policy"))
		k := key{cmp.Or(r.Condition.JobStatus, r.Condition.JobDeploymentStatus), r.Policy}
		if earlier, repeated := first[k]; repeated {
			refuse(p, path.Index(i), "An earlier rule has %s for the status %s too. Remove one.", phrase.Shorten(k.policy), phrase.Shorten(k.status)).
				DependsOn(path).See(p.Object, path.Index(earlier), "the earlier rule")
		} else {
			first[k] = i
		}
	}
	for i, r := range rules {
		for _, lesser := range []string{deleteCluster, deleteWorkers} {
			j, found := first[key{cmp.Or(r.Condition.JobStatus, r.Condition.JobDeploymentStatus), lesser}]
			if found && reach[lesser] < reach[r.Policy] && r.Condition.TTLSeconds < rules[j].Condition.TTLSeconds {
				p.Errorf(path.Index(i).Child("condition", "ttlSeconds"), "%s would come after %d seconds, before %s at %d. Give it at least as long.",
					r.Policy, r.Condition.TTLSeconds, lesser, rules[j].Condition.TTLSeconds).DependsOn(path).See(p.Object, path.Index(j), "the rule that deletes less")
				break
			}
		}
	}
}
