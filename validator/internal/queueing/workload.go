package queueing

import (
	"cmp"
	"fmt"
	"iter"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/utils/ptr"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/queueing/quota"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// workload is what Kueue queues: a JobSet, a Job or a Workload.
type workload struct {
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

// workloadOf returns the subject as a workload, or nil if Kueue has nothing to decide about it.
func (q *inquiry) workloadOf() *workload {
	if view, ok := q.View.(*api.Workload); ok {
		return q.fromWorkload(view)
	}
	job := q.config.JobOf(q.Object)
	if job == nil || !q.manages(job) {
		return nil
	}
	w := &workload{job: job, queue: job.QueueName(), queuePath: kueue.QueuePath, annotations: job.Meta.Annotations}
	for i := range job.PodSets {
		from := &job.PodSets[i]
		set := newPodSet(from)
		if job.Kind == "Job" {
			set.label = phrase.Shorten(q.Name)
			set.countPaths = append(set.countPaths, kueue.MinParallelismPath)
		}
		set.topology = newTopologyAsk(job.TopologyRequest(from), func(field topologyField) rule.Path { return from.AnnotationPath(field.annotation) })
		w.sets = append(w.sets, set)
	}
	return w
}

// anyJobOf returns the pass's object as a job, or nil, for a check that Kueue's Configuration has no bearing on.
func anyJobOf(p *rule.Pass) *kueue.Job {
	configs, _ := kueue.ConfigsFor(p.Input, p.Object)
	return configs[0].JobOf(p.Object)
}

func newPodSet(from *kueue.PodSet) *podSet {
	return &podSet{
		name: from.Name, label: phrase.Shorten(from.Name), count: from.Count, jobs: int64(from.Replicas), countPaths: from.CountPaths,
		least: min(cmp.Or(int64(from.MinCount), from.Count), from.Count),
		spec:  &from.Template.Spec, specPath: from.TemplatePath.Child("spec"), topologyPath: from.TemplatePath.Child("metadata", "annotations"),
	}
}

func (q *inquiry) fromWorkload(view *api.Workload) *workload {
	// An exported Workload may be past the question.
	for _, condition := range []string{api.WorkloadQuotaReserved, api.WorkloadFinished} {
		if q.Stored && meta.IsStatusConditionTrue(view.Status.Conditions, condition) {
			return nil
		}
	}
	w := &workload{queue: string(view.Spec.QueueName), queuePath: specPath.Child("queueName"), annotations: view.Annotations}
	for i := range view.Spec.PodSets {
		from, path := &view.Spec.PodSets[i], specPath.Child("podSets").Index(i)
		set := &podSet{
			name: string(from.Name), label: phrase.Shorten(string(from.Name)), count: int64(from.Count), least: int64(from.Count), jobs: 1,
			countPaths: []rule.Path{path.Child("count"), path.Child("minCount")},
			spec:       &from.Template.Spec, specPath: path.Child("template", "spec"), topologyPath: path.Child("topologyRequest"),
		}
		if q.config.Gate(kueue.GatePartialAdmission) {
			set.least = min(int64(ptr.Deref(from.MinCount, from.Count)), set.count)
		}
		if q.config.Gate(kueue.GateTopology) {
			set.topology = newTopologyAsk(from.TopologyRequest, func(field topologyField) rule.Path { return set.topologyPath.Child(field.name) })
		}
		w.sets = append(w.sets, set)
	}
	if !ptr.Deref(view.Spec.Active, true) {
		q.Conclude(report.Passed)
		q.refusef(queueOnHold, true, q.here(specPath.Child("active")), "This Workload is not active, so Kueue passes over it. Set active to true.")
	}
	return w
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
	return s.count >= 0 && s.jobs >= 0 && len(s.spec.Containers) > 0 && readable(o, paths...)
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
