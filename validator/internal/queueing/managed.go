package queueing

import (
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

var queueLabelIgnored = &rule.Rule{
	ID: "queue-label-ignored", Stage: rule.Queue, Warning: true, Releases: anyKueue,
	Summary: "A job names a queue, but Kueue is not set up to manage its kind or its namespace.",
	Advice:  "Move the job to a managed namespace, or change Kueue's Configuration.",
}

var queueNameMissing = &rule.Rule{
	ID: "queue-name-missing", Stage: rule.Queue, Releases: anyKueue,
	Summary:  "Kueue holds a workload that names no queue.",
	Advice:   `Name a LocalQueue, or create one called "default" in the namespace.`,
	Explains: []string{"LocalQueue doesn't exist"},
}

// manages reports whether Kueue makes a Workload for a job, or may.
func (q *inquiry) manages(job *kueue.Job) bool {
	labelled := job.QueueName() != "" || !q.Readable(kueue.QueuePath)
	if !labelled && !q.config.ManageJobsWithoutQueueName {
		return false
	}
	if job.Owned() {
		if labelled {
			q.Skipf(kueue.QueuePath, "This %s has an owner, through which Kueue may queue it. Its admission is not checked.", job.Kind)
		}
		return false
	}
	selected, known := q.config.Selects(q.Pass, q.Namespace)
	switch {
	case !job.Integrated():
		if labelled {
			q.ignored("Kueue's Configuration does not list %s under integrations.frameworks, so this label does nothing. Add the framework, or remove the label.", job.Kind)
		}
		return false
	case selected || labelled && q.labelOverridesSelector():
	case known && !q.namespaceAssumed():
		if labelled {
			q.ignored("Kueue does not manage the jobs in namespace %q, so this one is never queued. Use another namespace, or change managedJobsNamespaceSelector.", q.Namespace)
		}
		return false
	case !labelled:
		q.Skipf(rule.NamePath, "Whether Kueue manages this %s depends on its namespace's labels, which the input does not show.", job.Kind)
		return false
	default:
		q.doubt = "That holds if managedJobsNamespaceSelector matches the namespace, which the input does not show."
	}
	return true
}

func (q *inquiry) ignored(format string, args ...any) {
	q.Conclude(report.Skipped)
	q.seeConfig(q.As(queueLabelIgnored).Warnf(kueue.QueuePath, format, args...).DependsOn(rule.NamespacePath))
}

// seeConfig points a finding at Kueue's Configuration, if the input has one.
func (q *inquiry) seeConfig(f *rule.Finding) {
	if source := q.config.Source; source.Object != nil {
		f.See(source.Object, source.Path, "Kueue's Configuration")
	}
}

// namespaceAssumed reports whether the subject's namespace is only kubectl's fallback, which the user may not mean.
func (q *inquiry) namespaceAssumed() bool {
	return q.Input.Namespace == "" && !q.Wrote(rule.NamespacePath) && !q.Input.Complete
}

func (q *inquiry) reportUnnamedQueue(w *queued) {
	if w.job == nil {
		q.refusef(queueNameMissing, true, q.here(specPath), "This Workload names no queue, so Kueue never considers it. Set queueName to a LocalQueue.").AtKey()
		return
	}
	f := q.refusef(queueNameMissing, q.complete(), q.here(rule.NamePath),
		`With manageJobsWithoutQueueName, Kueue suspends this %s, and it has no queue to be admitted through. Add the label %s, or a LocalQueue named "default" in namespace %q.`,
		w.job.Kind, kueue.QueueLabel, q.Namespace)
	q.seeConfig(f)
}

// labelOverridesSelector reports whether Kueue queues a labelled job in any namespace, as it can before v0.19.
func (q *inquiry) labelOverridesSelector() bool {
	return !q.Input.Cluster.In(sinceV19) && !q.config.Gate(gateSelectorAlwaysRespected)
}
