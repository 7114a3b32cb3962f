package jobset

import (
	"slices"

	jobsetapi "sigs.k8s.io/jobset/api/jobset/v1alpha2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// A reference is a place that names a replicated job.
type reference struct {
	path rule.Path
	name string
}

func references(js *jobsetapi.JobSet) []reference {
	var all []reference
	add := func(list rule.Path, names []string) {
		for i, name := range names {
			all = append(all, reference{list.Index(i), name})
		}
	}
	if policy := js.Spec.SuccessPolicy; policy != nil {
		add("spec.successPolicy.targetReplicatedJobs", policy.TargetReplicatedJobs)
	}
	for i, failureRule := range failureRules(js) {
		add(failureRulesPath.Index(i).Child("targetReplicatedJobs"), failureRule.TargetReplicatedJobs)
	}
	for i := range js.Spec.ReplicatedJobs {
		for j, dependency := range js.Spec.ReplicatedJobs[i].DependsOn {
			all = append(all, reference{dependsOnPath(i).Index(j).Child("name"), dependency.Name})
		}
	}
	if coordinator := js.Spec.Coordinator; coordinator != nil {
		all = append(all, reference{coordinatorPath.Child("replicatedJob"), coordinator.ReplicatedJob})
	}
	return all
}

// positions maps each replicated job's name to its first index.
func positions(js *jobsetapi.JobSet) map[string]int {
	index := map[string]int{}
	for i, name := range slices.Backward(jobNames(js)) {
		index[name] = i
	}
	return index
}

var unknownReplicatedJob = &rule.Rule{
	ID:      "unknown-replicated-job",
	Stage:   rule.Apply,
	Summary: "A policy, a dependency or the coordinator names a replicated job that the JobSet does not have.",
	Advice:  "Use the name of one of spec.replicatedJobs.",
	Explains: []string{
		"invalid replicatedJob name '*' does not appear in .spec.ReplicatedJobs",
		"invalid replicatedJob name '*' in failure policy does not appear in .spec.ReplicatedJobs",
		"coordinator replicatedJob * does not exist", "replicatedJob: * cannot depend on replicatedJob: *",
	},
	Check: rule.OnCreate(func(p *rule.Pass, js *jobsetapi.JobSet) {
		refs := references(js)
		if len(refs) == 0 || !namesReadable(p, js) {
			return
		}
		known, names := positions(js), jobNames(js)
		for _, ref := range refs {
			// The first job may depend on nothing at all, which has its own rule.
			switch _, ok := known[ref.name]; {
			case ok || ref.path.Within(dependsOnPath(0)):
			case p.Wrote(ref.path):
				p.Errorf(ref.path, "No replicated job is named %s.", phrase.Value(ref.name)).Suggest(ref.name, names)
			default:
				p.Errorf(ref.path, "%s names no replicated job. Add %s, with %s.", ref.path.Parent().Name(), ref.path.Name(), phrase.Or(phrase.Quoted(names)))
			}
		}
	}),
}
