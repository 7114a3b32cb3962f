package trainjob

import (
	"reflect"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/jobset"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/operator"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// kueueManager is the patch through which Kueue gives the Pods their flavors.
const kueueManager = kueue.Group + "/manager"

// applyDefaults is Trainer's mutating webhook, and what Kueue's does to a TrainJob alone.
func applyDefaults(p *rule.Pass, job *trainJob) {
	if b := buildOf(p); b != nil {
		b.attach()
	} else {
		assumedOrigins().Extend(p.Object)
	}
	// Trainer stamps a patch with the time when it is new or changed. Any change by a webhook normalises the quantities.
	switch old, exists := p.InCluster().(*trainJob); {
	case exists:
		p.Mutated = p.Mutated || p.Old != nil && (!samePatches(old, job) || slices.ContainsFunc(job.Spec.Patches, isUnstamped))
	case kueue.JobsOf(p)[0].Watched():
		p.Append(patchesPath, map[string]any{
			"manager": kueueManager, "trainingRuntimeSpec": map[string]any{"template": map[string]any{"spec": map[string]any{}}},
		})
	default:
		p.Mutated = p.Mutated || slices.ContainsFunc(job.Spec.Patches, isUnstamped)
	}
}

// isUnstamped leaves out Kueue's patch, which is given no time here.
func isUnstamped(p patch) bool { return p.Time == "" && p.Manager != kueueManager }

func samePatches(a, b *trainJob) bool {
	return slices.EqualFunc(a.Spec.Patches, b.Spec.Patches, func(x, y patch) bool { return x.Manager == y.Manager && reflect.DeepEqual(x.Spec, y.Spec) })
}

func adapt(p *rule.Pass, job *trainJob) workload.Workload {
	var w workload.Workload
	if b := buildOf(p); b != nil {
		js := p.Derive(jobset.Kind, p.Name, b.jobSet(p), nil)
		w = jobset.Kind.Workloads(p.On(js))[0]
	} else {
		w = assumed(job)
	}
	w.Meta, w.MetaPath, w.Home = &job.ObjectMeta, "metadata", workload.OnOtherJob
	w.SuspendPath, w.Suspended = suspendPath, job.Spec.Suspend
	w.ManagedByPath, w.ManagedElsewhere = managedByPath, operator.Elsewhere(job.Spec.ManagedBy, controller)
	return w
}

// assumed is the least that a usual runtime makes of a job: one pod set, of its own numNodes and resources, that any taint suits.
// Without resources it has no container, and so is not measured.
func assumed(job *trainJob) workload.Workload {
	settings, counts := job.trainer(), []rule.Path{numNodesPath}
	template := &corev1.PodTemplateSpec{Spec: corev1.PodSpec{Tolerations: []corev1.Toleration{{Operator: corev1.TolerationOpExists}}}}
	if amounts := settings.Resources; amounts != nil && len(amounts.Requests)+len(amounts.Limits) > 0 {
		template.Spec.Containers = []corev1.Container{{Name: nodeName, Resources: corev1.ResourceRequirements{Requests: amounts.Requests, Limits: amounts.Limits}}}
	}
	return workload.Workload{
		Assumption: "That holds if its runtime, which is not in the input, gives spec.trainer to its Pods as the usual ones do.",
		PodSets: []workload.PodSet{{
			Name: nodeName, Path: trainerPath, Template: template, TemplatePath: podPath(0),
			Replicas: 1, PerReplica: ptr.Deref(settings.NumNodes, 1), SizePaths: counts, CountPaths: counts,
		}},
	}
}

func assumedOrigins() (origins operator.Origins) {
	origins.Added(podPath(0), runtimeNamePath)
	origins.Copied(containerPath(0, 0).Child("resources"), resourcesPath)
	return origins
}

// children returns the JobSet, to which every rule for JobSets then applies.
func children(p *rule.Pass) []*rule.Object {
	b := buildOf(p)
	if b == nil {
		p.Conclude(report.Skipped)
		return nil
	}
	if operator.SkipElsewhere(p, managedByPath, b.job.Spec.ManagedBy, controller) {
		return nil
	}
	child := p.DeriveValue(asJSON(b.jobSet(p)), func(path rule.Path) rule.Path {
		if rest, below := path.Below("metadata"); below && (path.Within(rule.LabelsPath) || path.Within(rule.AnnotationsPath)) {
			return jobSetMetaPath.Join(rest)
		}
		return path
	})
	return []*rule.Object{child}
}
