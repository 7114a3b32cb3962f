package jobset

import (
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/utils/ptr"
	jobsetapi "sigs.k8s.io/jobset/api/jobset/v1alpha2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/jobset/controller"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// runByJobSet makes a Check for the JobSets that JobSet's own controller runs.
func runByJobSet(check func(*rule.Pass, *jobsetapi.JobSet)) func(*rule.Pass) {
	return rule.For(func(p *rule.Pass, js *jobsetapi.JobSet) {
		if _, elsewhere := managerOf(js); !elsewhere {
			check(p, js)
		}
	})
}

var replicasNegative = &rule.Rule{
	ID:       "replicas-negative",
	Stage:    rule.Children,
	Summary:  "A replicated job has a negative number of replicas, so it gets no Job.",
	Advice:   "Set replicas to 1 or more.",
	Releases: release.JobSet.Before(13),
	Check: runByJobSet(func(p *rule.Pass, js *jobsetapi.JobSet) {
		for i := range js.Spec.ReplicatedJobs {
			if replicated := &js.Spec.ReplicatedJobs[i]; replicated.Replicas < 0 {
				path := controller.ReplicatedJobs.Index(i).Child("replicas")
				p.Errorf(path, "With replicas: %d, %s never gets a Job. Set it to 1 or more. %s accepts this silently; from v0.13 it is refused at apply.",
					replicated.Replicas, phrase.Value(replicated.Name), p.Input.Cluster.Of(release.JobSet)).
					Fix("Set replicas to 1", manifest.Set(path, int64(1))).
					Offer(p.Input.Cluster.SwitchInto(release.JobSet.Since(13)))
			}
		}
	}),
}

var replicasAllZero = &rule.Rule{
	ID:      "replicas-all-zero",
	Stage:   rule.Children,
	Summary: "The JobSet has no replicated job with a replica, so it never runs and never finishes.",
	Advice:  "Give one replicated job at least 1 replica; use suspend to hold a JobSet back.",
	Check: runByJobSet(func(p *rule.Pass, js *jobsetapi.JobSet) {
		jobs := js.Spec.ReplicatedJobs
		if len(jobs) == 0 {
			warnOfNoJobs(p)
			return
		}
		if slices.ContainsFunc(jobs, func(r jobsetapi.ReplicatedJob) bool { return r.Replicas != 0 }) {
			return
		}
		for i := range jobs {
			if path := controller.ReplicatedJobs.Index(i).Child("replicas"); !p.Readable(path) || !p.Wrote(path) {
				return
			}
		}
		path := controller.ReplicatedJobs.Index(0).Child("replicas")
		p.Errorf(path, "No replicated job has a replica, and replicas cannot be changed later, so this JobSet never gets a Job and never finishes. "+
			"Set replicas to 1 or more; to hold it back, use suspend: true.").
			Fix("Set replicas to 1", manifest.Set(path, int64(1)))
	}),
}

// warnOfNoJobs is no error, as such a text is often a patch, or the start of a manifest.
func warnOfNoJobs(p *rule.Pass) {
	p.Warnf(controller.ReplicatedJobs, "This JobSet has no replicated job, and none can be added later, so it never runs and never finishes. "+
		"Add spec.replicatedJobs.").
		DependsOn(controller.ReplicatedJobs).FollowsFrom(func(other *rule.Finding) bool { return other.Stage == rule.Apply })
}

var dependsOnItself = &rule.Rule{
	ID:      "depends-on-itself",
	Stage:   rule.Children,
	Summary: "A replicated job waits for itself, so it never starts.",
	Advice:  "Name an earlier replicated job in dependsOn, or remove the entry.",
	Check: runByJobSet(func(p *rule.Pass, js *jobsetapi.JobSet) {
		// JobSet's webhook refuses any dependency of the first replicated job.
		for i := 1; i < len(js.Spec.ReplicatedJobs); i++ {
			replicated := &js.Spec.ReplicatedJobs[i]
			own := slices.IndexFunc(replicated.DependsOn, func(d jobsetapi.DependsOn) bool { return d.Name == replicated.Name })
			// With a name that is used twice, the earlier one may be meant.
			if own < 0 || replicated.Replicas == 0 ||
				slices.ContainsFunc(js.Spec.ReplicatedJobs[:i], func(r jobsetapi.ReplicatedJob) bool { return r.Name == replicated.Name }) {
				continue
			}
			list := controller.ReplicatedJobs.Index(i).Child("dependsOn")
			name, previous := list.Index(own).Child("name"), js.Spec.ReplicatedJobs[i-1].Name
			f := p.Errorf(name, "%s waits until it is itself %s, so its Jobs are never created. Name an earlier replicated job, or remove this dependency.",
				phrase.Value(replicated.Name), replicated.DependsOn[own].Status).DependsOn(list.Parent().Child("name"))
			if !slices.ContainsFunc(replicated.DependsOn, func(d jobsetapi.DependsOn) bool { return d.Name == previous }) {
				f.Fix("Depend on "+phrase.Value(previous), manifest.Set(name, previous))
			}
			if len(replicated.DependsOn) > 1 {
				list = list.Index(own)
			}
			f.Fix("Remove the dependency", manifest.Remove(list))
		}
	}),
}

var parallelismZero = &rule.Rule{
	ID:      "parallelism-zero",
	Stage:   rule.Children,
	Warning: true,
	Summary: "A JobSet's Jobs have parallelism 0, so they start no Pod and never finish.",
	Advice:  "Set parallelism to 1 or more; use suspend to hold a JobSet back.",
	Check: rule.For(func(p *rule.Pass, job *batchv1.Job) {
		if p.Parent != nil && p.Parent.Kind.GroupKind == groupKind && ptr.Deref(job.Spec.Parallelism, 1) == 0 && ptr.Deref(job.Spec.Completions, 1) > 0 {
			p.Warnf("spec.parallelism", "With parallelism: 0 these Jobs start no Pod and never finish, unless someone scales them up. "+
				"Set it to 1 or more; to hold the JobSet back, use suspend: true.")
		}
	}),
}
