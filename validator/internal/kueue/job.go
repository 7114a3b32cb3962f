package kueue

import (
	"strconv"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	jobset "sigs.k8s.io/jobset/api/jobset/v1alpha2"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

const suspendPath rule.Path = "spec.suspend"

// Where a job has the labels and annotations that admission reads.
const (
	QueuePath          = rule.LabelsPath + "[" + QueueLabel + "]"
	PriorityClassPath  = rule.LabelsPath + "[" + PriorityClassLabel + "]"
	MinParallelismPath = rule.AnnotationsPath + "[" + MinParallelismAnnotation + "]"
	AdmissionGatesPath = rule.AnnotationsPath + "[" + AdmissionGatesAnnotation + "]"
)

// Job is a JobSet or a batch Job, as Kueue sees it. Its paths are in the object's view.
type Job struct {
	Object *rule.Object
	Meta   *metav1.ObjectMeta
	// Kind is "JobSet" or "Job".
	Kind      string
	Suspended bool
	ManagedBy string
	PodSets   []PodSet
	config    *Config
}

// PodSet is a group of like Pods: a replicated job, or all of a Job.
type PodSet struct {
	Name string
	// Count is Replicas times PerJob, the Pods of one Job that run at once.
	Count            int64
	Replicas, PerJob int32
	// MinCount is the fewest Pods that partial admission may leave, or 0 without it.
	MinCount int32
	// Template is as written, without the API server's Pod defaults unless the object is a Job.
	Template *corev1.PodTemplateSpec
	// Path is the replicated job, or a Job's spec.
	Path, TemplatePath rule.Path
	// CountPaths are the fields that decide Count.
	CountPaths []rule.Path
}

// JobOf returns the object as Kueue sees it, or nil if it is neither a JobSet nor a Job.
func (c *Config) JobOf(o *rule.Object) *Job {
	if !isJob(o) {
		return nil
	}
	job := jobUnder(c, o)
	job.podSets()
	return job
}

func isJob(o *rule.Object) bool {
	switch o.View.(type) {
	case *jobset.JobSet, *batchv1.Job:
		return true
	}
	return false
}

// jobUnder leaves PodSets to podSets: every rule asks for the job, and few for its pod sets.
func jobUnder(config *Config, o *rule.Object) *Job {
	job := &Job{Object: o, config: config}
	switch view := o.View.(type) {
	case *jobset.JobSet:
		job.Kind, job.Meta = "JobSet", &view.ObjectMeta
		job.Suspended, job.ManagedBy = ptr.Deref(view.Spec.Suspend, false), ptr.Deref(view.Spec.ManagedBy, "")
	case *batchv1.Job:
		job.Kind, job.Meta = "Job", &view.ObjectMeta
		job.Suspended, job.ManagedBy = ptr.Deref(view.Spec.Suspend, false), ptr.Deref(view.Spec.ManagedBy, "")
	}
	return job
}

// podSets returns PodSets, which it fills on first use.
func (j *Job) podSets() []PodSet {
	if j.PodSets != nil {
		return j.PodSets
	}
	switch view := j.Object.View.(type) {
	case *jobset.JobSet:
		for i := range view.Spec.ReplicatedJobs {
			replicated, path := &view.Spec.ReplicatedJobs[i], (specPath + ".replicatedJobs").Index(i)
			set := podSet(strings.ToLower(replicated.Name), replicated.Replicas, &replicated.Template.Spec, path, path+".template.spec")
			set.CountPaths = append(set.CountPaths, path+".replicas")
			j.PodSets = append(j.PodSets, set)
		}
	case *batchv1.Job:
		j.PodSets = []PodSet{podSet(string(api.DefaultPodSetName), 1, &view.Spec, specPath, specPath)}
		if least, err := strconv.Atoi(view.Annotations[MinParallelismAnnotation]); err == nil && j.config.Gate(GatePartialAdmission) {
			j.PodSets[0].MinCount = max(0, int32(least))
		}
	}
	return j.PodSets
}

// annotatesPods reports whether a Pod template has one of Kueue's annotations.
func (j *Job) annotatesPods() bool {
	annotated := func(spec *batchv1.JobSpec) bool {
		for key := range spec.Template.Annotations {
			if strings.HasPrefix(key, group+"/") {
				return true
			}
		}
		return false
	}
	if view, ok := j.Object.View.(*jobset.JobSet); ok {
		for i := range view.Spec.ReplicatedJobs {
			if annotated(&view.Spec.ReplicatedJobs[i].Template.Spec) {
				return true
			}
		}
		return false
	}
	return annotated(&j.Object.View.(*batchv1.Job).Spec)
}

func podSet(name string, replicas int32, spec *batchv1.JobSpec, path, jobSpecPath rule.Path) PodSet {
	perJob := ptr.Deref(spec.Parallelism, 1)
	perJob = min(perJob, ptr.Deref(spec.Completions, perJob))
	return PodSet{
		Name: name, Count: int64(replicas) * int64(perJob), Replicas: replicas, PerJob: perJob, Template: &spec.Template,
		Path: path, TemplatePath: jobSpecPath + ".template",
		CountPaths: []rule.Path{jobSpecPath + ".parallelism", jobSpecPath + ".completions"},
	}
}

// QueueName is the job's LocalQueue, or "". Kueue's default has been applied, if the input shows that queue.
func (j *Job) QueueName() string { return j.Meta.Labels[QueueLabel] }

// PriorityClass is the job's WorkloadPriorityClass, or "".
func (j *Job) PriorityClass() string { return j.Meta.Labels[PriorityClassLabel] }

// Integrated reports whether the cluster has Kueue, and Kueue is set up to handle this kind.
func (j *Job) Integrated() bool {
	if j.Kind == "Job" {
		return j.config.integrates(jobFramework)
	}
	return j.config.integrates(jobSetFramework)
}

// watched reports whether Kueue's webhooks see the job. They do whether or not it names a queue,
// but since v0.19 not in the system namespaces.
func (j *Job) watched() bool {
	system := j.Object.Namespace == metav1.NamespaceSystem || j.Object.Namespace == defaultKueueNamespace
	return j.Integrated() && (!system || !j.config.input.Cluster.In(sinceV19))
}

// Owned reports whether the job has a controller, through which Kueue may be managing it.
func (j *Job) Owned() bool {
	return j.Object.Parent != nil || metav1.GetControllerOfNoCopy(j.Meta) != nil
}

// RunsHere reports whether the job's own controller makes its Pods, and not another that managedBy names.
func (j *Job) RunsHere() bool {
	return j.ManagedBy == "" || j.ManagedBy == jobset.JobSetControllerName || j.ManagedBy == batchv1.JobControllerName
}

// held reports whether Kueue's webhook certainly suspends the job on creation, to queue it in its own right.
func (j *Job) held() bool {
	if !j.watched() || j.Owned() {
		return false
	}
	selected, _ := j.config.Selects(j.Object.Namespace)
	return j.QueueName() != "" || j.config.ManageJobsWithoutQueueName && selected
}

// AnnotationPath is the path of one of the Pod template's annotations.
func (s *PodSet) AnnotationPath(key string) rule.Path {
	return s.TemplatePath.Join(rule.AnnotationsPath).Key(key)
}

func (s *PodSet) annotation(key string) (string, bool) {
	value, found := s.Template.Annotations[key]
	return value, found
}

func (s *PodSet) has(key string) bool {
	_, found := s.Template.Annotations[key]
	return found
}
