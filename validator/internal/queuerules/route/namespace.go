package route

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// Selection is how a ClusterQueue's namespaceSelector meets a workload's namespace.
type Selection struct {
	// Unmet lists the requirements that certainly fail.
	Unmet []string
	// ByLabels is set if the selector looks at more than the namespace's name.
	ByLabels bool
	// Namespace is nil if the input lacks it.
	Namespace *rule.Object
}

func (r *resolver) selectNamespace() (s Selection) {
	selector, err := metav1.LabelSelectorAsSelector(r.Queue.Spec.NamespaceSelector)
	if r.Queue.Spec.NamespaceSelector == nil || err != nil || selector.Empty() {
		return s // Kueue's webhook refuses a selector that does not parse.
	}
	set, known := labels.Set{corev1.LabelMetadataName: r.Namespace}, absent[corev1.Namespace](r.Input, r.Namespace)
	if s.Namespace = rule.Lookup[corev1.Namespace](r.Pass, "", r.Namespace); s.Namespace != nil {
		set, known = labels.Merge(s.Namespace.View.(*corev1.Namespace).Labels, set), s.Namespace.Readable(rule.LabelsPath)
	}
	requirements, _ := selector.Requirements()
	for _, requirement := range requirements {
		byLabel := requirement.Key() != corev1.LabelMetadataName
		if s.ByLabels = s.ByLabels || byLabel; byLabel && !known {
			r.lacks(r.here(rule.NamespacePath), "Namespace", r.Namespace, s.Namespace)
		} else if !requirement.Matches(set) {
			s.Unmet = append(s.Unmet, requirement.String())
		}
	}
	return s
}

// NamespaceAssumed reports whether an object's namespace is only kubectl's fallback, which the user may not mean.
func NamespaceAssumed(p *rule.Pass) bool {
	return p.Input.Namespace == "" && !p.Wrote(rule.NamespacePath) && !p.Input.Complete
}
