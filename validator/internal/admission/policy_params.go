package admission

import (
	"cmp"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/admission/policy"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/memo"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// paramIndexes holds the input's objects of each kind that a policy takes as parameters.
type paramIndexes struct {
	memo.Map[schema.GroupKind, *rule.Index]
}

func paramIndex(in *rule.Input, kind *admissionv1.ParamKind) *rule.Index {
	groupKind := schema.FromAPIVersionAndKind(kind.APIVersion, kind.Kind).GroupKind()
	return rule.Memo(in, func(*rule.Input) *paramIndexes { return &paramIndexes{} }).Get(groupKind, func() *rule.Index { return in.OfKind(groupKind) })
}

// paramsOf returns the objects that a policy is evaluated with, once each. One that takes none is evaluated once, with nil.
func (r *request) paramsOf(b bond, selection selection) []*rule.Object {
	kind, ref := b.policy.View.(*policyView).Spec.ParamKind, b.spec.ParamRef
	if kind == nil || ref == nil {
		return []*rule.Object{nil}
	}
	index, namespace := paramIndex(r.Input, kind), cmp.Or(ref.Namespace, r.target.Namespace)
	var found []*rule.Object
	for _, d := range index.Definitions {
		// The input does not show whether an unknown kind has namespaces.
		first := d.All[0]
		anywhere := first.Namespace == "" || ref.Namespace == "" && first.Kind == nil && first.Schema == nil && !first.Wrote(rule.NamespacePath)
		if first.Namespace != namespace && !anywhere || ref.Name != "" && first.Name != ref.Name {
			continue
		}
		o := r.scene.held(r.Pass, r.Pick(d))
		if o == nil {
			continue
		}
		if o.Kind != nil && o.Kind.Children != nil || o.APIVersion != kind.APIVersion || !o.Readable(rule.LabelsPath) {
			r.undecided(b, "its parameters cannot be read")
			return nil
		}
		if selected, _ := policy.Selects(ref.Selector, labelsIn(o.Text.Value), func(string) bool { return false }); selected {
			found = append(found, o)
		}
	}
	if len(found) == 0 {
		r.reportNoParams(b, selection)
	}
	return found
}

func (r *request) reportNoParams(b bond, selection selection) {
	spec, ref := &b.policy.View.(*policyView).Spec, b.spec.ParamRef
	what := "no " + spec.ParamKind.Kind + " matches its selector"
	if ref.Name != "" {
		what = spec.ParamKind.Kind + " " + phrase.Value(ref.Name) + " is not"
	}
	denies := ptr.Deref(ref.ParameterNotFoundAction, "") == admissionv1.DenyAction && ptr.Deref(spec.FailurePolicy, admissionv1.Fail) == admissionv1.Fail
	// An export has the policies, but not all objects of the kinds that they take as parameters.
	exported := b.binding.Stored
	certain := r.Input.Complete && !r.Input.Partial && !exported
	switch {
	case !denies && certain:
	case !denies || exported || !selection.selected:
		r.undecided(b, what+" in the input")
	default:
		severity, proviso := report.Error, ""
		if !certain {
			severity, proviso = report.Warning, "Unless the cluster has them, "
		}
		f := r.Reportf(severity, rule.NamePath, "%s%s denies %s, as its parameters are missing: %s in the input. The cluster's admin must create them.",
			proviso, b, r.subject, what)
		selection.qualify(f.See(b.binding, "spec.paramRef", "the parameters are named here"))
	}
}

func labelsIn(object map[string]any) map[string]string {
	value, _ := rule.LabelsPath.Get(object)
	entries, _ := value.(map[string]any)
	labels := make(map[string]string, len(entries))
	for key, entry := range entries {
		labels[key], _ = entry.(string)
	}
	return labels
}
