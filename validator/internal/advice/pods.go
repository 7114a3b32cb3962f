package advice

import (
	"iter"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
	jobset "sigs.k8s.io/jobset/api/jobset/v1alpha2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/children/controller"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// pods is a set of like Pods: a replicated job's, a Job's, or a Pod alone.
type pods struct {
	// path holds the Pod's metadata and spec.
	path        rule.Path
	annotations map[string]string
	spec        *corev1.PodSpec
	// job is nil for a Pod, and replicated for all but a JobSet.
	job        *batchv1.JobSpec
	replicated *jobset.ReplicatedJob
}

func podsOf(p *rule.Pass) []pods {
	switch view := p.View.(type) {
	case *jobset.JobSet:
		all := make([]pods, len(view.Spec.ReplicatedJobs))
		for i := range all {
			replicated := &view.Spec.ReplicatedJobs[i]
			all[i] = jobPods(&replicated.Template.Spec, controller.ReplicatedJobs.Index(i).Child("template", "spec"))
			all[i].replicated = replicated
		}
		return all
	case *batchv1.Job:
		return []pods{jobPods(&view.Spec, "spec")}
	case *corev1.Pod:
		return []pods{{annotations: view.Annotations, spec: &view.Spec}}
	}
	return nil
}

func jobPods(job *batchv1.JobSpec, path rule.Path) pods {
	return pods{path: path.Child("template"), annotations: job.Template.Annotations, spec: &job.Template.Spec, job: job}
}

// jobPath is the path of a field of the Job's spec.
func (s pods) jobPath(name string) rule.Path { return s.path.Parent().Child(name) }

// indexed reports whether a Job's Pods are numbered, which is JobSet's default and not a Job's.
func (s pods) indexed() bool {
	if s.job.CompletionMode == nil {
		return s.replicated != nil
	}
	return *s.job.CompletionMode == batchv1.IndexedCompletion
}

// indexes is how many Pod indexes an Indexed Job has. Where completions is missing, parallelism says what was meant.
func (s pods) indexes() int32 { return ptr.Deref(s.job.Completions, ptr.Deref(s.job.Parallelism, 1)) }

func (s pods) containers() iter.Seq2[rule.Path, *corev1.Container] {
	return controller.Containers(s.path.Child("spec"), s.spec)
}
