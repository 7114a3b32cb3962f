// Package jobset holds the defaults and rules of JobSet's webhooks, for JobSets and for their Pods.
package jobset

import (
	"k8s.io/apimachinery/pkg/runtime/schema"
	jobsetapi "sigs.k8s.io/jobset/api/jobset/v1alpha2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/children"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/children/controller"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// Kind is the JobSet.
var Kind = &rule.Kind{
	GroupKind: schema.GroupKind{Group: jobsetapi.GroupVersion.Group, Kind: "JobSet"},
	NewView:   rule.View[jobsetapi.JobSet],
	Children:  children.OfJobSet,
}

// Mutators are JobSet's mutating webhook.
var Mutators = []rule.Mutator{rule.For(applyDefaults)}

// Rules are this package's rules.
var Rules = []*rule.Rule{
	childNameInvalid, childNameTooLong, groupNameInvalid, subdomainInvalid, managedByInvalid, tooManyPods,
	dependsOnOrder, dependsOnWithInOrder, unknownReplicatedJob,
	failureRuleName, failureReasonUnknown, restartJobReplicas, inPlaceRestartSettings, featureGateOff,
	coordinatorTarget, coordinatorLabel,
	claimName, claimNamespace, claimNotMounted, claimShadowsVolume, claimExists,
	replicatedJobsImmutable, reapplyDropsDefaults, elasticResize, managedByImmutable,
	leaderMissing, leaderMismatch, leaderNotScheduled, leaderNodeLabelMissing, followerSelectorMissing, followerSelectorKeyMissing,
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

func isIndexed(job *jobsetapi.ReplicatedJob) bool { return controller.Indexed(&job.Template.Spec) }
