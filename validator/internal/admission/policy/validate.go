package policy

import (
	"regexp"
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"
	corevalidation "k8s.io/kubernetes/pkg/apis/core/validation"
)

// refusals gathers what a server says against an object.
type refusals struct{ field.ErrorList }

func (r *refusals) add(errs ...*field.Error) { r.ErrorList = append(r.ErrorList, errs...) }

func (r *refusals) require(given bool, path *field.Path) {
	if !given {
		r.add(field.Required(path, ""))
	}
}

// oneOf accepts nil, for which a server has a default.
func oneOf[T ~string](r *refusals, path *field.Path, value *T, choices ...T) {
	if value != nil && !slices.Contains(choices, *value) {
		r.add(field.NotSupported(path, string(*value), choices))
	}
}

func (r *refusals) distinct(names []string, path func(i int) *field.Path) {
	for i, name := range names {
		if name != "" && slices.Index(names, name) < i {
			r.add(field.Duplicate(path(i), name))
		}
	}
}

func (r *refusals) meta(meta metav1.ObjectMeta) {
	meta.Generation, meta.ManagedFields = 1, nil
	r.add(validation.ValidateObjectMeta(&meta, false, validation.NameIsDNSSubdomain, field.NewPath("metadata"))...)
}

var identifier = regexp.MustCompile(`^[_a-zA-Z][_a-zA-Z0-9]*$`)

// ValidatePolicy returns what a server would say against a policy. An update is held to the same.
func ValidatePolicy(policy, _ *admissionv1.ValidatingAdmissionPolicy) field.ErrorList {
	r, spec, at := &refusals{}, &policy.Spec, field.NewPath("spec")
	r.meta(policy.ObjectMeta)
	oneOf(r, at.Child("failurePolicy"), spec.FailurePolicy, admissionv1.Fail, admissionv1.Ignore)
	if kind := spec.ParamKind; kind != nil {
		r.require(kind.Kind != "", at.Child("paramKind", "kind"))
		r.require(kind.APIVersion != "", at.Child("paramKind", "apiVersion"))
		version, err := schema.ParseGroupVersion(kind.APIVersion)
		if kind.APIVersion != "" && (err != nil || version.Version == "" || strings.Contains(version.Version, ".")) {
			r.add(field.Invalid(at.Child("paramKind", "apiVersion"), kind.APIVersion, "must be a version, or a group and a version"))
		}
	}
	r.require(spec.MatchConstraints != nil && len(spec.MatchConstraints.ResourceRules) > 0, at.Child("matchConstraints", "resourceRules"))
	r.matchResources(spec.MatchConstraints, at.Child("matchConstraints"))
	r.require(len(spec.Validations)+len(spec.AuditAnnotations) > 0, at.Child("validations"))

	var conditions, keys []string
	for i, condition := range spec.MatchConditions {
		path := at.Child("matchConditions").Index(i).Child("name")
		if r.require(condition.Name != "", path); condition.Name != "" {
			r.add(corevalidation.ValidateQualifiedName(condition.Name, path)...)
		}
		conditions = append(conditions, condition.Name)
	}
	r.distinct(conditions, func(i int) *field.Path { return at.Child("matchConditions").Index(i).Child("name") })
	for i, variable := range spec.Variables {
		path := at.Child("variables").Index(i).Child("name")
		if r.require(variable.Name != "", path); variable.Name != "" && !identifier.MatchString(variable.Name) {
			r.add(field.Invalid(path, variable.Name, "must be a CEL identifier, of letters, digits and underscores"))
		}
	}
	for i, v := range spec.Validations {
		path := at.Child("validations").Index(i)
		oneOf(r, path.Child("reason"), v.Reason, metav1.StatusReasonForbidden, metav1.StatusReasonInvalid, metav1.StatusReasonRequestEntityTooLarge)
		if message := strings.TrimSpace(v.Message); strings.ContainsAny(message, "\r\n") || message == "" && v.Message != "" {
			r.add(field.Invalid(path.Child("message"), v.Message, "must be one line of text"))
		}
	}
	for i, annotation := range spec.AuditAnnotations {
		r.add(corevalidation.ValidateQualifiedName(policy.Name+"/"+annotation.Key, at.Child("auditAnnotations").Index(i).Child("key"))...)
		keys = append(keys, annotation.Key)
	}
	r.distinct(keys, func(i int) *field.Path { return at.Child("auditAnnotations").Index(i).Child("key") })
	for _, err := range Compile(spec).Errors {
		r.add(new(*err))
	}
	return r.ErrorList
}

