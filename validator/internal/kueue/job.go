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

const (
	labelsPath      rule.Path = "metadata.labels"
	annotationsPath rule.Path = "metadata.annotations"
	suspendPath     rule.Path = "spec.suspend"

	// QueuePath and PriorityClassPath are the labels that name a job's LocalQueue and WorkloadPriorityClass.
	QueuePath         = labelsPath + "[" + QueueLabel + "]"
	PriorityClassPath = labelsPath + "[" + PriorityClassLabel + "]"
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
func JobOf(in *rule.Input, o *rule.Object) *Job {
	switch view := o.View.(type) {
	case *jobset.JobSet:
		job := &Job{
			Object: o, Meta: &view.ObjectMeta, Kind: "JobSet", config: ConfigOf(in),
			Suspended: ptr.Deref(view.Spec.Suspend, false), ManagedBy: ptr.Deref(view.Spec.ManagedBy, ""),
		}
		for i := range view.Spec.ReplicatedJobs {
			replicated, path := &view.Spec.ReplicatedJobs[i], (specPath + ".replicatedJobs").Index(i)
			set := podSet(strings.ToLower(replicated.Name), replicated.Replicas, &replicated.Template.Spec, path, path+".template.spec")
			set.CountPaths = append(set.CountPaths, path+".replicas")
			job.PodSets = append(job.PodSets, set)
		}
		return job
	case *batchv1.Job:
		job := &Job{
			Object: o, Meta: &view.ObjectMeta, Kind: "Job", config: ConfigOf(in),
			Suspended: ptr.Deref(view.Spec.Suspend, false), ManagedBy: ptr.Deref(view.Spec.ManagedBy, ""),
			PodSets: []PodSet{podSet(string(api.DefaultPodSetName), 1, &view.Spec, specPath, specPath)},
		}
		if least, err := strconv.Atoi(view.Annotations[MinParallelismAnnotation]); err == nil && job.config.Gate(gatePartialAdmission) {
			job.PodSets[0].MinCount = max(0, int32(least))
		}
		return job
	}
	return nil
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

// Watched reports whether Kueue's webhooks see the job. They do whether or not it names a queue,
// but since v0.19 not in the system namespaces.
func (j *Job) Watched() bool {
	system := j.Object.Namespace == metav1.NamespaceSystem || j.Object.Namespace == defaultKueueNamespace
	return j.Integrated() && (!system || !j.config.input.Cluster.In(sinceV19))
}

// Owned reports whether the job has a controller, through which Kueue may be managing it.
func (j *Job) Owned() bool {
	return j.Object.Parent != nil || metav1.GetControllerOfNoCopy(j.Meta) != nil
}

// Held reports whether Kueue's webhook certainly suspends the job on creation, to queue it in its own right.
func (j *Job) Held() bool {
	if !j.Watched() || j.Owned() {
		return false
	}
	selected, _ := j.config.Selects(j.Object.Namespace)
	return j.QueueName() != "" || j.config.ManageJobsWithoutQueueName && selected
}

// AnnotationPath is the path of one of the Pod template's annotations.
func (s *PodSet) AnnotationPath(key string) rule.Path {
	return s.TemplatePath.Join(annotationsPath).Key(key)
}

func (s *PodSet) annotation(key string) (string, bool) {
	value, found := s.Template.Annotations[key]
	return value, found
}

func (s *PodSet) has(key string) bool {
	_, found := s.Template.Annotations[key]
	return found
}
