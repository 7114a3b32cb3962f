package jobwebhook

import (
	"fmt"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// Certainty says whether a job runs.
type Certainty int

// The answers, from the least to the most.
const (
	No Certainty = iota
	Perhaps
	Yes
)

// Update is a change to a job. Kueue resumes a job when it admits it, so a file applied earlier seldom shows whether it runs.
type Update struct {
	Old, Updated          *kueue.Job
	WasRunning, IsRunning Certainty
}

// ForUpdate is ForJob, for updates.
func ForUpdate(check func(*rule.Pass, Update)) func(*rule.Pass) {
	onJob := ForJob(func(p *rule.Pass, job *kueue.Job) {
		u := Update{Old: job.Before(p), Updated: job}
		if u.Old == nil {
			return
		}
		if job.SuspendPath == "" {
			u.WasRunning = podsStarted(p, u.Old)
			u.IsRunning = u.WasRunning
			check(p, u)
			return
		}
		if !u.Old.Suspended {
			u.WasRunning = Yes
		} else if !p.Old.Stored && u.Old.Held(p) {
			if u.WasRunning = Perhaps; p.Input.Started(p) {
				u.WasRunning = Yes
			}
		}
		if !u.Updated.Suspended {
			u.IsRunning = Yes
		} else if u.Old.Suspended && !p.Wrote(job.SuspendPath) {
			// kubectl apply leaves the field as Kueue has set it.
			u.IsRunning = u.WasRunning
		}
		check(p, u)
	})
	return func(p *rule.Pass) {
		if p.Old != nil {
			onJob(p)
		}
	}
}

// podsStarted says whether a job that cannot be suspended runs. Its status tells, or a Pod's gate, and a file has neither.
func podsStarted(p *rule.Pass, old *kueue.Job) Certainty {
	switch {
	case p.Old.Stored && old.Suspended, p.Kind.Serving && old.QueuedAs != nil && len(old.QueuedAs) == 0:
		return No
	case !p.Old.Stored && (p.Kind.Serving || old.Held(p)):
		return Perhaps
	}
	return Yes
}

// Refuse reports a change that Kueue refuses in a job that runs: as an error if it does, as a warning if it may.
func (u Update) Refuse(p *rule.Pass, running Certainty, path rule.Path, change, advice string) *rule.Finding {
	severity, format := report.Error, "%s while the %s is not suspended. %s"
	if running == Perhaps {
		severity, format = report.Warning, "%s once Kueue has admitted the %s, and the old file does not show whether it has. %s"
	}
	state := u.Updated.SuspendPath
	if state == "" {
		state, format, advice = "status", "%s once the %s has started. %s", "Delete it and create it again."
		if p.Kind.Serving {
			format, advice = "%s while the %s has ready Pods. %s", "Scale it to 0 first, or delete it and create it again."
		}
		if running == Perhaps {
			format = strings.Replace(format, ".", ", and the old file does not show whether it has.", 1)
		}
	}
	f := p.Reportf(severity, path, format, change, u.Updated.Kind, advice).DependsOn(state)
	f.Dropped = f.Dropped || !p.Old.Readable(path) || !p.Old.Readable(state)
	return f
}

// CannotChange starts a message about a label or annotation, whose absence Kueue takes as "".
func CannotChange(key, was, is string) string {
	switch {
	case was == "":
		return kueue.Short(key) + " cannot be added"
	case is == "":
		return fmt.Sprintf("%s (was %s) cannot be removed", kueue.Short(key), phrase.Value(was))
	}
	return fmt.Sprintf("%s cannot change from %s to %s", kueue.Short(key), phrase.Value(was), phrase.Value(is))
}

// OfferUndo offers to put a label or annotation back as it was.
func OfferUndo(f *rule.Finding, was string) {
	if was == "" {
		f.Fix("Remove it", manifest.Remove(f.Path))
	} else {
		f.Fix("Restore "+phrase.Value(was), manifest.Set(f.Path, was))
	}
}

// What to do about a change that Kueue refuses while a job runs.
const (
	SuspendAdvice      = `Set "suspend: true" in the same update, which stops its Pods, or undo the change.`
	SuspendFirstAdvice = "Change it while it is suspended both before and after, or delete it and create it again."
)

// QueueNameImmutable is shared with the kinds whose queue is fixed more firmly.
var QueueNameImmutable = &rule.Rule{
	ID: "queue-name-immutable", Stage: rule.Apply, Releases: kueue.AnyRelease,
	Summary: "An update changes the queue of a job that is not suspended, or takes it out of a namespace's default queue.",
	Advice:  "Suspend the job in the same update, or delete it and create it again.",
	Explains: []string{
		"queue-name]: Invalid value: *: field is immutable",
		"queue-name must not be empty in namespace with default queue",
	},
	Check: ForUpdate(func(p *rule.Pass, u Update) {
		was, is := u.Old.QueueName(), u.Updated.QueueName()
		switch {
		case was == is:
		case is == "" && p.Kind.Serving:
			OfferUndo(p.Errorf(u.Updated.QueuePath(), "%s: a %s stays under Kueue once it is. Delete it and create it again.",
				CannotChange(kueue.QueueLabel, was, is), u.Updated.Kind), was)
		case is == "" && hasDefaultQueue(p):
			OfferUndo(p.Errorf(u.Updated.QueuePath(), "%s, as the namespace has a LocalQueue named %q. Name a queue.",
				CannotChange(kueue.QueueLabel, was, is), defaultName), was)
		case u.IsRunning != No:
			OfferUndo(u.Refuse(p, u.IsRunning, u.Updated.QueuePath(), CannotChange(kueue.QueueLabel, was, is), SuspendAdvice), was)
		}
	}),
}

var priorityClassImmutable = &rule.Rule{
	ID: "priority-class-immutable", Stage: rule.Apply, Releases: kueue.AnyRelease,
	Summary: "An update removes a job's priority-class label, or adds one to a job that is not suspended.",
	Advice:  "Name another class in place of removing the label, and add one only while the job is suspended.",
	Explains: []string{
		"WorkloadPriorityClass cannot be added to a non-suspended workload",
		"WorkloadPriorityClass cannot be removed from a workload",
	},
	Check: ForUpdate(func(p *rule.Pass, u Update) {
		was, is := u.Old.PriorityClass(), u.Updated.PriorityClass()
		change := CannotChange(kueue.PriorityClassLabel, was, is)
		if was != "" && is == "" {
			OfferUndo(p.Errorf(u.Updated.PriorityClassPath(), "%s, even while suspended. Name another WorkloadPriorityClass, or delete the %s and create it again.",
				change, u.Updated.Kind), was)
		} else if was == "" && is != "" && u.IsRunning != No {
			OfferUndo(u.Refuse(p, u.IsRunning, u.Updated.PriorityClassPath(), change, SuspendAdvice), was)
		}
	}),
}

// RunningJobImmutable is shared with the kinds that fix more while they run.
var RunningJobImmutable = &rule.Rule{
	ID: "running-job-immutable", Stage: rule.Apply, Releases: kueue.AnyRelease,
	Summary: "An update changes a setting that Kueue fixes while a job runs: its time limit, its prebuilt Workload or its partial admission.",
	Advice:  "Make the change while the job is suspended, or delete it and create it again.",
	Explains: []string{
		"max-exec-time-seconds]: Invalid value: *: field is immutable",
		"prebuilt-workload-name]: Invalid value: *: field is immutable",
		"cannot change when partial admission is enabled and the job is not suspended",
		"field is immutable while the job is not suspended",
	},
	Check: unlessServing(ForUpdate(func(p *rule.Pass, u Update) {
		was, is := u.Old.Meta.Labels[kueue.MaxExecTimeLabel], u.Updated.Meta.Labels[kueue.MaxExecTimeLabel]
		if running := max(u.WasRunning, u.IsRunning); was != is && running != No {
			OfferUndo(u.Refuse(p, running, u.Updated.LabelPath(kueue.MaxExecTimeLabel), CannotChange(kueue.MaxExecTimeLabel, was, is), SuspendFirstAdvice), was)
		}
		was, _, _ = u.Old.PrebuiltWorkload()
		is, path, _ := u.Updated.PrebuiltWorkload()
		if was != is && u.IsRunning != No && !u.Old.Elastic() {
			OfferUndo(u.Refuse(p, u.IsRunning, path, CannotChange(kueue.PrebuiltWorkloadKey, was, is), SuspendAdvice), was)
		}
	})),
}
