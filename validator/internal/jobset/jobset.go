// Package jobset holds the defaults and rules of JobSet's webhooks, for JobSets and for their Pods.
package jobset

import (
	"k8s.io/apimachinery/pkg/runtime/schema"
	jobsetapi "sigs.k8s.io/jobset/api/jobset/v1alpha2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/children"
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
var Rules = []*rule.Rule{}

const (
	replicatedJobsPath rule.Path = "spec.replicatedJobs"
	failurePolicyPath  rule.Path = "spec.failurePolicy"
	failureRulesPath   rule.Path = "spec.failurePolicy.rules"
	subdomainPath      rule.Path = "spec.network.subdomain"
	claimPoliciesPath  rule.Path = "spec.volumeClaimPolicies"
)

func jobPath(i int) rule.Path     { return replicatedJobsPath.Index(i) }
func jobSpecPath(i int) rule.Path { return jobPath(i).Child("template", "spec") }
func podSpecPath(i int) rule.Path { return jobSpecPath(i).Child("template", "spec") }
