package apiserver

import (
	"cmp"
	"errors"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	podutil "k8s.io/kubernetes/pkg/api/pod"
	"k8s.io/kubernetes/pkg/apis/core"
	coredefaults "k8s.io/kubernetes/pkg/apis/core/v1"
	corevalidation "k8s.io/kubernetes/pkg/apis/core/validation"
	"k8s.io/utils/ptr"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/fieldpath"
)

// CreatePod returns what a server would say against a new Pod, once a mutating webhook has seen it.
func CreatePod(written *corev1.Pod, webhook func(*corev1.Pod)) field.ErrorList {
	pod := written.DeepCopy()
	admitNew(&pod.ObjectMeta)
	webhook(pod)
	PreparePod(pod)
	dropPlainKeys(&pod.ObjectMeta, jobSetKeys, jobKeys)
	assumePullPolicies(&pod.Spec)
	internal, err := internalPod(pod)
	if err != nil {
		return unconvertible(err)
	}
	options := podutil.GetValidationOptionsFromPodSpecAndMeta(&internal.Spec, nil, &internal.ObjectMeta, nil)
	options.ResourceIsPod = true
	return corevalidation.ValidatePodCreate(internal, options)
}

// UpdatePod returns what a server would say against a change to a Pod.
// Each refused change has an error of its own, whose BadValue is a Change.
func UpdatePod(written, writtenOld *corev1.Pod) field.ErrorList {
	pod, old := written.DeepCopy(), writtenOld.DeepCopy()
	admitUpdate(&pod.ObjectMeta, &old.ObjectMeta)
	TolerateLostNodes(&old.Spec)
	TolerateLostNodes(&pod.Spec)
	internalOld, oldErr := internalPod(old)
	keepPullPolicies(&pod.Spec, &writtenOld.Spec, &old.Spec)
	pod.Spec.Priority = cmp.Or(pod.Spec.Priority, old.Spec.Priority)
	pod.Spec.PreemptionPolicy = cmp.Or(pod.Spec.PreemptionPolicy, old.Spec.PreemptionPolicy)
	internal, err := internalPod(pod)
	if err := errors.Join(err, oldErr); err != nil {
		return unconvertible(err)
	}
	options := podutil.GetValidationOptionsFromPodSpecAndMeta(&internal.Spec, &internalOld.Spec, &internal.ObjectMeta, &internalOld.ObjectMeta)
	options.ResourceIsPod = true
	// Changes to these have errors of their own, where they are refused.
	mutable := []fieldpath.Path{
		"spec.containers[*].image", "spec.initContainers[*].image",
		"spec.activeDeadlineSeconds", "spec.tolerations", "spec.schedulingGates",
	}
	if len(old.Spec.SchedulingGates) > 0 {
		mutable = append(mutable, "spec.nodeSelector", "spec.affinity.nodeAffinity")
	}
	return itemize(corevalidation.ValidatePodUpdate(internal, internalOld, options), pod, old, mutable)
}

// internalPod gives a Pod its defaults and service account, and returns it in the form that validation reads.
func internalPod(pod *corev1.Pod) (*core.Pod, error) {
	coredefaults.SetObjectDefaults_Pod(pod)
	pod.Spec.ServiceAccountName = cmp.Or(pod.Spec.ServiceAccountName, pod.Spec.DeprecatedServiceAccount, "default")
	pod.Spec.DeprecatedServiceAccount = ""
	pod.Status = corev1.PodStatus{}
	internal := &core.Pod{}
	err := coredefaults.Convert_v1_Pod_To_core_Pod(pod, internal, nil)
	podutil.DropDisabledPodFields(internal, nil)
	return internal, err
}

// keepPullPolicies carries over the pull policies that were defaulted from the old images' tags:
// kubectl does not touch a field that neither file has.
func keepPullPolicies(spec, writtenOld, old *corev1.PodSpec) {
	keep := func(containers, written, stored []corev1.Container) {
		for i := range min(len(containers), len(stored)) {
			if containers[i].ImagePullPolicy == "" && written[i].ImagePullPolicy == "" {
				containers[i].ImagePullPolicy = stored[i].ImagePullPolicy
			}
		}
	}
	keep(spec.Containers, writtenOld.Containers, old.Containers)
	keep(spec.InitContainers, writtenOld.InitContainers, old.InitContainers)
}

// TolerateLostNodes is the DefaultTolerationSeconds plugin. It matters on update, where no toleration may go.
func TolerateLostNodes(spec *corev1.PodSpec) {
	for _, taint := range []string{corev1.TaintNodeNotReady, corev1.TaintNodeUnreachable} {
		if !slices.ContainsFunc(spec.Tolerations, func(t corev1.Toleration) bool {
			return (t.Key == taint || t.Key == "") && (t.Effect == corev1.TaintEffectNoExecute || t.Effect == "")
		}) {
			spec.Tolerations = append(spec.Tolerations, corev1.Toleration{
				Key: taint, Operator: corev1.TolerationOpExists, Effect: corev1.TaintEffectNoExecute, TolerationSeconds: ptr.To[int64](300),
			})
		}
	}
}

// mergeLabelKeys turns matchLabelKeys into selector requirements, which may then clash with the written ones.
func mergeLabelKeys(pod *corev1.Pod) {
	require := func(selector *metav1.LabelSelector, operator metav1.LabelSelectorOperator, keys []string) {
		for _, key := range keys {
			if value, labelled := pod.Labels[key]; labelled && selector != nil {
				selector.MatchExpressions = append(selector.MatchExpressions,
					metav1.LabelSelectorRequirement{Key: key, Operator: operator, Values: []string{value}})
			}
		}
	}
	for _, spread := range pod.Spec.TopologySpreadConstraints {
		require(spread.LabelSelector, metav1.LabelSelectorOpIn, spread.MatchLabelKeys)
	}
	for _, term := range PodAffinityTerms(pod.Spec.Affinity) {
		require(term.LabelSelector, metav1.LabelSelectorOpIn, term.MatchLabelKeys)
		require(term.LabelSelector, metav1.LabelSelectorOpNotIn, term.MismatchLabelKeys)
	}
}

// PodAffinityTerms lists the terms of a Pod's affinity and anti-affinity, required or not.
func PodAffinityTerms(affinity *corev1.Affinity) []corev1.PodAffinityTerm {
	if affinity == nil {
		return nil
	}
	with, apart := ptr.Deref(affinity.PodAffinity, corev1.PodAffinity{}), ptr.Deref(affinity.PodAntiAffinity, corev1.PodAntiAffinity{})
	terms := slices.Concat(with.RequiredDuringSchedulingIgnoredDuringExecution, apart.RequiredDuringSchedulingIgnoredDuringExecution)
	for _, weighted := range slices.Concat(with.PreferredDuringSchedulingIgnoredDuringExecution, apart.PreferredDuringSchedulingIgnoredDuringExecution) {
		terms = append(terms, weighted.PodAffinityTerm)
	}
	return terms
}
