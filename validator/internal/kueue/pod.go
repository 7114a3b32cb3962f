package kueue

import (
	"cmp"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// The labels and annotations of Kueue's Pod integration.
const (
	PodGroupNameKey            = "kueue.x-k8s.io/pod-group-name"
	PodGroupCountAnnotation    = "kueue.x-k8s.io/pod-group-total-count"
	FastAdmissionAnnotation    = "kueue.x-k8s.io/pod-group-fast-admission"
	RetriableAnnotation        = "kueue.x-k8s.io/retriable-in-group"
	RoleHashAnnotation         = "kueue.x-k8s.io/role-hash"
	PodIndexLabel              = "kueue.x-k8s.io/pod-group-pod-index"
	PodIndexLabelAnnotation    = "kueue.x-k8s.io/pod-group-pod-index-label"
	SuspendingParentAnnotation = "kueue.x-k8s.io/pod-suspending-parent"
	ManagedLabel               = "kueue.x-k8s.io/managed"
)

// AdmissionGate is the scheduling gate that holds a Pod until Kueue admits it.
const AdmissionGate = "kueue.x-k8s.io/admission"

// PodFramework is the name of the Pod integration in Kueue's Configuration.
const PodFramework = "pod"

// IdentifiesByAnnotation reports whether Kueue reads a Pod group's name from an annotation, before the label.
func (c *Config) IdentifiesByAnnotation() bool { return c.Gate(gatePrebuiltAnnotation) }

// PodGroup returns the group that a Pod names, and where below its metadata.
func PodGroup(meta *metav1.ObjectMeta, byAnnotation bool) (name string, path rule.Path) {
	if name = meta.Annotations[PodGroupNameKey]; name != "" && byAnnotation {
		return name, "annotations[" + PodGroupNameKey + "]"
	}
	return meta.Labels[PodGroupNameKey], "labels[" + PodGroupNameKey + "]"
}

// PodGroupCount returns how many Pods a Pod says that its group has, or 0 if it does not say in a way that Kueue accepts.
func PodGroupCount(meta *metav1.ObjectMeta) int {
	count, err := strconv.Atoi(meta.Annotations[PodGroupCountAnnotation])
	if err != nil {
		return 0
	}
	return max(0, count)
}

// Shape returns the parts of a Pod spec by which Kueue tells one role of a Pod group from another.
func Shape(spec *corev1.PodSpec) *corev1.PodSpec {
	shape := &corev1.PodSpec{
		InitContainers: containerShapes(spec.InitContainers), Containers: containerShapes(spec.Containers),
		NodeSelector: spec.NodeSelector, Affinity: spec.Affinity, Tolerations: spec.Tolerations, TopologySpreadConstraints: spec.TopologySpreadConstraints,
		RuntimeClassName: spec.RuntimeClassName, Priority: spec.Priority, Overhead: spec.Overhead, ResourceClaims: spec.ResourceClaims,
	}
	if spec.Resources != nil && len(spec.Resources.Requests) > 0 {
		shape.Resources = &corev1.ResourceRequirements{Requests: spec.Resources.Requests}
	}
	return shape
}

func containerShapes(containers []corev1.Container) (shapes []corev1.Container) {
	for _, c := range containers {
		ports := slices.Clone(c.Ports)
		for i := range ports {
			ports[i].Protocol = cmp.Or(ports[i].Protocol, corev1.ProtocolTCP)
		}
		shapes = append(shapes, corev1.Container{Resources: corev1.ResourceRequirements{Requests: c.Resources.Requests}, Ports: ports})
	}
	return shapes
}
