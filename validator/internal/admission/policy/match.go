package policy

import (
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"
)

// Target is what a request is for: all that the resource rules of a policy read.
type Target struct {
	Operation admissionv1.OperationType
	Resource  schema.GroupVersionResource
	Kind      string
	// OtherVersions are those under which the cluster serves the resource too.
	OtherVersions []string
	// Namespace is empty for a cluster-wide object.
	Namespace, Name string
}

// Version returns the version in which a policy or a binding sees the target, or "" if its rules do not match.
func (t Target) Version(match *admissionv1.MatchResources) string {
	if match == nil {
		return t.Resource.Version
	}
	versions := []string{t.Resource.Version}
	if ptr.Deref(match.MatchPolicy, admissionv1.Equivalent) == admissionv1.Equivalent {
		versions = append(versions, t.OtherVersions...)
	}
	first := func(rules []admissionv1.NamedRuleWithOperations) int {
		return slices.IndexFunc(versions, func(version string) bool {
			return slices.ContainsFunc(rules, func(rule admissionv1.NamedRuleWithOperations) bool { return t.matches(rule, version) })
		})
	}
	switch i := first(match.ResourceRules); {
	case first(match.ExcludeResourceRules) >= 0:
	case len(match.ResourceRules) == 0:
		return t.Resource.Version
	case i >= 0:
		return versions[i]
	}
	return ""
}

func (t Target) matches(rule admissionv1.NamedRuleWithOperations, version string) bool {
	scope := admissionv1.NamespacedScope
	if t.Namespace == "" {
		scope = admissionv1.ClusterScope
	}
	return listed(rule.Operations, t.Operation) && listed(rule.APIGroups, t.Resource.Group) && listed(rule.APIVersions, version) &&
		listed([]admissionv1.ScopeType{ptr.Deref(rule.Scope, admissionv1.AllScopes)}, scope) &&
		(len(rule.ResourceNames) == 0 || slices.Contains(rule.ResourceNames, t.Name)) &&
		slices.ContainsFunc(rule.Resources, func(entry string) bool {
			resource, subresource, _ := strings.Cut(entry, "/")
			return (resource == "*" || resource == t.Resource.Resource) && (subresource == "" || subresource == "*")
		})
}

func listed[T ~string](items []T, item T) bool {
	return slices.Contains(items, item) || slices.Contains(items, "*")
}

// Selects matches a selector, of which nil selects all. It is not sure if the answer turns on a label that open says may differ.
func Selects(selector *metav1.LabelSelector, has map[string]string, open func(key string) bool) (selected, sure bool) {
	if selector == nil {
		return true, true
	}
	parsed, err := metav1.LabelSelectorAsSelector(selector)
	if err != nil {
		return false, false
	}
	selected, sure = true, true
	requirements, _ := parsed.Requirements()
	for _, requirement := range requirements {
		met := requirement.Matches(labels.Set(has))
		if !open(requirement.Key()) && !met {
			return false, true
		}
		selected, sure = selected && met, sure && !open(requirement.Key())
	}
	return selected, sure
}
