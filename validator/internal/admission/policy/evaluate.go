package policy

import (
	"cmp"
	"errors"
	"strings"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/interpreter"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	"k8s.io/apiserver/pkg/cel/lazy"
	"k8s.io/utils/ptr"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/fieldpath"
)

// The variables that hold whole objects.
const (
	Object          = "object"
	OldObject       = "oldObject"
	NamespaceObject = "namespaceObject"
	Params          = "params"
)

// Request is one call to the API server, as far as it is known.
type Request struct {
	Target
	// Objects holds the value of each variable that is not null.
	Objects map[string]map[string]any
	// Unknown names what a field of a variable depends on, or returns "" if it is as in Objects. The value is nil for a field
	// that is absent, and a last step of "*" asks whether a map may have more entries.
	Unknown func(variable string, path fieldpath.Path, value any) string
}

// Outcome is a policy's answer.
type Outcome struct {
	Failures []Failure
	// Unknown, if set, is what some part of the answer depends on.
	Unknown string
}

// Failure is one expression that a request does not pass.
type Failure struct {
	// Expression is its place in the policy, and Read the last field of the object that it read.
	Expression, Read fieldpath.Path
	Message          string
	// Broken is set if the expression ended in an error, and Denies if that denies whatever the binding's actions.
	Broken, Denies bool
}

// Evaluate runs a policy that has no Errors.
func (p *Policy) Evaluate(request Request) Outcome {
	e := &evaluation{Policy: p, request: request}
	if !e.matchesConditions() {
		return e.outcome
	}
	for i, program := range p.validations {
		at, v := fieldpath.Path("spec.validations").Index(i).Child("expression"), p.Spec.Validations[i]
		switch result, err := e.run(program, true); {
		case err != nil:
			e.broke(at, err, false)
		case result != nil && result != types.True:
			read := e.read
			message := cmp.Or(e.message(i), strings.TrimSpace(v.Message), "failed expression: "+strings.Join(strings.Fields(v.Expression), " "))
			e.outcome.Failures = append(e.outcome.Failures, Failure{Expression: at, Read: read, Message: message})
		}
	}
	unknown := e.outcome.Unknown
	for i, program := range p.annotations {
		if _, err := e.run(program, true); err != nil {
			e.broke(fieldpath.Path("spec.auditAnnotations").Index(i).Child("valueExpression"), err, true)
		}
	}
	// What an annotation would say does not matter.
	e.outcome.Unknown = unknown
	return e.outcome
}

// An evaluation is one policy's look at one request.
type evaluation struct {
	*Policy
	request Request
	outcome Outcome
	cost    uint64

	// These are of the expression that is running. An unknown value may not matter to its result, but a map that was gone through does.
	read             fieldpath.Path
	unknown, counted string
}

func (e *evaluation) matchesConditions() bool {
	var broken error
	var at fieldpath.Path
	for i, program := range e.conditions {
		switch result, err := e.run(program, false); {
		case result == types.False:
			e.outcome.Unknown = ""
			return false
		case err != nil && broken == nil:
			broken, at = err, fieldpath.Path("spec.matchConditions").Index(i).Child("expression")
		}
	}
	if e.outcome.Unknown != "" {
		return false
	}
	if broken != nil {
		e.broke(at, broken, false)
	}
	return broken == nil
}

func (e *evaluation) broke(at fieldpath.Path, err error, denies bool) {
	if ptr.Deref(e.Spec.FailurePolicy, admissionv1.Fail) == admissionv1.Fail {
		e.outcome.Failures = append(e.outcome.Failures, Failure{Expression: at, Read: e.read, Message: err.Error(), Broken: true, Denies: denies})
	}
}

// message returns "" where a server would fall back on the fixed message.
func (e *evaluation) message(i int) string {
	if e.messages[i] == nil {
		return ""
	}
	unknown := e.outcome.Unknown
	result, _ := e.run(e.messages[i], true)
	e.outcome.Unknown = unknown
	text, _ := result.(types.String)
	if message := strings.TrimSpace(string(text)); !strings.Contains(message, "\n") && len(message) <= celconfig.MaxEvaluatedMessageExpressionSizeBytes {
		return message
	}
	return ""
}

// run returns neither a result nor an error if the answer is unknown. Match conditions are not shown the namespace.
func (e *evaluation) run(program cel.Program, withNamespace bool) (ref.Val, error) {
	const costly = "how much work a server allows it"
	e.read, e.unknown, e.counted = "", "", ""
	if e.cost > celconfig.RuntimeCELCostBudget {
		e.outcome.Unknown = costly
		return nil, nil
	}
	result, err := e.eval(program, e.activation(withNamespace))
	var cancelled interpreter.EvalCancelledError
	switch {
	case errors.As(err, &cancelled):
		e.outcome.Unknown = cmp.Or(e.outcome.Unknown, costly)
	case e.counted != "" || err != nil && e.unknown != "" || err == nil && types.IsUnknown(result):
		e.outcome.Unknown = cmp.Or(e.outcome.Unknown, e.counted, e.unknown)
	case err != nil:
		return nil, err
	default:
		return result, nil
	}
	return nil, nil
}

func (e *evaluation) eval(program cel.Program, activation map[string]any) (ref.Val, error) {
	result, details, err := program.Eval(activation)
	if details != nil {
		e.cost += ptr.Deref(details.ActualCost(), 0)
	}
	return result, err
}

// The user is not known, so neither is what an authorizer would say.
const whoAsks = "who sends the request"

func (e *evaluation) activation(withNamespace bool) map[string]any {
	authorizer := func() ref.Val { return e.unknowable(whoAsks) }
	activation := map[string]any{"request": e.trace("request", "", e.request.value()), "authorizer": authorizer, "authorizer.requestResource": authorizer}
	for _, name := range []string{Object, OldObject, NamespaceObject, Params} {
		activation[name] = types.NullValue
		if object := e.request.Objects[name]; object != nil && (withNamespace || name != NamespaceObject) {
			activation[name] = e.trace(name, "", object)
		}
	}
	variables := lazy.NewMapValue(e.variablesType)
	for i, variable := range e.Spec.Variables {
		variables.Append(variable.Name, func(*lazy.MapValue) ref.Val {
			result, err := e.eval(e.variables[i], activation)
			if err != nil {
				return types.WrapErr(err)
			}
			return result
		})
	}
	activation["variables"] = variables
	return activation
}

func (t Target) value() map[string]any {
	kind := map[string]any{"group": t.Resource.Group, "version": t.Resource.Version, "kind": t.Kind}
	resource := map[string]any{"group": t.Resource.Group, "version": t.Resource.Version, "resource": t.Resource.Resource}
	request := map[string]any{
		"kind": kind, "requestKind": kind, "resource": resource, "requestResource": resource,
		"name": t.Name, "operation": string(t.Operation), "dryRun": false,
	}
	if t.Namespace != "" {
		request["namespace"] = t.Namespace
	}
	return request
}
