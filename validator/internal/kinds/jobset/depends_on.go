package jobset

import (
	"slices"
	"strings"

	jobsetapi "sigs.k8s.io/jobset/api/jobset/v1alpha2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

func dependsOnPath(i int) rule.Path { return jobPath(i).Child("dependsOn") }

var dependsOnOrder = &rule.Rule{
	ID:       "depends-on-order",
	Stage:    rule.Apply,
	Summary:  "A replicated job depends on one that is listed after it, or is the first and depends on any.",
	Advice:   "List each replicated job after those that it waits for.",
	Explains: []string{"DependsOn can't be set for the first ReplicatedJob", "replicatedJob: * cannot depend on replicatedJob: *"},
	// Before v0.9 the schema makes the same test of the first job.
	Reword: func(_ *rule.Pass, problem rule.Problem) bool {
		return problem.Detail == "DependsOn can't be set for the first ReplicatedJob"
	},
	Check: rule.OnCreate(func(p *rule.Pass, js *jobsetapi.JobSet) {
		jobs := js.Spec.ReplicatedJobs
		if len(jobs) > 0 && jobs[0].DependsOn != nil {
			p.Errorf(dependsOnPath(0), "%s is the first replicated job, so it cannot have dependsOn. List the jobs that it waits for before it.",
				phrase.Value(jobs[0].Name)).
				AtKey().Fix("Remove dependsOn", manifest.Remove(dependsOnPath(0)))
		}
		known := positions(js)
		for i := 1; i < len(jobs); i++ {
			for j, dependency := range jobs[i].DependsOn {
				if later := known[dependency.Name]; later > i {
					p.Errorf(dependsOnPath(i).Index(j).Child("name"), "%s can only depend on a job that is listed before it. Move %s above it.",
						phrase.Value(jobs[i].Name), phrase.Value(dependency.Name)).
						See(p.Object, jobPath(later).Child("name"), "listed later")
				}
			}
		}
	}),
}

var dependsOnWithInOrder = &rule.Rule{
	ID:       "depends-on-with-in-order",
	Stage:    rule.Apply,
	Summary:  "The JobSet sets its start order twice: with startupPolicy InOrder and with dependsOn.",
	Advice:   "Remove startupPolicy, and let dependsOn give the order.",
	Explains: []string{"StartupPolicy and DependsOn APIs are mutually exclusive"},
	Reword: rule.Reword(func(p *rule.Pass, js *jobsetapi.JobSet, problem rule.Problem) bool {
		if !strings.Contains(problem.Detail, "StartupPolicy and DependsOn") || strings.Contains(problem.Detail, "evaluating rule") {
			return false
		}
		const policyPath rule.Path = "spec.startupPolicy"
		f := p.Errorf(policyPath.Child("startupPolicyOrder"), "InOrder cannot be used together with dependsOn. "+
			"Remove startupPolicy, and let dependsOn give the order.")
		if i := slices.IndexFunc(js.Spec.ReplicatedJobs, func(job jobsetapi.ReplicatedJob) bool { return job.DependsOn != nil }); i >= 0 {
			f.See(p.Object, dependsOnPath(i), "dependsOn is used here")
		}
		if p.Old == nil {
			f.Fix("Remove startupPolicy", manifest.Remove(policyPath))
		}
		return true
	}),
}
