package jobwebhook

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
)

// defaultName is the LocalQueue, and the WorkloadPriorityClass, that a job gets when it names none.
const defaultName = "default"

// defaultJob is the mutating webhook, which runs on create alone.
// It leaves alone a job that has a controller, as Kueue queues the topmost job only.
func defaultJob(p *rule.Pass) {
	if p.Old != nil || p.Parent != nil || p.Kind.Serving {
		return
	}
	for _, job := range kueue.WholeJobsOf(p) {
		if job.Watched() && !job.Owned() && !p.Kind.OwnWebhook && (job.Home != workload.OnPod || !isSnapshot(p)) {
			DefaultQueueing(p, job)
			if p.Kind.Elastic && job.Elastic() {
				gateElasticPods(p, job)
			}
		}
	}
}

func gateElasticPods(p *rule.Pass, job *kueue.Job) {
	gate := corev1.PodSchedulingGate{Name: api.ElasticJobSchedulingGate}
	for _, set := range job.PodSets {
		// A RayJob's default submitter has no template to write to.
		if p.Has(set.SpecPath()) && !slices.Contains(set.Spec().SchedulingGates, gate) {
			p.Append(set.SpecPath().Child("schedulingGates"), map[string]any{"name": gate.Name})
		}
	}
}

// DefaultQueueing gives a new job its namespace's default queue and priority class, and suspends it if Kueue is to admit it.
func DefaultQueueing(p *rule.Pass, job *kueue.Job) {
	queue := job.QueueName()
	if queue == "" && getsDefaultQueue(p) {
		queue = defaultName
		p.Set(job.QueuePath(), queue)
	}
	if job.Config.Gate(kueue.GateDefaultPriority) && job.PriorityClass() == "" && rule.ExistsFor[api.WorkloadPriorityClass](p, "", defaultName) {
		p.Set(job.PriorityClassPath(), defaultName)
	}
	if job.SuspendPath != "" && !job.Suspended && (queue != "" || job.Held(p)) {
		p.Set(job.SuspendPath, true)
	}
	if job.ManagedByPath != "" && !job.ManagedElsewhere && job.Config.Gate(kueue.GateMultiKueue) && dispatches(p, queue) {
		p.Set(job.ManagedByPath, api.MultiKueueControllerName)
	}
}

func getsDefaultQueue(p *rule.Pass) bool {
	if !hasDefaultQueue(p) {
		return false
	}
	selected, _ := kueue.ConfigOf(p).Selects(p, p.Namespace)
	return selected || !p.Input.Cluster.In(kueue.SinceV19)
}

func hasDefaultQueue(p *rule.Pass) bool {
	return rule.ExistsFor[api.LocalQueue](p, p.Namespace, defaultName)
}

// dispatches reports whether a LocalQueue sends its jobs to other clusters through MultiKueue.
func dispatches(p *rule.Pass, queue string) bool {
	local := rule.LookupView[api.LocalQueue](p, p.Namespace, queue)
	if local == nil {
		return false
	}
	cluster := rule.LookupView[api.ClusterQueue](p, "", string(local.Spec.ClusterQueue))
	if cluster == nil || cluster.Spec.AdmissionChecksStrategy == nil {
		return false
	}
	return slices.ContainsFunc(cluster.Spec.AdmissionChecksStrategy.AdmissionChecks, func(named api.AdmissionCheckStrategyRule) bool {
		check := rule.LookupView[api.AdmissionCheck](p, "", string(named.Name))
		return check != nil && check.Spec.ControllerName == api.MultiKueueControllerName
	})
}
