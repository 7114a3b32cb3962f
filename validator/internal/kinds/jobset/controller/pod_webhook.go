package controller

import (
	"cmp"
	"strconv"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	jobset "sigs.k8s.io/jobset/api/jobset/v1alpha2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
)

// PriorityKey is the label into which JobSet's Pod webhook copies a Pod's priority.
const PriorityKey = "jobset.sigs.k8s.io/priority"

// SignedPriority is the releases that leave a negative priority's minus sign in the label.
var SignedPriority = release.Range{Project: release.JobSet, From: 10, Until: 13}

// seenByWebhook reports whether JobSet's Pod webhook acts on a Pod at all.
func seenByWebhook(pod *metav1.ObjectMeta) bool {
	return metav1.HasLabel(*pod, jobset.JobSetNameKey) && metav1.HasAnnotation(*pod, jobset.JobSetNameKey) &&
		!metav1.HasAnnotation(*pod, jobset.NodeSelectorStrategyKey)
}

// PlacedByWebhook reports whether a Pod is a leader or a follower in exclusive placement.
func PlacedByWebhook(pod *metav1.ObjectMeta) bool {
	return seenByWebhook(pod) && metav1.HasAnnotation(*pod, jobset.ExclusiveKey)
}

// Leads reports whether a Pod is the first of its Job.
func Leads(pod *corev1.Pod) bool { return pod.Annotations[batchv1.JobCompletionIndexAnnotation] == "0" }

// PodWebhook changes a new Pod as JobSet's webhook does, but for a follower's node selector, which comes from a live Node.
func PodWebhook(pod *corev1.Pod, cluster release.Cluster) {
	if !seenByWebhook(&pod.ObjectMeta) {
		return
	}
	if pod.Spec.Priority != nil && cluster.In(release.JobSet.Since(SignedPriority.From)) {
		priority := strconv.Itoa(int(*pod.Spec.Priority))
		if !cluster.In(SignedPriority) {
			priority = strings.Replace(priority, "-", "n", 1)
		}
		pod.Labels[PriorityKey] = priority
	}
	if !PlacedByWebhook(&pod.ObjectMeta) || !Leads(pod) {
		return
	}
	term := func(operator metav1.LabelSelectorOperator) corev1.PodAffinityTerm {
		ofJob := metav1.LabelSelectorRequirement{Key: jobset.JobKey, Operator: operator, Values: []string{pod.Labels[jobset.JobKey]}}
		return corev1.PodAffinityTerm{
			LabelSelector: &metav1.LabelSelector{MatchExpressions: []metav1.LabelSelectorRequirement{ofJob}},
			TopologyKey:   pod.Annotations[jobset.ExclusiveKey],
		}
	}
	affinity := cmp.Or(pod.Spec.Affinity, &corev1.Affinity{})
	with, apart := cmp.Or(affinity.PodAffinity, &corev1.PodAffinity{}), cmp.Or(affinity.PodAntiAffinity, &corev1.PodAntiAffinity{})
	with.RequiredDuringSchedulingIgnoredDuringExecution = append(with.RequiredDuringSchedulingIgnoredDuringExecution, term(metav1.LabelSelectorOpIn))
	apart.RequiredDuringSchedulingIgnoredDuringExecution = append(apart.RequiredDuringSchedulingIgnoredDuringExecution, term(metav1.LabelSelectorOpNotIn))
	pod.Spec.Affinity, affinity.PodAffinity, affinity.PodAntiAffinity = affinity, with, apart
}
