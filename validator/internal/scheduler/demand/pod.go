// Package demand works out what one Pod requests, and what Kueue charges to quota for it.
package demand

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	podresource "k8s.io/component-helpers/resource"
)

// Adjust returns a spec with only the resources of a Pod, as Kueue fills them in.
// The defaults are those that the namespace's LimitRanges give containers, and the overhead is the Pod's or its RuntimeClass's.
func Adjust(spec *corev1.PodSpec, defaults corev1.ResourceRequirements, overhead corev1.ResourceList) *corev1.PodSpec {
	fillAll := func(containers []corev1.Container) []corev1.Container {
		adjusted := make([]corev1.Container, len(containers))
		for i := range containers {
			adjusted[i].RestartPolicy, adjusted[i].Resources = containers[i].RestartPolicy, fill(containers[i].Resources, defaults)
		}
		return adjusted
	}
	adjusted := &corev1.PodSpec{Containers: fillAll(spec.Containers), InitContainers: fillAll(spec.InitContainers), Overhead: overhead}
	if spec.Resources != nil {
		adjusted.Resources = new(fill(*spec.Resources, corev1.ResourceRequirements{}))
	}
	return adjusted
}

// fill applies a LimitRange's defaults before it lets limits stand in for requests, as Kueue does and the API server does not.
func fill(written, defaults corev1.ResourceRequirements) corev1.ResourceRequirements {
	limits := FirstOf(written.Limits, defaults.Limits)
	return corev1.ResourceRequirements{Limits: limits, Requests: FirstOf(written.Requests, defaults.Requests, limits)}
}

// Requests adds up a Pod's containers, sidecars, init containers and overhead.
func Requests(spec *corev1.PodSpec) corev1.ResourceList {
	return podresource.PodRequests(&corev1.Pod{Spec: *spec}, podresource.PodResourcesOptions{})
}

// FirstOf takes each resource from the first list that has it.
func FirstOf(lists ...corev1.ResourceList) corev1.ResourceList {
	merged := corev1.ResourceList{}
	for _, list := range slices.Backward(lists) {
		maps.Copy(merged, list)
	}
	return merged
}
