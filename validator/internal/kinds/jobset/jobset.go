// Package jobset is the JobSet: its webhooks, for JobSets and for their Pods, what its controller creates, and advice on its host names.
package jobset

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	jobsetapi "sigs.k8s.io/jobset/api/jobset/v1alpha2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/job/jobcontroller"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/jobset/controller"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
)

var groupKind = schema.GroupKind{Group: jobsetapi.GroupVersion.Group, Kind: "JobSet"}

// Kind is the JobSet.
var Kind = &rule.Kind{
	GroupKind:   groupKind,
	Integration: workload.Integration{Framework: "jobset.x-k8s.io/jobset"},
	NewView:     rule.View[jobsetapi.JobSet],
	Default:     rule.For(applyDefaults),
	Checks:      startChecks,
	Workloads:   rule.Adapter(adapt),
	Children:    children,
	NameParts: []rule.Path{
		subdomainPath, coordinatorPath, "spec.replicatedJobs[*].name", "spec.replicatedJobs[*].groupName",
		"spec.volumeClaimPolicies[*].templates[*].metadata.name",
	},
}

// Package holds the kind, JobSet's Pod webhook and the rules.
var Package = rule.Package{
	Kinds:       []*rule.Kind{Kind},
	PodMutators: []rule.PodMutator{func(p *rule.Pass, pod *corev1.Pod) { controller.PodWebhook(pod, p.Input.Cluster) }},
	Rules:       rules,
}

var rules = []*rule.Rule{
	childNameInvalid, childNameTooLong, groupNameInvalid, subdomainInvalid, managedByInvalid, tooManyPods,
	dependsOnOrder, dependsOnWithInOrder, unknownReplicatedJob,
	failureRuleName, failureReasonUnknown, restartJobReplicas, inPlaceRestartSettings, featureGateOff,
	coordinatorTarget, coordinatorLabel,
	claimName, claimNamespace, claimNotMounted, claimShadowsVolume, claimExists,
	replicatedJobsImmutable, reapplyDropsDefaults, elasticResize, managedByImmutable,
	leaderMissing, leaderMismatch, leaderNotScheduled, leaderNodeLabelMissing, followerSelectorMissing, followerSelectorKeyMissing,
	replicasNegative, replicasAllZero, dependsOnItself, parallelismZero, exclusiveNonIndexed, ExclusiveTopologyInvalid, priorityNegative,
	hostNameUnknown, coordinatorUnusable,
}

const (
	replicatedJobsPath           = controller.ReplicatedJobs
	failurePolicyPath  rule.Path = "spec.failurePolicy"
	failureRulesPath   rule.Path = "spec.failurePolicy.rules"
	subdomainPath      rule.Path = "spec.network.subdomain"
	claimPoliciesPath            = controller.ClaimPolicies
)

func jobPath(i int) rule.Path     { return replicatedJobsPath.Index(i) }
func jobSpecPath(i int) rule.Path { return jobPath(i).Child("template", "spec") }
func podSpecPath(i int) rule.Path { return jobSpecPath(i).Child("template", "spec") }

func jobNames(js *jobsetapi.JobSet) []string {
	names := make([]string, len(js.Spec.ReplicatedJobs))
	for i := range js.Spec.ReplicatedJobs {
		names[i] = js.Spec.ReplicatedJobs[i].Name
	}
	return names
}

// namesReadable is false where a replicated job's name is unknown, so that any reference may be right.
func namesReadable(p *rule.Pass, js *jobsetapi.JobSet) bool {
	for i := range js.Spec.ReplicatedJobs {
		if !p.Readable(jobPath(i).Child("name")) {
			return false
		}
	}
	return len(js.Spec.ReplicatedJobs) > 0 || p.Readable(replicatedJobsPath)
}

func isIndexed(job *jobsetapi.ReplicatedJob) bool { return jobcontroller.Indexed(&job.Template.Spec) }
