package jobset

import (
	"slices"

	"k8s.io/apimachinery/pkg/api/validate/content"
	"k8s.io/utils/ptr"
	jobsetapi "sigs.k8s.io/jobset/api/jobset/v1alpha2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/jobset/controller"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

const coordinatorPath rule.Path = "spec.coordinator"

var coordinatorTarget = &rule.Rule{
	ID:      "coordinator-target",
	Stage:   rule.Apply,
	Summary: "The coordinator is not a Pod that the JobSet creates.",
	Advice:  "Point it at an Indexed Job with completions, and count jobIndex and podIndex from 0.",
	Explains: []string{
		"coordinator job index * is invalid for replicatedJob", "coordinator pod index * is invalid for replicatedJob",
		"job for coordinator pod must be indexed completion mode",
	},
	Check: rule.OnCreate(func(p *rule.Pass, js *jobsetapi.JobSet) {
		c := js.Spec.Coordinator
		if c == nil {
			return
		}
		i := slices.Index(jobNames(js), c.ReplicatedJob)
		if i < 0 {
			return
		}
		job, name := &js.Spec.ReplicatedJobs[i], phrase.Value(c.ReplicatedJob)
		checkIndex := func(field string, index int, count int32, counter rule.Path, noun string) {
			if index >= 0 && index < int(count) {
				return
			}
			f := p.Errorf(coordinatorPath.Child(field), "%s is %d, but %s has %s.", field, index, name, phrase.Count(count, noun)).
				See(p.Object, counter, "the number of %ss", noun)
			switch {
			case count < 1:
				f.Addf("Raise its %s, or choose another coordinator.", counter.Last())
			case count == 1:
				f.Addf("Indices count from 0, so use 0.").Fix("Set "+field+" to 0", manifest.Set(f.Path, int64(0)))
			default:
				f.Addf("Use 0 to %d.", count-1)
			}
		}
		checkIndex("jobIndex", c.JobIndex, job.Replicas, jobPath(i).Child("replicas"), "Job")
		mode, completions := jobSpecPath(i).Child("completionMode"), jobSpecPath(i).Child("completions")
		switch {
		case !isIndexed(job):
			p.Errorf(mode, "The coordinator's Job, %s, must be Indexed, so that its Pod has a fixed name. Set completionMode to Indexed.", name).
				See(p.Object, coordinatorPath.Child("replicatedJob"), "the coordinator")
		case job.Template.Spec.Completions == nil:
			count := int64(max(1, ptr.Deref(job.Template.Spec.Parallelism, 1)))
			f := p.Errorf(completions, `The coordinator's Job, %s, must give its completions. Add "completions: %d".`, name, count).
				See(p.Object, coordinatorPath.Child("replicatedJob"), "the coordinator")
			if int64(c.PodIndex) < count && job.Template.Spec.Parallelism != nil {
				f.Fix("Add completions", manifest.Set(completions, count))
			}
		default:
			checkIndex("podIndex", c.PodIndex, *job.Template.Spec.Completions, completions, "Pod")
		}
	}),
}

var coordinatorLabel = &rule.Rule{
	ID:       "coordinator-label-too-long",
	Stage:    rule.Apply,
	Summary:  "The coordinator's address does not fit in the label that JobSet puts it in.",
	Advice:   "Shorten the JobSet's name, or set a short network.subdomain.",
	Explains: []string{`spec will lead to invalid label value "*" for coordinator label`},
	// Earlier releases accept the JobSet, and then cannot create its Jobs.
	Releases: release.JobSet.Since(11),
	Check: rule.OnCreate(func(p *rule.Pass, js *jobsetapi.JobSet) {
		if js.Spec.Coordinator == nil {
			return
		}
		at, advice := rule.NamePath, "The JobSet name is in it twice: shorten that, or set a short network.subdomain."
		if js.Spec.Network != nil && js.Spec.Network.Subdomain != "" {
			at, advice = subdomainPath, "Shorten the subdomain, the JobSet name or the replicated job's."
		}
		// Any other fault of the address is a fault of one of its parts, which has its own rule.
		address := controller.Coordinator(js)
		if len(address) > content.LabelValueMaxLength {
			p.Errorf(at, "The coordinator's address, %s, has %d characters, and goes in a label that holds %d. %s",
				phrase.Value(address), len(address), content.LabelValueMaxLength, advice).
				DependsOn(rule.NamePath, coordinatorPath).See(p.Object, coordinatorPath, "the coordinator").
				FollowsFrom(func(f *rule.Finding) bool {
					return f.Stage == rule.Apply && !f.Fallback && (f.Path == at || f.Path.Within(coordinatorPath))
				})
		}
	}),
}
