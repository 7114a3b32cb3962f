package controller

import (
	"iter"
	"slices"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/children/apiserver"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/fieldpath"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

const (
	longestNameStart = 63 - len(rule.RandomSuffix)
	indexVariable    = "JOB_COMPLETION_INDEX"
)

// Indexed reports whether a Job numbers its Pods.
func Indexed(job *batchv1.JobSpec) bool {
	return ptr.Deref(job.CompletionMode, "") == batchv1.IndexedCompletion
}

// running is the number of Pods that a Job runs at once.
func running(job *batchv1.JobSpec) int64 {
	parallelism := ptr.Deref(job.Parallelism, 1)
	return int64(max(0, min(parallelism, ptr.Deref(job.Completions, parallelism))))
}

// LastIndex is the highest completion index of an Indexed Job.
func LastIndex(job *batchv1.JobSpec) int64 { return max(0, int64(ptr.Deref(job.Completions, 1))-1) }

// hostName is that of an Indexed Job's Pod.
func hostName(job string, index int64) string { return job + "-" + decimal(index) }

// PodName names a Pod of a Job. A long name loses the end of the Job's name, but never the index.
func PodName(name string, job *batchv1.JobSpec, index int64) string {
	start, end := name+"-", ""
	if Indexed(job) {
		start, end = name, "-"+decimal(index)+"-"
	}
	return start[:min(len(start), longestNameStart-len(end))] + end + rule.RandomSuffix
}

// Pod returns the one Pod of a Job that can show all that is wrong with any: the leader under
// exclusive placement, which alone gets affinities, and otherwise the last, which has the longest host name.
func Pod(job *batchv1.Job) Child[corev1.Pod] {
	template := job.Spec.Template.DeepCopy()
	pod := &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{
			Namespace:   job.Namespace,
			Labels:      labels.Merge(apiserver.GeneratedLabels(job), template.Labels),
			Annotations: template.Annotations,
			Finalizers:  append(template.Finalizers, batchv1.JobTrackingFinalizer),
			OwnerReferences: []metav1.OwnerReference{{
				APIVersion: "batch/v1", Kind: "Job", Name: job.Name, UID: apiserver.UID, Controller: ptr.To(true),
			}},
		},
		Spec: template.Spec,
	}
	index := LastIndex(&job.Spec)
	if PlacedByWebhook(&pod.ObjectMeta) {
		index = 0
	}
	pod.Name = PodName(job.Name, &job.Spec, index)
	if Indexed(&job.Spec) {
		pod.Labels[batchv1.JobCompletionIndexAnnotation] = decimal(index)
		metav1.SetMetaDataAnnotation(&pod.ObjectMeta, batchv1.JobCompletionIndexAnnotation, decimal(index))
		pod.Spec.Hostname = hostName(job.Name, index)
		addIndexVariable(pod.Spec.InitContainers)
		addIndexVariable(pod.Spec.Containers)
	}
	return Child[corev1.Pod]{pod, func(path fieldpath.Path) fieldpath.Path {
		switch {
		case path.Is("metadata.name"), path.Is("spec.hostname") && Indexed(&job.Spec):
			return NamePath(&job.ObjectMeta)
		case path.Is("metadata.namespace"):
			return path
		}
		return fieldpath.Path("spec.template").Join(path)
	}}
}

// Containers yields the init containers and then the others, with their paths.
func Containers(at fieldpath.Path, spec *corev1.PodSpec) iter.Seq2[fieldpath.Path, *corev1.Container] {
	return func(yield func(fieldpath.Path, *corev1.Container) bool) {
		for i := range spec.InitContainers {
			if !yield(at.Child("initContainers").Index(i), &spec.InitContainers[i]) {
				return
			}
		}
		for i := range spec.Containers {
			if !yield(at.Child("containers").Index(i), &spec.Containers[i]) {
				return
			}
		}
	}
}

func addIndexVariable(containers []corev1.Container) {
	for i := range containers {
		env := &containers[i].Env
		if !slices.ContainsFunc(*env, func(v corev1.EnvVar) bool { return v.Name == indexVariable }) {
			label := &corev1.ObjectFieldSelector{FieldPath: "metadata.labels['" + batchv1.JobCompletionIndexAnnotation + "']"}
			*env = append(*env, corev1.EnvVar{Name: indexVariable, ValueFrom: &corev1.EnvVarSource{FieldRef: label}})
		}
	}
}

// NamePath is the field that decides an object's name.
func NamePath(meta *metav1.ObjectMeta) fieldpath.Path {
	start := meta.GenerateName[:min(len(meta.GenerateName), longestNameStart)]
	if start != "" && strings.HasPrefix(meta.Name, start) && len(meta.Name) == len(start)+len(rule.RandomSuffix) {
		return "metadata.generateName"
	}
	return "metadata.name"
}
