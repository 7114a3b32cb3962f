package route

import (
	"cmp"

	schedulingv1 "k8s.io/api/scheduling/v1"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// Ignored is why Kueue leaves a job alone although it names a queue.
type Ignored int

// The reasons.
const (
	KindIgnored Ignored = iota + 1
	NamespaceIgnored
)

func (r *resolver) resolveJob(job *kueue.Job) {
	r.Workload, r.QueueName, r.QueuePath = job.Workload, job.QueueName(), job.QueuePath()
	if r.Queued = r.manages(job); !r.Queued {
		return
	}
	// Kueue names the Workloads of a serving kind itself.
	named := job.Meta.Labels[kueue.PrebuiltWorkloadKey] != "" || job.Meta.Annotations[kueue.PrebuiltWorkloadKey] != ""
	if r.Prebuilt = named && !r.Kind.Serving; r.Prebuilt {
		r.skipf(rule.NamePath, "This %s runs when its prebuilt Workload is admitted. Whether the two match is not checked.", job.Kind)
		return
	}
	r.addSets(job.TopologyRequest)
	r.PriorityClass = r.followPriorityClass(job)
	r.resolveAdmission()
}

// manages reports whether Kueue makes a Workload for a job, or may.
func (r *resolver) manages(job *kueue.Job) bool {
	labelled := r.QueueName != "" || !r.Readable(r.QueuePath)
	if !labelled && !r.Config.ManageJobsWithoutQueueName {
		return false
	}
	if job.Owned() {
		if labelled {
			r.skipf(r.QueuePath, "This %s has an owner, through which Kueue may queue it. Its admission is not checked.", job.Kind)
		}
		return false
	}
	selected, known := r.Config.Selects(r.Pass, r.Namespace)
	switch {
	case !job.Integrated():
		if labelled {
			r.Ignored = KindIgnored
		}
	// Before v0.19, Kueue can queue a labelled job in any namespace.
	case selected || labelled && r.beforeV19() && !r.Config.Gate(gateSelectorAlwaysRespected):
		return true
	case known && !NamespaceAssumed(r.Pass):
		if labelled {
			r.Ignored = NamespaceIgnored
		}
	case !labelled:
		r.skipf(rule.NamePath, "Whether Kueue manages this %s depends on its namespace's labels, which the input does not show.", job.Kind)
	default:
		r.Doubt = "That holds if managedJobsNamespaceSelector matches the namespace, which the input does not show."
		return true
	}
	return false
}

// wasRunning reports whether the job, or the one that it updates, is an export that Kueue had let start.
func (r *resolver) wasRunning() bool {
	if r.Workload.SuspendPath == "" {
		return false
	}
	stored := cmp.Or(r.Old, r.Object)
	written, _ := r.Workload.SuspendPath.Get(stored.Text.Value)
	suspended, set := written.(bool)
	return stored.Stored && set && !suspended && r.QueuePath.Text(stored.Text.Value) != ""
}

// SystemPriorities are the PriorityClasses that every cluster has.
var SystemPriorities = map[string]int64{"system-cluster-critical": 2_000_000_000, "system-node-critical": 2_000_001_000}

// followPriorityClass follows the one class that Kueue looks up: the label's, or else the first Pod template's.
func (r *resolver) followPriorityClass(job *kueue.Job) *Reference {
	if name := job.PriorityClass(); name != "" || !r.Readable(job.PriorityClassPath()) {
		return follow[api.WorkloadPriorityClass](r, r.Object, job.PriorityClassPath(), "", name)
	}
	if name := job.PodPriority; SystemPriorities[name] != 0 {
		return nil
	} else if name != "" {
		return follow[schedulingv1.PriorityClass](r, r.Object, job.PodPriorityPath, "", name)
	}
	for _, set := range r.Sets {
		if name := set.Spec.PriorityClassName; SystemPriorities[name] != 0 {
			break
		} else if name != "" {
			return follow[schedulingv1.PriorityClass](r, r.Object, set.From.SpecPath().Child("priorityClassName"), "", name)
		}
	}
	return nil
}
