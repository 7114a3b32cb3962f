package admission

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	podresource "k8s.io/component-helpers/resource"
	corehelper "k8s.io/kubernetes/pkg/apis/core/v1/helper"
	"k8s.io/kubernetes/pkg/apis/core/v1/helper/qos"
	"k8s.io/utils/ptr"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/apiserver"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// This file follows Kubernetes' quota evaluators, whose package cannot be linked without its informers.

// resourceOf returns the API resource that the pass's object is created through.
func resourceOf(o *rule.Object) schema.GroupVersionResource {
	plural, _ := meta.UnsafeGuessKindToResource(schema.FromAPIVersionAndKind(o.APIVersion, kindOf(o)))
	return plural
}

func kindOf(o *rule.Object) string {
	if o.Kind != nil {
		return o.Kind.Kind
	}
	return rule.KindPath.Text(o.Root().Text.Value)
}

func countOf(o *rule.Object) corev1.ResourceName {
	return corev1.ResourceName("count/" + resourceOf(o).GroupResource().String())
}

var one = *resource.NewQuantity(1, resource.DecimalSI)

// usageOf returns what one object takes from a quota, under the names that a quota has for it.
func usageOf(p *rule.Pass) corev1.ResourceList {
	usage := corev1.ResourceList{countOf(p.Object): one}
	switch view := p.View.(type) {
	case *corev1.Pod:
		pod, options := Pod(p), podresource.PodResourcesOptions{}
		maps.Copy(usage, computeUsage(podresource.PodRequests(pod, options), podresource.PodLimits(pod, options)))
		usage[corev1.ResourcePods] = one
	case *corev1.Service:
		usage[corev1.ResourceServices] = one
	case *corev1.PersistentVolumeClaim:
		own := corev1.ResourceList{corev1.ResourcePersistentVolumeClaims: one, corev1.ResourceRequestsStorage: view.Spec.Resources.Requests[corev1.ResourceStorage]}
		maps.Copy(usage, own)
		class, annotated := view.Annotations[corev1.BetaStorageClassAnnotation]
		if !annotated {
			class = ptr.Deref(view.Spec.StorageClassName, "")
		}
		for name, amount := range own {
			usage[corev1.ResourceName(class)+".storageclass.storage.k8s.io/"+name] = amount
		}
	}
	return usage
}

func computeUsage(requested, limited corev1.ResourceList) corev1.ResourceList {
	usage := corev1.ResourceList{}
	for name, amount := range requested {
		usage[requests+"."+name] = amount
		if hasLimitQuota(name) || corehelper.IsHugePageResourceName(name) {
			usage[name] = amount
		}
	}
	for name, amount := range limited {
		if hasLimitQuota(name) {
			usage[limits+"."+name] = amount
		}
	}
	return usage
}

// hasLimitQuota reports whether a quota counts a resource's limits. It ignores those of a device.
func hasLimitQuota(name corev1.ResourceName) bool {
	return name == corev1.ResourceCPU || name == corev1.ResourceMemory || name == corev1.ResourceEphemeralStorage
}

// sideOf splits a quota's name for an amount of a container's, such as "limits.cpu" or "cpu".
func sideOf(name corev1.ResourceName) (side string, of corev1.ResourceName) {
	if rest, limited := strings.CutPrefix(string(name), limits+"."); limited {
		return limits, corev1.ResourceName(rest)
	}
	return requests, corev1.ResourceName(strings.TrimPrefix(string(name), requests+"."))
}

// covers reports whether the pass's object is in all of a quota's scopes.
func covers(p *rule.Pass, quota *corev1.ResourceQuota) bool {
	var scopes []corev1.ScopedResourceSelectorRequirement
	for _, name := range quota.Spec.Scopes {
		scopes = append(scopes, corev1.ScopedResourceSelectorRequirement{ScopeName: name, Operator: corev1.ScopeSelectorOpExists})
	}
	if quota.Spec.ScopeSelector != nil {
		scopes = append(scopes, quota.Spec.ScopeSelector.MatchExpressions...)
	}
	return !slices.ContainsFunc(scopes, func(scope corev1.ScopedResourceSelectorRequirement) bool {
		switch view := p.View.(type) {
		case *corev1.Pod:
			return !podInScope(Pod(p), scope) || !p.Readable(priorityClassPath, "spec.activeDeadlineSeconds")
		case *corev1.PersistentVolumeClaim:
			return scope.ScopeName != corev1.ResourceQuotaScopeVolumeAttributesClass || !selects(scope, ptr.Deref(view.Spec.VolumeAttributesClassName, ""))
		}
		return true
	})
}

func podInScope(pod *corev1.Pod, scope corev1.ScopedResourceSelectorRequirement) bool {
	switch scope.ScopeName {
	case corev1.ResourceQuotaScopeTerminating:
		return pod.Spec.ActiveDeadlineSeconds != nil
	case corev1.ResourceQuotaScopeNotTerminating:
		return pod.Spec.ActiveDeadlineSeconds == nil
	case corev1.ResourceQuotaScopeBestEffort:
		return qos.ComputePodQOS(pod) == corev1.PodQOSBestEffort
	case corev1.ResourceQuotaScopeNotBestEffort:
		return qos.ComputePodQOS(pod) != corev1.PodQOSBestEffort
	case corev1.ResourceQuotaScopePriorityClass:
		return selects(scope, pod.Spec.PriorityClassName)
	case corev1.ResourceQuotaScopeCrossNamespacePodAffinity:
		return slices.ContainsFunc(apiserver.PodAffinityTerms(pod.Spec.Affinity), func(term corev1.PodAffinityTerm) bool {
			return len(term.Namespaces) > 0 || term.NamespaceSelector != nil
		})
	}
	return false
}

// selects matches a scope against the name of a class, which is "" for none.
func selects(scope corev1.ScopedResourceSelectorRequirement, class string) bool {
	selector, err := corehelper.ScopedResourceSelectorRequirementsAsSelector(scope)
	set := labels.Set{}
	if class != "" {
		set[string(scope.ScopeName)] = class
	}
	return err == nil && selector.Matches(set)
}

// above lists the amounts that a quota does not have room for, even when nothing else uses it.
func above(usage, hard corev1.ResourceList) []corev1.ResourceName {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(hard)), func(name corev1.ResourceName) bool {
		amount := usage[name]
		return amount.Sign() <= 0 || amount.Cmp(hard[name]) <= 0
	})
}
