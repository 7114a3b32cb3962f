package jobwebhook

import (
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
)

// ForJob makes a Check that runs on the jobs that Kueue's common webhook sees.
func ForJob(check func(*rule.Pass, *kueue.Job)) func(*rule.Pass) {
	return func(p *rule.Pass) {
		for _, job := range kueue.WholeJobsOf(p) {
			if job.Watched() && !p.Kind.OwnWebhook {
				check(p, job)
			}
		}
	}
}

// unlessServing leaves out the serving kinds, whose webhooks check less.
func unlessServing(check func(*rule.Pass)) func(*rule.Pass) {
	return func(p *rule.Pass) {
		if p.Kind != nil && !p.Kind.Serving {
			check(p)
		}
	}
}

// WithAnnotation is ForJob, for the jobs whose own metadata has an annotation.
func WithAnnotation(key string, check func(p *rule.Pass, job *kueue.Job, value string)) func(*rule.Pass) {
	return ForJob(func(p *rule.Pass, job *kueue.Job) {
		if value, found := job.Meta.Annotations[key]; found {
			check(p, job, value)
		}
	})
}

// forPodSets makes a Check that runs on each pod set that has one of Kueue's annotations, while topology-aware scheduling is on.
func forPodSets(check podSetCheck) func(*rule.Pass) {
	return ForJob(func(p *rule.Pass, job *kueue.Job) {
		for i := range job.PodSets {
			if set := &job.PodSets[i]; annotated(set) && !p.Kind.SkipsTopology && job.Config.Gate(kueue.GateTopology) {
				check(p, job, set)
			}
		}
	})
}

type podSetCheck func(*rule.Pass, *kueue.Job, *workload.PodSet)

func annotated(set *workload.PodSet) bool {
	for key := range set.Template.Annotations {
		if strings.HasPrefix(key, kueue.Group+"/") {
			return true
		}
	}
	return false
}
