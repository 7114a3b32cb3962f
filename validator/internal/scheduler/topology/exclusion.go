package topology

import (
	"slices"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	scheduling "k8s.io/component-helpers/scheduling/corev1"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"
)

// Exclusion is why a Node takes no Pod.
type Exclusion struct {
	Reason Reason
	// Subject is the label, taint or resource at fault.
	Subject string
}

// Reason is a kind of Exclusion.
type Reason int

// The reasons.
const (
	NoLabel Reason = iota + 1
	Cordoned
	NotReady
	Tainted
	NotSelected
	TooLittle
)

// Untolerated returns the index of the first taint that keeps Pods with these tolerations away, or -1.
func Untolerated(taints []corev1.Taint, tolerations []corev1.Toleration) int {
	return slices.IndexFunc(taints, func(taint corev1.Taint) bool {
		return taint.Effect != corev1.TaintEffectPreferNoSchedule && !scheduling.TolerationsTolerateTaint(logr.Discard(), tolerations, &taint, true)
	})
}

// Excluder returns a function that says why a Pod may not run on a Node, whatever its size.
func Excluder(spec *corev1.PodSpec, moreTolerations []corev1.Toleration) func(*corev1.Node) Exclusion {
	tolerations := slices.Concat(spec.Tolerations, moreTolerations)
	affinity := nodeaffinity.GetRequiredNodeAffinity(&corev1.Pod{Spec: corev1.PodSpec{NodeSelector: spec.NodeSelector, Affinity: spec.Affinity}})
	return func(node *corev1.Node) Exclusion {
		if i := Untolerated(node.Spec.Taints, tolerations); i >= 0 {
			return Exclusion{Tainted, node.Spec.Taints[i].ToString()}
		}
		// An affinity that does not parse is refused for that.
		if matches, err := affinity.Match(node); !matches && err == nil {
			return Exclusion{Reason: NotSelected}
		}
		return Exclusion{}
	}
}
