package schema

import (
	"reflect"
	"sync"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
)

func (n *Node) prepareShortcut() {
	// What is left once everything that plainlyAccepts tests, or that OpenAPI ignores, is taken away.
	rest := *n.own
	rest.Type, rest.Required, rest.Default, rest.XValidations = "", nil, nil, nil
	rest.XListType, rest.XListMapKeys, rest.XMapType = nil, nil, nil
	n.plain = reflect.DeepEqual(rest, apiextensions.JSONSchemaProps{})
	n.ownCheck = sync.OnceValues(func() (validation.SchemaValidator, error) {
		validator, _, err := validation.NewSchemaValidator(n.own)
		return validator, err
	})
}

// plainlyAccepts is true only for a value that the API server's OpenAPI validator would pass. That validator
// builds a dozen objects for every value, though most nodes ask only for a type; so it is
// asked about the other nodes alone, and about the whole object only to word an error.
func (n *Node) plainlyAccepts(value any) bool {
	accepted := n.acceptsAlone(value)
	eachChild(n, value, func(_ string, child *Node, value any) { accepted = accepted && child.plainlyAccepts(value) })
	return accepted
}

// acceptsAlone validates a value without what it holds.
func (n *Node) acceptsAlone(value any) bool {
	return n.plain && n.hasTypeAndFields(value) || n.validatorAccepts(value)
}

// validatorAccepts asks the API server's validator, and remembers a few short scalars: counts and quantities repeat.
func (n *Node) validatorAccepts(value any) bool {
	const mostRemembered, longest = 64, 32
	text, isText := value.(string)
	_, isWhole := value.(int64)
	short := isWhole || isText && len(text) <= longest
	if short {
		if _, known := n.accepted.Load(value); known {
			return true
		}
	}
	validator, err := n.ownCheck()
	if err != nil || !validator.Validate(value).IsValid() {
		return false
	}
	if short && n.remembered.Add(1) <= mostRemembered {
		n.accepted.Store(value, nil)
	}
	return true
}

func (n *Node) hasTypeAndFields(value any) bool {
	switch v := value.(type) {
	case map[string]any:
		for _, name := range n.own.Required {
			if _, ok := v[name]; !ok {
				return false
			}
		}
		return n.own.Type == "object"
	case []any:
		return n.own.Type == "array"
	case string:
		return n.own.Type == "string"
	case bool:
		return n.own.Type == "boolean"
	}
	return false
}
