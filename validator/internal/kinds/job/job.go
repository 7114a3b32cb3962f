// Package job is the batch Job, and the CronJob that creates one on a schedule.
package job

import (
	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/job/jobcontroller"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/pod"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue/jobwebhook"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/start"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
)

const (
	framework           = "batch/job"
	specPath  rule.Path = "spec"
)

// Kind is the Job, for Object.Derive.
var Kind = &rule.Kind{
	GroupKind:   schema.GroupKind{Group: batchv1.GroupName, Kind: "Job"},
	Integration: workload.Integration{Framework: framework, Elastic: true},
	NewView:     rule.View[batchv1.Job],
	Default:     rule.For(defaultJob),
	Validate:    validate,
	Checks: map[*rule.Rule]func(*rule.Pass){
		jobwebhook.RunningJobImmutable: jobwebhook.ForUpdate(checkPartialAdmissionUpdate),
		start.UnsuspendRefused:         start.ForHandover(checkUnsuspend),
		start.AppliedAgain:             start.OnAppliedAgain(checkAppliedAgain),
	},
	Workloads: rule.Adapter(adapt),
	Children:  children,
}

// Package holds the kind and its rules.
var Package = rule.Package{Kinds: []*rule.Kind{Kind, cronJobKind}, Rules: []*rule.Rule{
	minParallelismInvalid, equalCompletionsInvalid,
	jobSelector, jobExportReapplied, jobImmutable,
	completionsMissing, indexedModeRequired, perIndexLimitMissing,
	jobRestartPolicy, podFailurePolicyRestart, podFailurePolicyRule,
	timeZoneInvalid, scheduleInvalid,
}}

// children returns the one Pod that can show all that is wrong with any: the last, which has the longest host name, unless the first differs.
func children(p *rule.Pass) []*rule.Object {
	job := p.View.(*batchv1.Job)
	if manager, elsewhere := managerOf(&job.Spec); elsewhere {
		p.Skipf("spec.managedBy", "The Job is managed by %s, so the Pods that it gets were not checked.", phrase.Value(manager))
		return nil
	}
	if ptr.Deref(job.Spec.Parallelism, 1) == 0 || ptr.Deref(job.Spec.Completions, 1) == 0 {
		return nil
	}
	index := jobcontroller.LastIndex(&job.Spec)
	if p.LeaderFirst {
		index = 0
	}
	view, origin := jobcontroller.Pod(job, index)
	child := p.Derive(pod.Kind, view.Name, view, origin)
	child.CheckedInParent = checkedInJob
	return []*rule.Object{child}
}

// A Job's validation covers the names that its Pods get, and holds their restartPolicy to more.
var checkedInJob = []rule.Path{rule.NamePath, "spec.hostname", "spec.restartPolicy"}

// managerOf returns the controller that manages a Job, and whether that is not Kubernetes' own.
func managerOf(spec *batchv1.JobSpec) (name string, elsewhere bool) {
	name = ptr.Deref(spec.ManagedBy, batchv1.JobControllerName)
	return name, name != batchv1.JobControllerName
}
