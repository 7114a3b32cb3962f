package queuerules

import (
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/queuerules/route"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

var queueLabelIgnored = &rule.Rule{
	ID: "queue-label-ignored", Stage: rule.Queue, Warning: true, Releases: kueue.AnyRelease,
	Summary: "A job names a queue, but Kueue is not set up to manage its kind or its namespace.",
	Advice:  "Move the job to a managed namespace, or change Kueue's Configuration.",
	Check:   onRoutes(checkLabelCounts),
}

var queueNameMissing = &rule.Rule{
	ID: "queue-name-missing", Stage: rule.Queue, Releases: kueue.AnyRelease,
	Summary:  "Kueue holds a workload that names no queue.",
	Advice:   `Name a LocalQueue, or create one called "default" in the namespace.`,
	Explains: []string{"LocalQueue doesn't exist"},
	Check:    onQueued(checkQueueNamed),
}

func checkLabelCounts(s subject) {
	var f *rule.Finding
	switch s.Ignored {
	case route.KindIgnored:
		f = s.Warnf(s.QueuePath,
			"Kueue's Configuration does not list %s under integrations.frameworks, so this label does nothing. Add the framework, or remove the label.", s.Kind.Kind)
	case route.NamespaceIgnored:
		f = s.Warnf(s.QueuePath,
			"Kueue does not manage the jobs in namespace %q, so this one is never queued. Use another namespace, or change managedJobsNamespaceSelector.", s.Namespace)
	default:
		return
	}
	s.Conclude(report.Skipped)
	s.seeConfig(f.DependsOn(rule.NamespacePath))
}

func checkQueueNamed(s subject) {
	switch {
	case !s.Unnamed:
	case s.Workload.Submitted != nil:
		s.refusef(true, s.here(specPath), "This Workload names no queue, so Kueue never considers it. Set queueName to a LocalQueue.").AtKey()
	default:
		s.seeConfig(s.refusef(route.Complete(s.Input), s.here(rule.NamePath),
			"With manageJobsWithoutQueueName, Kueue suspends this %s, and it has no queue to be admitted through. "+
				`Add the label %s, or a LocalQueue named "default" in namespace %q.`, s.Kind.Kind, kueue.QueueLabel, s.Namespace))
	}
}
