package queueing

import (
	"fmt"
	"iter"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/queueing/quota"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// queued is a workload that Kueue is to admit.
type queued struct {
	// job is nil for a Workload.
	job         *kueue.Job
	queue       string
	queuePath   rule.Path
	annotations map[string]string
	sets        []*podSet
}

// podSet is a number of like Pods.
type podSet struct {
	name string
	// label is what messages call the set: a Job's only set goes by the Job's name.
	label string
	// count is made up of jobs Jobs of equal size. least is the count unless the set may be admitted in part.
	count, least, jobs int64
	countPaths         []rule.Path
	spec               *corev1.PodSpec
	specPath           rule.Path
	// topology is nil if the set asks nothing of topology-aware scheduling.
	topology     *topologyAsk
	topologyPath rule.Path

	// The rest is filled in by measure.
	parts    []part
	overhead corev1.ResourceList
	requests quota.Amounts // one Pod's
	charged  quota.Amounts // what one Pod takes from quota
}

// queuedWorkloads returns those of the subject's workloads that Kueue has something to decide about.
func (q *inquiry) queuedWorkloads() (all []*queued) {
	for _, job := range kueue.JobsOf(q.Pass) {
		if q.manages(job) {
			all = append(all, q.fromJob(job))
		}
	}
	for _, from := range q.Workloads() {
		if from.Submitted != nil && !q.pastAdmission() {
			all = append(all, q.fromSubmitted(&from))
		}
	}
	return all
}

func (q *inquiry) fromJob(job *kueue.Job) *queued {
	w := &queued{job: job, queue: job.QueueName(), queuePath: job.QueuePath(), annotations: job.Meta.Annotations}
	for i := range job.PodSets {
		from := &job.PodSets[i]
		set := q.admissible(from)
		if job.PodSetNoun == "" {
			set.label = phrase.Shorten(q.Name)
		}
		set.topology = newTopologyAsk(job.TopologyRequest(from), func(field topologyField) rule.Path { return from.AnnotationPath(field.annotation) })
		w.sets = append(w.sets, set)
	}
	return w
}

// pastAdmission holds for an exported Workload that has quota, or has finished.
func (q *inquiry) pastAdmission() bool {
	conditions := q.View.(*api.Workload).Status.Conditions
	return q.Stored && (meta.IsStatusConditionTrue(conditions, api.WorkloadQuotaReserved) || meta.IsStatusConditionTrue(conditions, api.WorkloadFinished))
}

func (q *inquiry) fromSubmitted(from *workload.Workload) *queued {
	w := &queued{queue: from.Submitted.Queue, queuePath: from.Submitted.QueuePath, annotations: from.Meta.Annotations}
	for i := range from.PodSets {
		set := q.admissible(&from.PodSets[i])
		set.topologyPath = from.PodSets[i].TopologyPath
		if q.config.Gate(kueue.GateTopology) {
			set.topology = newTopologyAsk(from.PodSets[i].Topology, func(field topologyField) rule.Path { return set.topologyPath.Child(field.name) })
		}
		w.sets = append(w.sets, set)
	}
	if from.Submitted.Inactive {
		q.Conclude(report.Passed)
		q.refusef(queueOnHold, true, q.here(from.Submitted.ActivePath), "This Workload is not active, so Kueue passes over it. Set active to true.")
	}
	return w
}

// admissible is newPodSet, with partial admission.
func (q *inquiry) admissible(from *workload.PodSet) *podSet {
	set := newPodSet(from)
	if from.MinCountPath != "" {
		set.countPaths = append(slices.Clip(set.countPaths), from.MinCountPath)
	}
	if from.MinCount != nil && q.config.Gate(kueue.GatePartialAdmission) {
		set.least = min(int64(*from.MinCount), set.count)
	}
	return set
}

func newPodSet(from *workload.PodSet) *podSet {
	return &podSet{
		name: from.Name, label: phrase.Shorten(from.Name), count: from.Count(), least: from.Count(), jobs: int64(from.Replicas), countPaths: from.CountPaths,
		spec: from.Spec(), specPath: from.SpecPath(), topologyPath: from.TemplatePath.Child("metadata", "annotations"),
	}
}

// legible reports whether all that admission reads of a pod set is known, and makes sense.
func (s *podSet) legible(o *rule.Object) bool {
	paths := append([]rule.Path{s.topologyPath, s.specPath.Child("affinity", "nodeAffinity")}, s.countPaths...)
	for _, field := range []string{"resources", "overhead", "runtimeClassName", "nodeSelector", "tolerations"} {
		paths = append(paths, s.specPath.Child(field))
	}
	if len(s.spec.InitContainers) == 0 {
		paths = append(paths, s.specPath.Child("initContainers"))
	}
	for path := range s.containers() {
		paths = append(paths, path.Child("resources"), path.Child("restartPolicy"))
	}
	return s.count >= 0 && s.jobs >= 0 && len(s.spec.Containers) > 0 && o.Readable(paths...)
}

// containers yields the containers, and then the init containers, with their paths.
func (s *podSet) containers() iter.Seq2[rule.Path, *corev1.Container] {
	return func(yield func(rule.Path, *corev1.Container) bool) {
		for l, list := range [][]corev1.Container{s.spec.Containers, s.spec.InitContainers} {
			path := s.specPath.Child([]string{"containers", "initContainers"}[l])
			for i := range list {
				if !yield(path.Index(i), &list[i]) {
					return
				}
			}
		}
	}
}

// pods spells out a number of the set's Pods: "3 Jobs x 4 Pods".
func (s *podSet) pods(count int64) string {
	if s.jobs > 1 && count == s.count {
		return fmt.Sprintf("%s x %s", phrase.Count(s.jobs, "Job"), phrase.Count(count/s.jobs, "Pod"))
	}
	return phrase.Count(count, "Pod")
}
