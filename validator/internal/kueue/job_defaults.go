package kueue

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// defaultName is the LocalQueue, and the WorkloadPriorityClass, that a job gets when it names none.
const defaultName = "default"

// defaultJob is the mutating webhook for JobSets and Jobs, which runs on create alone.
// It leaves alone a job that has a controller, as Kueue queues the topmost job only.
// Where Configurations differ, the job gets the defaults of each, as none of them causes an error.
func defaultJob(p *rule.Pass) {
	if p.Old != nil || p.Parent != nil || !isJob(p.Object) {
		return
	}
	var elastic *Job
	for _, config := range configsFor(p.Input, p.Object) {
		if job := jobUnder(config, p.Object); job.watched() && !job.Owned() {
			defaultQueueing(p, job)
			if job.Kind == "Job" && job.elastic() {
				elastic = job
			}
		}
	}
	if elastic != nil {
		set, gate := elastic.podSets()[0], corev1.PodSchedulingGate{Name: api.ElasticJobSchedulingGate}
		if !slices.Contains(set.Template.Spec.SchedulingGates, gate) {
			appendTo(p, set.TemplatePath.Child("spec", "schedulingGates"), map[string]any{"name": gate.Name})
		}
	}
}

func defaultQueueing(p *rule.Pass, job *Job) {
	queue := job.QueueName()
	selected, _ := job.config.Selects(p.Namespace)
	if queue == "" && hasDefaultQueue(p) && (selected || !p.Input.Cluster.In(sinceV19)) {
		queue = defaultName
		p.Set(QueuePath, queue)
	}
	if job.config.Gate(gateDefaultPriority) && job.PriorityClass() == "" && len(rule.Find[api.WorkloadPriorityClass](p.Input, "", defaultName)) > 0 {
		p.Set(PriorityClassPath, defaultName)
	}
	if !job.Suspended && (queue != "" || job.held()) {
		p.Set(suspendPath, true)
	}
	if job.RunsHere() && job.config.Gate(gateMultiKueue) && dispatches(p.Input, p.Namespace, queue) {
		p.Set(specPath.Child("managedBy"), api.MultiKueueControllerName)
	}
}

func appendTo(p *rule.Pass, path rule.Path, item any) {
	written, _ := path.Get(p.Value)
	if list, ok := written.([]any); ok || written == nil {
		p.Set(path, append(slices.Clip(list), item))
	}
}

func hasDefaultQueue(p *rule.Pass) bool {
	return len(rule.Find[api.LocalQueue](p.Input, p.Namespace, defaultName)) > 0
}

// dispatches reports whether a LocalQueue sends its jobs to other clusters through MultiKueue.
func dispatches(in *rule.Input, namespace, queue string) bool {
	local := first[api.LocalQueue](in, namespace, queue)
	if local == nil {
		return false
	}
	cluster := first[api.ClusterQueue](in, "", string(local.Spec.ClusterQueue))
	if cluster == nil || cluster.Spec.AdmissionChecksStrategy == nil {
		return false
	}
	return slices.ContainsFunc(cluster.Spec.AdmissionChecksStrategy.AdmissionChecks, func(named api.AdmissionCheckStrategyRule) bool {
		check := first[api.AdmissionCheck](in, "", string(named.Name))
		return check != nil && check.Spec.ControllerName == api.MultiKueueControllerName
	})
}

func first[T any](in *rule.Input, namespace, name string) *T {
	if found := rule.Find[T](in, namespace, name); len(found) > 0 {
		return found[0].View.(*T)
	}
	return nil
}
