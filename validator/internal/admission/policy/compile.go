// Package policy compiles, validates, matches and evaluates ValidatingAdmissionPolicies. It knows no rules or wording.
// The API server's own plugin cannot be linked without its informers, so this builds on its CEL environment alone.
package policy

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apimachinery/pkg/util/version"
	apiservercel "k8s.io/apiserver/pkg/cel"
	"k8s.io/apiserver/pkg/cel/environment"
	"k8s.io/apiserver/pkg/cel/library"
	"k8s.io/utils/lru"
)

// Policy is a policy with its expressions compiled.
type Policy struct {
	Spec *admissionv1.ValidatingAdmissionPolicySpec
	// Errors are what a server says against the expressions. A policy that has some cannot be evaluated.
	Errors field.ErrorList

	variablesType *apiservercel.DeclType
	// Each of these has one program for each item of the spec. A message's is nil if it has no expression.
	conditions, variables, validations, messages, annotations []cel.Program
}

// compiled spares the page the compiler at each keystroke.
var compiled = lru.New(256)

// Compile returns the policy of a spec.
func Compile(spec *admissionv1.ValidatingAdmissionPolicySpec) *Policy {
	key, err := json.Marshal(spec)
	utilruntime.Must(err)
	if known, found := compiled.Get(string(key)); found {
		return known.(*Policy)
	}
	p := compile(spec.DeepCopy())
	compiled.Add(string(key), p)
	return p
}

func compile(spec *admissionv1.ValidatingAdmissionPolicySpec) *Policy {
	p := &Policy{Spec: spec, variablesType: apiservercel.NewObjectType("kubernetes.variables", map[string]*apiservercel.DeclField{})}
	env, at := p.environment(), field.NewPath("spec")
	program := func(path *field.Path, expression string, results ...*cel.Type) cel.Program {
		made, _ := p.program(env, path, expression, results...)
		return made
	}
	// Match conditions come first, as they cannot use the variables.
	for i, condition := range spec.MatchConditions {
		p.conditions = append(p.conditions, program(at.Child("matchConditions").Index(i).Child("expression"), condition.Expression, cel.BoolType))
	}
	for i, variable := range spec.Variables {
		made, result := p.program(env, at.Child("variables").Index(i).Child("expression"), variable.Expression)
		p.variables = append(p.variables, made)
		p.variablesType.Fields[variable.Name] = apiservercel.NewDeclField(variable.Name, declTypeOf(result), true, nil, nil)
	}
	for i, validation := range spec.Validations {
		path := at.Child("validations").Index(i)
		p.validations, p.messages = append(p.validations, program(path.Child("expression"), validation.Expression, cel.BoolType)), append(p.messages, nil)
		if validation.MessageExpression != "" {
			p.messages[i] = program(path.Child("messageExpression"), validation.MessageExpression, cel.StringType)
		}
	}
	for i, annotation := range spec.AuditAnnotations {
		path := at.Child("auditAnnotations").Index(i).Child("valueExpression")
		p.annotations = append(p.annotations, program(path, annotation.ValueExpression, cel.StringType, cel.NullType))
	}
	return p
}

// program compiles an expression whose type must be one of the results, if any are given.
func (p *Policy) program(env *cel.Env, path *field.Path, expression string, results ...*cel.Type) (cel.Program, *cel.Type) {
	refuse := func(format string, args ...any) (cel.Program, *cel.Type) {
		p.Errors = append(p.Errors, field.Invalid(path, field.OmitValueType{}, fmt.Sprintf(format, args...)))
		return nil, cel.DynType
	}
	if strings.TrimSpace(expression) == "" {
		p.Errors = append(p.Errors, field.Required(path, ""))
		return nil, cel.DynType
	}
	ast, issues := env.Compile(expression)
	if issues.Err() != nil {
		return refuse("it does not compile: %s", issues.Errors()[0].Message)
	}
	allowed := len(results) == 0
	for _, result := range results {
		allowed = allowed || ast.OutputType().IsExactType(result)
	}
	if !allowed {
		return refuse("must evaluate to %s, but its type is %s", results[0], ast.OutputType())
	}
	program, err := env.Program(ast)
	if err != nil {
		return refuse("it does not compile: %v", err)
	}
	return program, ast.OutputType()
}

