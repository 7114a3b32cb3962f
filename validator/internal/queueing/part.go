package queueing

import (
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/queueing/quota"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// part is a container's resources, or the Pod's own.
type part struct {
	// label is `container "main"`, `sidecar "proxy"`, `init container "fetch"` or "the Pod".
	label string
	// path leads to the container or to the Pod's spec.
	path               rule.Path
	container          bool
	written, effective corev1.ResourceRequirements
}

// fillParts lists the set's parts, and returns a Pod that has only their effective resources.
func (s *podSet) fillParts(defaults corev1.ResourceRequirements) *corev1.Pod {
	pod := &corev1.Pod{}
	for path, c := range s.containers() {
		role, list := "container", &pod.Spec.Containers
		if len(pod.Spec.Containers) == len(s.spec.Containers) {
			role, list = "init container", &pod.Spec.InitContainers
			if ptr.Deref(c.RestartPolicy, "") == corev1.ContainerRestartPolicyAlways {
				role = "sidecar"
			}
		}
		p := part{label: fmt.Sprintf("%s %q", role, c.Name), path: path, container: true, written: c.Resources, effective: filled(c.Resources, defaults)}
		s.parts, *list = append(s.parts, p), append(*list, corev1.Container{RestartPolicy: c.RestartPolicy, Resources: p.effective})
	}
	if s.spec.Resources != nil {
		p := part{label: "the Pod", path: s.specPath, written: *s.spec.Resources, effective: filled(*s.spec.Resources, corev1.ResourceRequirements{})}
		s.parts, pod.Spec.Resources = append(s.parts, p), &p.effective
	}
	return pod
}

// filled applies a LimitRange's defaults before it lets limits stand in for requests, as Kueue does and the API server does not.
func filled(written, defaults corev1.ResourceRequirements) corev1.ResourceRequirements {
	limits := firstOf(written.Limits, defaults.Limits)
	return corev1.ResourceRequirements{Limits: limits, Requests: firstOf(written.Requests, defaults.Requests, limits)}
}

// listIn returns the "requests" or the "limits".
func listIn(resources corev1.ResourceRequirements, field string) corev1.ResourceList {
	if field == "limits" {
		return resources.Limits
	}
	return resources.Requests
}

// pathOf is the request for a resource, else its limit, else the part itself.
func (p *part) pathOf(name corev1.ResourceName) rule.Path { return p.fieldPath("requests", name) }

// fieldPath is pathOf, with the choice of whether "requests" or "limits" comes first.
func (p *part) fieldPath(first string, name corev1.ResourceName) rule.Path {
	for _, field := range []string{first, "requests", "limits"} {
		if _, ok := listIn(p.written, field)[name]; ok {
			return p.path.Child("resources", field).Key(string(name))
		}
	}
	return p.path.Child("name")
}

// aboveLimit lists the resources whose effective request is above their limit.
func (p *part) aboveLimit() []corev1.ResourceName {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(p.effective.Limits)), func(name corev1.ResourceName) bool {
		return quota.AmountOf(name, p.effective.Requests[name]) <= quota.AmountOf(name, p.effective.Limits[name])
	})
}

// spell gives one resource of a list with its amount: "2 cpu".
func spell(name corev1.ResourceName, list corev1.ResourceList) string {
	return quota.AmountOf(name, list[name]).Format(name) + " " + string(name)
}
