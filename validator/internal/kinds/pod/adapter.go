package pod

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
)

var admissionGate = corev1.PodSchedulingGate{Name: kueue.AdmissionGate}

func adapt(p *rule.Pass, pod *corev1.Pod) workload.Workload {
	set := podSet(pod, "")
	set.Host = func() workload.Host {
		return workload.Host{Name: cmp.Or(pod.Spec.Hostname, p.Name), Subdomain: pod.Spec.Subdomain}
	}
	w := workload.Workload{
		Meta: &pod.ObjectMeta, MetaPath: "metadata", Home: workload.OnPod, Framework: frameworkOf(&pod.ObjectMeta), PodSets: []workload.PodSet{set},
		Suspended: slices.Contains(pod.Spec.SchedulingGates, admissionGate) || pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodFailed,
	}
	if isSnapshot(cmp.Or(p.Old, p.Object)) {
		w.QueuedAs = workload.Nothing
	} else if g := queuedGroup(p); g != nil {
		w.QueuedAs = g.workloads(p)
	}
	return w
}

// podSet is the Pod at a path.
func podSet(pod *corev1.Pod, at rule.Path) workload.PodSet {
	return workload.PodSet{
		Name: string(api.DefaultPodSetName), Template: &corev1.PodTemplateSpec{ObjectMeta: pod.ObjectMeta, Spec: pod.Spec}, TemplatePath: at,
		Replicas: 1, PerReplica: 1,
	}
}

// isSnapshot holds for a Pod that kubectl printed, unless it has no controller and still waits for Kueue.
func isSnapshot(o *rule.Object) bool {
	pod := o.View.(*corev1.Pod)
	return o.Stored && (metav1.GetControllerOfNoCopy(pod) != nil || !slices.Contains(pod.Spec.SchedulingGates, admissionGate))
}

// gated reports whether Kueue's webhook certainly gives a new Pod its scheduling gate.
func gated(p *rule.Pass) bool {
	job := kueue.WholeJobsOf(p)[0]
	if job.Watched() && metav1.HasAnnotation(*job.Meta, kueue.SuspendingParentAnnotation) {
		return true
	}
	if selected, _ := job.Config.Selects(p, p.Namespace); !selected || p.Parent == nil {
		return selected && job.Held(p)
	}
	root := p.On(p.Root())
	return slices.ContainsFunc(kueue.JobsOf(root), func(alone *kueue.Job) bool {
		return alone.Home == workload.OnPod && alone.Held(root) && len(alone.PodSets) == 1 && p.Written("spec").Is(alone.PodSets[0].SpecPath())
	})
}

func withAdmissionGate(pod *corev1.Pod) *corev1.Pod {
	pod = pod.DeepCopy()
	if !slices.Contains(pod.Spec.SchedulingGates, admissionGate) {
		pod.Spec.SchedulingGates = append(pod.Spec.SchedulingGates, admissionGate)
	}
	return pod
}