// ValidateBinding is ValidatePolicy for a binding.
func ValidateBinding(binding, _ *admissionv1.ValidatingAdmissionPolicyBinding) field.ErrorList {
	r, spec, at := &refusals{}, &binding.Spec, field.NewPath("spec")
	r.meta(binding.ObjectMeta)
	if r.require(spec.PolicyName != "", at.Child("policyName")); spec.PolicyName != "" {
		for _, fault := range validation.NameIsDNSSubdomain(spec.PolicyName, false) {
			r.add(field.Invalid(at.Child("policyName"), spec.PolicyName, fault))
		}
	}
	r.matchResources(spec.MatchResources, at.Child("matchResources"))
	if ref, path := spec.ParamRef, at.Child("paramRef"); ref != nil {
		r.require(ref.Name != "" || ref.Selector != nil, path.Child("name"))
		if ref.Name != "" && ref.Selector != nil {
			r.add(field.Forbidden(path.Child("selector"), "name and selector are mutually exclusive"))
		}
		r.selector(ref.Selector, path.Child("selector"))
		r.require(ref.ParameterNotFoundAction != nil, path.Child("parameterNotFoundAction"))
		oneOf(r, path.Child("parameterNotFoundAction"), ref.ParameterNotFoundAction, admissionv1.AllowAction, admissionv1.DenyAction)
	}
	path := at.Child("validationActions")
	r.require(len(spec.ValidationActions) > 0, path)
	var actions []string
	for i, action := range spec.ValidationActions {
		oneOf(r, path.Index(i), &action, admissionv1.Deny, admissionv1.Warn, admissionv1.Audit)
		actions = append(actions, string(action))
	}
	r.distinct(actions, path.Index)
	if slices.Contains(spec.ValidationActions, admissionv1.Deny) && slices.Contains(spec.ValidationActions, admissionv1.Warn) {
		r.add(field.Invalid(path, actions, "must not have both Deny and Warn"))
	}
	return r.ErrorList
}

func (r *refusals) selector(selector *metav1.LabelSelector, path *field.Path) {
	r.add(metavalidation.ValidateLabelSelector(selector, metavalidation.LabelSelectorValidationOptions{}, path)...)
}

func (r *refusals) matchResources(match *admissionv1.MatchResources, at *field.Path) {
	if match == nil {
		return
	}
	oneOf(r, at.Child("matchPolicy"), match.MatchPolicy, admissionv1.Equivalent, admissionv1.Exact)
	r.selector(match.NamespaceSelector, at.Child("namespaceSelector"))
	r.selector(match.ObjectSelector, at.Child("objectSelector"))
	for i, rule := range match.ResourceRules {
		r.resourceRule(rule, at.Child("resourceRules").Index(i))
	}
	for i, rule := range match.ExcludeResourceRules {
		r.resourceRule(rule, at.Child("excludeResourceRules").Index(i))
	}
}

func (r *refusals) resourceRule(rule admissionv1.NamedRuleWithOperations, at *field.Path) {
	var operations []string
	for i, operation := range rule.Operations {
		oneOf(r, at.Child("operations").Index(i), &operation,
			admissionv1.Create, admissionv1.Update, admissionv1.Delete, admissionv1.Connect, admissionv1.OperationAll)
		operations = append(operations, string(operation))
	}
	list := func(name string, items []string, wildcard string) {
		if r.require(len(items) > 0, at.Child(name)); len(items) > 1 && slices.Contains(items, wildcard) {
			r.add(field.Invalid(at.Child(name), items, "must have nothing beside "+wildcard))
		}
		// Only the core group has no name.
		if i := slices.Index(items, ""); i >= 0 && name != "apiGroups" && name != "operations" {
			r.add(field.Required(at.Child(name).Index(i), ""))
		}
	}
	list("operations", operations, "*")
	list("apiGroups", rule.APIGroups, "*")
	list("apiVersions", rule.APIVersions, "*")
	list("resources", rule.Resources, "*/*")
	// A server looks only at the last resource that names no subresource.
	plain := slices.DeleteFunc(slices.Clone(rule.Resources), func(resource string) bool { return resource == "" || strings.Contains(resource, "/") })
	if slices.Contains(plain, "*") && plain[len(plain)-1] != "*" {
		r.add(field.Invalid(at.Child("resources"), rule.Resources, "must have only subresources beside *"))
	}
	oneOf(r, at.Child("scope"), rule.Scope, admissionv1.AllScopes, admissionv1.ClusterScope, admissionv1.NamespacedScope)
	r.distinct(rule.ResourceNames, at.Child("resourceNames").Index)
}