func (p *Policy) environment() *cel.Env {
	request, namespace := requestType(), namespaceType()
	options := []cel.EnvOption{
		cel.Variable(Object, cel.DynType), cel.Variable(OldObject, cel.DynType),
		cel.Variable("request", request.CelType()), cel.Variable(NamespaceObject, namespace.CelType()), cel.Variable("variables", p.variablesType.CelType()),
		cel.Variable("authorizer", library.AuthorizerType), cel.Variable("authorizer.requestResource", library.ResourceCheckType),
	}
	if p.Spec.ParamKind != nil {
		options = append(options, cel.Variable(Params, cel.DynType))
	}
	set, err := environment.MustBaseEnvSet(environment.DefaultCompatibilityVersion()).Extend(environment.VersionedOptions{
		IntroducedVersion: version.MajorMinor(1, 0), EnvOptions: options, DeclTypes: []*apiservercel.DeclType{request, namespace, p.variablesType},
	})
	utilruntime.Must(err)
	return set.StoredExpressionsEnv()
}

type fields = map[string]*apiservercel.DeclType

// objectType has a string for each of the texts, beside the other fields.
func objectType(name string, others fields, texts ...string) *apiservercel.DeclType {
	declared := map[string]*apiservercel.DeclField{}
	for _, text := range texts {
		declared[text] = apiservercel.NewDeclField(text, apiservercel.StringType, false, nil, nil)
	}
	for other, of := range others {
		declared[other] = apiservercel.NewDeclField(other, of, false, nil, nil)
	}
	return apiservercel.NewObjectType("kubernetes."+name, declared)
}

func listOf(item *apiservercel.DeclType) *apiservercel.DeclType {
	return apiservercel.NewListType(item, -1)
}

func mapOf(value *apiservercel.DeclType) *apiservercel.DeclType {
	return apiservercel.NewMapType(apiservercel.StringType, value, -1)
}

func requestType() *apiservercel.DeclType {
	texts := listOf(apiservercel.StringType)
	kind, resource := objectType("GroupVersionKind", nil, "group", "version", "kind"), objectType("GroupVersionResource", nil, "group", "version", "resource")
	return objectType("AdmissionRequest", fields{
		"kind": kind, "requestKind": kind, "resource": resource, "requestResource": resource, "dryRun": apiservercel.BoolType, "options": apiservercel.DynType,
		"userInfo": objectType("UserInfo", fields{"groups": texts, "extra": mapOf(texts)}, "username", "uid"),
	}, "subResource", "requestSubResource", "name", "namespace", "operation")
}

func namespaceType() *apiservercel.DeclType {
	texts, entries, when := listOf(apiservercel.StringType), mapOf(apiservercel.StringType), apiservercel.TimestampType
	condition := objectType("NamespaceCondition", fields{"lastTransitionTime": when}, "type", "status", "reason", "message")
	return objectType("Namespace", fields{
		"metadata": objectType("NamespaceMetadata", fields{
			"labels": entries, "annotations": entries, "finalizers": texts, "creationTimestamp": when, "deletionTimestamp": when,
			"generation": apiservercel.IntType, "deletionGracePeriodSeconds": apiservercel.IntType,
		}, "name", "generateName", "namespace", "UID", "resourceVersion"),
		"spec":   objectType("NamespaceSpec", fields{"finalizers": texts}),
		"status": objectType("NamespaceStatus", fields{"conditions": listOf(condition)}, "phase"),
	})
}

var scalarTypes = map[types.Kind]*apiservercel.DeclType{
	types.BoolKind: apiservercel.BoolType, types.BytesKind: apiservercel.BytesType, types.DoubleKind: apiservercel.DoubleType,
	types.DurationKind: apiservercel.DurationType, types.IntKind: apiservercel.IntType, types.NullTypeKind: apiservercel.NullType,
	types.StringKind: apiservercel.StringType, types.TimestampKind: apiservercel.TimestampType, types.UintKind: apiservercel.UintType,
}

// declTypeOf is the type under which later expressions see a variable.
func declTypeOf(t *cel.Type) *apiservercel.DeclType {
	switch kind := t.Kind(); {
	case kind == types.ListKind:
		return listOf(declTypeOf(t.Parameters()[0]))
	case kind == types.MapKind:
		return apiservercel.NewMapType(declTypeOf(t.Parameters()[0]), declTypeOf(t.Parameters()[1]), -1)
	case scalarTypes[kind] != nil:
		return scalarTypes[kind]
	}
	return apiservercel.DynType
}
