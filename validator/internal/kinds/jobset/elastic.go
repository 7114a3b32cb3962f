package jobset

import (
	"k8s.io/apimachinery/pkg/api/meta"
	jobsetapi "sigs.k8s.io/jobset/api/jobset/v1alpha2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

var elasticResize = &rule.Rule{
	ID:      "elastic-resize",
	Stage:   rule.Apply,
	Summary: "An update resizes an Indexed Job in a way that the ElasticJobSet gate does not allow.",
	Advice:  "Keep parallelism and completions equal and at least 1, and resize only a JobSet that has not finished.",
	Explains: []string{
		"completions must be equal to parallelism for Elastic Indexed Jobs", "parallelism must be >= 1", "completions must be >= 1",
		"Cannot mutate parallelism or completions when JobSet is in a terminal state",
	},
	Releases: release.JobSet.Since(12),
	Check: rule.OnUpdate(func(p *rule.Pass, old, js *jobsetapi.JobSet) {
		if !p.Input.Cluster.Gate(gateElastic) {
			return
		}
		finished := meta.IsStatusConditionTrue(old.Status.Conditions, string(jobsetapi.JobSetCompleted)) ||
			meta.IsStatusConditionTrue(old.Status.Conditions, string(jobsetapi.JobSetFailed))
		reported := map[int]bool{}
		for _, change := range jobChanges(p, old, js) {
			i := change.newIndex
			job, path := &js.Spec.ReplicatedJobs[i], jobPath(i).Join(change.Path)
			if !isIndexed(job) || change.Path != parallelismPath && change.Path != completionsPath || reported[i] {
				continue
			}
			parallelism, completions := job.Template.Spec.Parallelism, job.Template.Spec.Completions
			switch count, isSet := change.New.(int64); {
			case finished:
				p.Errorf(path, "The JobSet has finished, so it cannot be resized. %s", recreate)
			case isSet && count < 1:
				p.Errorf(path, "%s cannot be resized to %d. Use 1 or more, or suspend the JobSet.", path.Name(), count)
			case parallelism != nil && completions != nil && *parallelism != *completions:
				p.Errorf(path, "A resize must keep parallelism (%d) and completions (%d) equal. Change both.", *parallelism, *completions)
			default:
				continue
			}
			reported[i] = true
		}
	}),
}
