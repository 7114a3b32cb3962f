package jobset

import (
	"math"

	"k8s.io/utils/ptr"
	jobsetapi "sigs.k8s.io/jobset/api/jobset/v1alpha2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

var tooManyPods = &rule.Rule{
	ID:       "too-many-pods",
	Stage:    rule.Apply,
	Summary:  "A replicated job's replicas times its parallelism is more than a 32-bit count holds.",
	Advice:   "Lower replicas or parallelism.",
	Explains: []string{"the product of replicas and parallelism must not exceed"},
	Check: rule.OnCreate(func(p *rule.Pass, js *jobsetapi.JobSet) {
		for i := range js.Spec.ReplicatedJobs {
			job := &js.Spec.ReplicatedJobs[i]
			parallelism := ptr.Deref(job.Template.Spec.Parallelism, 1)
			if pods := int64(job.Replicas) * int64(parallelism); pods > math.MaxInt32 {
				p.Errorf(jobPath(i).Child("replicas"), "%d Jobs x %d Pods make %d Pods; the limit is %d. Lower replicas or parallelism.",
					job.Replicas, parallelism, pods, math.MaxInt32).
					See(p.Object, jobSpecPath(i).Child("parallelism"), "Pods in each Job")
			}
		}
	}),
}
