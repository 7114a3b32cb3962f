package kueue

import (
	"cmp"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
)

// Where an object has the labels and annotations that admission reads. A Job knows its own: see Workload.LabelPath.
const (
	QueuePath          = rule.LabelsPath + "[" + QueueLabel + "]"
	MinParallelismPath = rule.AnnotationsPath + "[" + MinParallelismAnnotation + "]"
)

// Job is a workload of any kind that Kueue has an integration for, under the Configuration that it meets.
type Job struct {
	*workload.Workload
	Object *rule.Object
	// Kind is the name of the object's kind.
	Kind   string
	Config *Config
}

// WholeJobsOf returns the pass's object as Kueue's webhooks see it. It is empty if Kueue has no integration for the kind.
func WholeJobsOf(p *rule.Pass) []*Job {
	if p.Kind == nil || p.Kind.Framework == "" {
		return nil
	}
	return rule.Once(p, func(p *rule.Pass) wholeJobs { return jobsFor(p, p.Workloads()) })
}

type wholeJobs []*Job

// JobsOf is WholeJobsOf, with each job replaced by what Kueue admits in its place.
func JobsOf(p *rule.Pass) []*Job {
	whole := WholeJobsOf(p)
	if !slices.ContainsFunc(whole, func(job *Job) bool { return job.QueuedAs != nil }) {
		return whole
	}
	return rule.Once(p, func(p *rule.Pass) (jobs []*Job) {
		for _, job := range whole {
			if job.QueuedAs == nil {
				jobs = append(jobs, job)
			}
			jobs = append(jobs, jobsFor(p, job.QueuedAs)...)
		}
		return jobs
	})
}

func jobsFor(p *rule.Pass, workloads []workload.Workload) []*Job {
	jobs := make([]*Job, len(workloads))
	for i := range workloads {
		jobs[i] = &Job{Workload: &workloads[i], Object: p.Object, Kind: p.Kind.Kind, Config: ConfigOf(p)}
	}
	return jobs
}

// Before returns the job as it was before the update, or nil.
func (j *Job) Before(p *rule.Pass) *Job {
	if j.Object.Old == nil {
		return nil
	}
	olds := WholeJobsOf(p.On(j.Object.Old))
	if i := slices.IndexFunc(olds, func(old *Job) bool { return old.MetaPath == j.MetaPath }); i >= 0 {
		return olds[i]
	}
	return nil
}

// QueueName is the job's LocalQueue, or "". Kueue's default has been applied, if the input shows that queue.
func (j *Job) QueueName() string { return j.Meta.Labels[QueueLabel] }

// QueuePath is the place of QueueName.
func (j *Job) QueuePath() rule.Path { return j.LabelPath(QueueLabel) }

// PriorityClass is the job's WorkloadPriorityClass, or "".
func (j *Job) PriorityClass() string { return j.Meta.Labels[PriorityClassLabel] }

// PriorityClassPath is the place of PriorityClass.
func (j *Job) PriorityClassPath() rule.Path { return j.LabelPath(PriorityClassLabel) }

// Integrated reports whether the cluster has Kueue, and Kueue is set up to handle this kind.
func (j *Job) Integrated() bool {
	return j.Config.Integrates(cmp.Or(j.Framework, j.Object.Kind.Framework))
}

// Watched reports whether Kueue's webhooks see the job. They do whether or not it names a queue,
// but since v0.18 not in the system namespaces.
func (j *Job) Watched() bool {
	system := j.Object.Namespace == metav1.NamespaceSystem || j.Object.Namespace == defaultKueueNamespace
	return j.Integrated() && (!system || !j.Config.input.Cluster.In(SinceV18))
}

// Owned reports whether the job has a controller, through which Kueue may be managing it.
func (j *Job) Owned() bool {
	return j.Object.Parent != nil || metav1.GetControllerOfNoCopy(j.Meta) != nil
}

// Held reports whether Kueue's webhook certainly suspends the job on creation, to queue it in its own right.
func (j *Job) Held(p *rule.Pass) bool {
	if !j.Watched() || j.Owned() {
		return false
	}
	if j.QueueName() != "" || !j.Config.ManageJobsWithoutQueueName {
		return j.QueueName() != ""
	}
	selected, _ := j.Config.Selects(p, j.Object.Namespace)
	return selected
}

// Elastic reports whether the job asks to be resized without being queued again.
func (j *Job) Elastic() bool {
	return j.Meta.Annotations[ElasticAnnotation] == "true" && j.Config.Gate(GateElastic)
}

// PrebuiltWorkload returns the Workload that the job names, and where: in an annotation, if Kueue reads that, else in a label.
func (j *Job) PrebuiltWorkload() (name string, path rule.Path, found bool) {
	name = j.Meta.Annotations[PrebuiltWorkloadKey]
	tooLongForLabel := len(name) > validation.LabelValueMaxLength && j.Config.input.Cluster.In(SinceV19)
	if name != "" && (tooLongForLabel || j.Config.Gate(gatePrebuiltAnnotation)) {
		return name, j.AnnotationPath(PrebuiltWorkloadKey), true
	}
	name, found = j.Meta.Labels[PrebuiltWorkloadKey]
	return name, j.LabelPath(PrebuiltWorkloadKey), found
}
