package kueue

import (
	"fmt"

	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/utils/ptr"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

type certainty int

const (
	no certainty = iota
	perhaps
	yes
)

// update is a change to a job. Kueue resumes a job when it admits it, so a file applied earlier does not show whether it runs.
type update struct {
	old, updated          *Job
	wasRunning, isRunning certainty
}

func forUpdate(check func(*rule.Pass, update)) func(*rule.Pass) {
	onJob := forJob(func(p *rule.Pass, job *Job) {
		u := update{old: jobUnder(job.config, p.Old), updated: job}
		if !u.old.Suspended {
			u.wasRunning = yes
		} else if !p.Old.Stored && u.old.held() {
			u.wasRunning = perhaps
		}
		if !u.updated.Suspended {
			u.isRunning = yes
		} else if u.wasRunning == perhaps && !p.Wrote(suspendPath) {
			u.isRunning = perhaps
		}
		check(p, u)
	})
	return func(p *rule.Pass) {
		if p.Old != nil {
			onJob(p)
		}
	}
}

// refuse reports a change that Kueue refuses in a job that runs: as an error if it does, as a warning if it may.
func (u update) refuse(p *rule.Pass, running certainty, path rule.Path, change, advice string) *rule.Finding {
	severity, format := report.Error, "%s while the %s is not suspended. %s"
	if running == perhaps {
		severity, format = report.Warning, "%s once Kueue has admitted the %s, and the old file does not show whether it has. %s"
	}
	f := p.Reportf(severity, path, format, change, u.updated.Kind, advice).DependsOn(suspendPath)
	f.Dropped = f.Dropped || !p.Old.Readable(path) || !p.Old.Readable(suspendPath)
	return f
}

// cannotChange starts a message about a label or annotation, whose absence Kueue takes as "".
func cannotChange(key, was, is string) string {
	switch {
	case was == "":
		return short(key) + " cannot be added"
	case is == "":
		return fmt.Sprintf("%s (was %s) cannot be removed", short(key), phrase.Value(was))
	}
	return fmt.Sprintf("%s cannot change from %s to %s", short(key), phrase.Value(was), phrase.Value(is))
}

// offerUndo offers to put a label or annotation back as it was.
func offerUndo(f *rule.Finding, was string) {
	if was == "" {
		f.Fix("Remove it", manifest.Remove(f.Path))
	} else {
		f.Fix("Restore "+phrase.Value(was), manifest.Set(f.Path, was))
	}
}

const (
	suspendAdvice      = `Set "suspend: true" in the same update, which stops its Pods, or undo the change.`
	suspendFirstAdvice = "Change it while it is suspended both before and after, or delete it and create it again."
)

var queueNameImmutable = &rule.Rule{
	ID: "queue-name-immutable", Stage: rule.Apply, Releases: anyKueue,
	Summary: "An update changes the queue of a job that is not suspended, or takes it out of a namespace's default queue.",
	Advice:  "Suspend the job in the same update, or delete it and create it again.",
	Explains: []string{
		"queue-name]: Invalid value: *: field is immutable",
		"queue-name must not be empty in namespace with default queue",
	},
	Check: forUpdate(func(p *rule.Pass, u update) {
		was, is := u.old.QueueName(), u.updated.QueueName()
		switch {
		case was == is:
		case is == "" && hasDefaultQueue(p):
			offerUndo(p.Errorf(QueuePath, "%s, as the namespace has a LocalQueue named %q. Name a queue.", cannotChange(QueueLabel, was, is), defaultName), was)
		case u.isRunning != no:
			offerUndo(u.refuse(p, u.isRunning, QueuePath, cannotChange(QueueLabel, was, is), suspendAdvice), was)
		}
	}),
}

var priorityClassImmutable = &rule.Rule{
	ID: "priority-class-immutable", Stage: rule.Apply, Releases: anyKueue,
	Summary: "An update removes a job's priority-class label, or adds one to a job that is not suspended.",
	Advice:  "Name another class in place of removing the label, and add one only while the job is suspended.",
	Explains: []string{
		"WorkloadPriorityClass cannot be added to a non-suspended workload",
		"WorkloadPriorityClass cannot be removed from a workload",
	},
	Check: forUpdate(func(p *rule.Pass, u update) {
		was, is := u.old.PriorityClass(), u.updated.PriorityClass()
		change := cannotChange(PriorityClassLabel, was, is)
		if was != "" && is == "" {
			offerUndo(p.Errorf(PriorityClassPath, "%s, even while suspended. Name another WorkloadPriorityClass, or delete the %s and create it again.", change, u.updated.Kind), was)
		} else if was == "" && is != "" && u.isRunning != no {
			offerUndo(u.refuse(p, u.isRunning, PriorityClassPath, change, suspendAdvice), was)
		}
	}),
}

var runningJobImmutable = &rule.Rule{
	ID: "running-job-immutable", Stage: rule.Apply, Releases: anyKueue,
	Summary: "An update changes a setting that Kueue fixes while a job runs: its time limit, its prebuilt Workload or its partial admission.",
	Advice:  "Make the change while the job is suspended, or delete it and create it again.",
	Explains: []string{
		"max-exec-time-seconds]: Invalid value: *: field is immutable",
		"prebuilt-workload-name]: Invalid value: *: field is immutable",
		"cannot change when partial admission is enabled and the job is not suspended",
		"field is immutable while the job is not suspended",
	},
	Check: forUpdate(func(p *rule.Pass, u update) {
		was, is := u.old.Meta.Labels[MaxExecTimeLabel], u.updated.Meta.Labels[MaxExecTimeLabel]
		if running := max(u.wasRunning, u.isRunning); was != is && running != no {
			offerUndo(u.refuse(p, running, maxExecTimePath, cannotChange(MaxExecTimeLabel, was, is), suspendFirstAdvice), was)
		}
		was, _, _ = u.old.prebuiltWorkload()
		is, path, _ := u.updated.prebuiltWorkload()
		if was != is && u.isRunning != no && !u.old.elastic() {
			offerUndo(u.refuse(p, u.isRunning, path, cannotChange(PrebuiltWorkloadKey, was, is), suspendAdvice), was)
		}
		if updated, ok := p.View.(*batchv1.Job); ok {
			checkPartialAdmissionUpdate(p, u, p.Old.View.(*batchv1.Job), updated)
		}
	}),
}

func checkPartialAdmissionUpdate(p *rule.Pass, u update, old, updated *batchv1.Job) {
	_, partial := old.Annotations[MinParallelismAnnotation]
	if was, is := ptr.Deref(old.Spec.Parallelism, 1), ptr.Deref(updated.Spec.Parallelism, 1); partial && was != is && u.wasRunning != no {
		u.refuse(p, u.wasRunning, parallelismPath, fmt.Sprintf("With %s, parallelism cannot change from %d to %d", short(MinParallelismAnnotation), was, is), suspendFirstAdvice).
			Fix(fmt.Sprintf("Restore %d", was), manifest.Set(parallelismPath, int64(was)))
	}
	was, is := old.Annotations[EqualCompletionsAnnotation], updated.Annotations[EqualCompletionsAnnotation]
	if running := min(u.wasRunning, u.isRunning); isTrue(was) != isTrue(is) && running != no {
		offerUndo(u.refuse(p, running, equalCompletionsPath, cannotChange(EqualCompletionsAnnotation, was, is), suspendAdvice), was)
	}
}
