// Package jobcontroller builds what the Job controller would make.
package jobcontroller

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/apiserver"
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

// Running is the number of Pods that a Job runs at once.
func Running(job *batchv1.JobSpec) int32 {
	parallelism := ptr.Deref(job.Parallelism, 1)
	return min(parallelism, ptr.Deref(job.Completions, parallelism))
}

// LastIndex is the highest completion index of an Indexed Job.
func LastIndex(job *batchv1.JobSpec) int64 { return max(0, int64(ptr.Deref(job.Completions, 1))-1) }

// HostName is that of an Indexed Job's Pod.
func HostName(job string, index int64) string { return job + "-" + decimal(index) }

// PodName names a Pod of a Job. A long name loses the end of the Job's name, but never the index.
func PodName(name string, job *batchv1.JobSpec, index int64) string {
	start, end := name+"-", ""
	if Indexed(job) {
		start, end = name, "-"+decimal(index)+"-"
	}
	return start[:min(len(start), longestNameStart-len(end))] + end + rule.RandomSuffix
}

// Pod returns a Job's Pod, with the map from its paths to those of the Job that decide them. The index counts only if the Job is Indexed.
func Pod(job *batchv1.Job, index int64) (*corev1.Pod, func(fieldpath.Path) fieldpath.Path) {
	template := &job.Spec.Template
	pod := &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{
			Namespace:   job.Namespace,
			Labels:      apiserver.Merged(apiserver.GeneratedLabels(job), template.Labels),
			Annotations: maps.Clone(template.Annotations),
			Finalizers:  append(slices.Clip(template.Finalizers), batchv1.JobTrackingFinalizer),
			OwnerReferences: []metav1.OwnerReference{{
				APIVersion: "batch/v1", Kind: "Job", Name: job.Name, UID: apiserver.UID, Controller: ptr.To(true),
			}},
		},
		Spec: *template.Spec.DeepCopy(),
	}
	pod.Name = PodName(job.Name, &job.Spec, index)
	if Indexed(&job.Spec) {
		pod.Labels[batchv1.JobCompletionIndexAnnotation] = decimal(index)
		metav1.SetMetaDataAnnotation(&pod.ObjectMeta, batchv1.JobCompletionIndexAnnotation, decimal(index))
		pod.Spec.Hostname = HostName(job.Name, index)
		addIndexVariable(pod.Spec.InitContainers)
		addIndexVariable(pod.Spec.Containers)
	}
	return pod, func(path fieldpath.Path) fieldpath.Path {
		switch {
		case path.Is("metadata.name"), path.Is("spec.hostname") && Indexed(&job.Spec):
			return NamePath(&job.ObjectMeta)
		case path.Is("metadata.namespace"):
			return path
		}
		return fieldpath.Path("spec.template").Join(path)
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

func decimal(n int64) string { return strconv.FormatInt(n, 10) }
