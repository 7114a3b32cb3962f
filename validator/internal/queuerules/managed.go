package queuerules

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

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
	Summary:  "A workload names no queue, and its namespace has none called \"default\" when it is created.",
	Advice:   `Name a LocalQueue, or create one called "default" in the namespace first.`,
	Explains: []string{"LocalQueue doesn't exist"},
	Check:    onRoutes(checkQueueNamed),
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
	late := lateDefaultQueue(s)
	switch {
	case late != nil && !s.Queued:
		s.Warnf(rule.NamePath, `LocalQueue "default" comes later in this file, so it does not exist yet when this %s is created, which then runs outside Kueue. `+
			"Move the LocalQueue above it, or add the label %s.", s.Kind.Kind, kueue.QueueLabel).See(late, rule.NamePath, "the LocalQueue")
	case late != nil:
		s.refusef(route.Complete(s.Input), s.here(rule.NamePath),
			`With manageJobsWithoutQueueName, Kueue suspends this %s, and LocalQueue "default" comes too late in this file to become its queue. `+
				"Move the LocalQueue above it, or add the label %s.", s.Kind.Kind, kueue.QueueLabel).See(late, rule.NamePath, "the LocalQueue")
	case !s.Unnamed:
	case s.Workload.Submitted != nil:
		s.refusef(true, s.here(specPath), "This Workload names no queue, so Kueue never considers it. Set queueName to a LocalQueue.").AtKey()
	default:
		s.seeConfig(s.refusef(route.Complete(s.Input), s.here(rule.NamePath),
			"With manageJobsWithoutQueueName, Kueue suspends this %s, and it has no queue to be admitted through. "+
				`Add the label %s, or a LocalQueue named "default" in namespace %q.`, s.Kind.Kind, kueue.QueueLabel, s.Namespace))
	}
}

// lateDefaultQueue returns the LocalQueue that a new job would have been given, had it come first in their file.
func lateDefaultQueue(s subject) *rule.Object {
	const name = "default"
	w := s.Workload
	if w == nil || w.Submitted != nil || s.QueueName != "" || s.Old != nil || s.Stored || !s.Readable(s.QueuePath) ||
		metav1.GetControllerOfNoCopy(w.Meta) != nil ||
		!s.Config.Integrates(s.Kind.Framework) || rule.ExistsFor[api.LocalQueue](s.Pass, s.Namespace, name) {
		return nil
	}
	if selected, _ := s.Config.Selects(s.Pass, s.Namespace); !selected {
		return nil
	}
	return rule.Lookup[api.LocalQueue](s.Pass, s.Namespace, name)
}
