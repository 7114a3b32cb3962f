package job

import (
	"maps"

	batchv1 "k8s.io/api/batch/v1"
	batchdefaults "k8s.io/kubernetes/pkg/apis/batch/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

const (
	jobLabels      rule.Path = "metadata.labels"
	templateLabels rule.Path = "spec.template.metadata.labels"
)

// defaultJob sets the defaults of a Job's own fields, which webhooks read and which an update must keep.
// Those of its Pod template stay out of the view, so that rules see the template as it was written.
func defaultJob(p *rule.Pass, job *batchv1.Job) {
	unlabelled := len(job.Labels) == 0
	batchdefaults.SetDefaults_Job(job)
	if p.Value == nil {
		return
	}
	if job.Spec.Completions != nil {
		p.Default("spec.completions", int64(*job.Spec.Completions))
	}
	p.Default("spec.parallelism", int64(*job.Spec.Parallelism))
	p.Default("spec.backoffLimit", int64(*job.Spec.BackoffLimit))
	p.Default("spec.completionMode", string(*job.Spec.CompletionMode))
	p.Default("spec.suspend", *job.Spec.Suspend)
	if unlabelled && len(job.Labels) > 0 {
		inheritLabels(p, job)
	}
}

// inheritLabels records that a Job without labels takes those of its Pod template, a queue's name included.
func inheritLabels(p *rule.Pass, job *batchv1.Job) {
	inherited := job.Spec.Template.Labels
	job.Labels = maps.Clone(inherited)
	for key, value := range inherited {
		p.Set(jobLabels.Key(key), value)
	}
	outer := p.Origin
	p.Origin = func(path rule.Path) rule.Path {
		if _, ok := inherited[path.Last()]; ok && path.Parent().Is(jobLabels) {
			path = templateLabels.Key(path.Last())
		}
		if outer != nil {
			return outer(path)
		}
		return path
	}
}
