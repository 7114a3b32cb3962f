package route

import (
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/demand"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/quota"
)

// Part is a container's resources, or the Pod's own.
type Part struct {
	// Label is `container "main"`, `sidecar "proxy"`, `init container "fetch"` or "the Pod".
	Label string
	// Path leads to the container or to the Pod's spec.
	Path               rule.Path
	Container          bool
	Written, Effective corev1.ResourceRequirements
}

// Measure fills in the set's Parts and Requests, and returns those.
func (s *PodSet) Measure(defaults corev1.ResourceRequirements, overhead corev1.ResourceList) corev1.ResourceList {
	adjusted, path := demand.Adjust(s.Spec, defaults, overhead), s.From.SpecPath()
	add := func(role string, path rule.Path, written, effective *corev1.Container) {
		s.Parts = append(s.Parts, Part{fmt.Sprintf("%s %q", role, written.Name), path, true, written.Resources, effective.Resources})
	}
	for i := range s.Spec.Containers {
		add("container", path.Child("containers").Index(i), &s.Spec.Containers[i], &adjusted.Containers[i])
	}
	for i := range s.Spec.InitContainers {
		role := "init container"
		if ptr.Deref(s.Spec.InitContainers[i].RestartPolicy, "") == corev1.ContainerRestartPolicyAlways {
			role = "sidecar"
		}
		add(role, path.Child("initContainers").Index(i), &s.Spec.InitContainers[i], &adjusted.InitContainers[i])
	}
	if s.Spec.Resources != nil {
		s.Parts = append(s.Parts, Part{"the Pod", path, false, *s.Spec.Resources, *adjusted.Resources})
	}
	requests := demand.Requests(adjusted)
	s.Overhead, s.Requests = overhead, quota.AmountsOf(requests)
	return requests
}

// Wrote reports whether the part's "requests" or "limits" list a resource.
func (p *Part) Wrote(field string, name corev1.ResourceName) bool {
	list := p.Written.Requests
	if field == "limits" {
		list = p.Written.Limits
	}
	_, ok := list[name]
	return ok
}

// PathOf is the request for a resource, else its limit, else the part itself.
func (p *Part) PathOf(name corev1.ResourceName) rule.Path { return p.FieldPath("requests", name) }

// FieldPath is PathOf, with the choice of whether "requests" or "limits" comes first.
func (p *Part) FieldPath(first string, name corev1.ResourceName) rule.Path {
	for _, field := range []string{first, "requests", "limits"} {
		if p.Wrote(field, name) {
			return p.Path.Child("resources", field).Key(string(name))
		}
	}
	return p.Path.Child("name")
}

// AboveLimit lists the resources whose effective request is above their limit.
func (p *Part) AboveLimit() []corev1.ResourceName {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(p.Effective.Limits)), func(name corev1.ResourceName) bool {
		return quota.AmountOf(name, p.Effective.Requests[name]) <= quota.AmountOf(name, p.Effective.Limits[name])
	})
}
