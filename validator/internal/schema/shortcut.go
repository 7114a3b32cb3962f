package schema

import (
	"reflect"
	"slices"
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

// plainlyAccepts is true only for a value that the API server's validators would pass, CEL aside. Its OpenAPI validator
// builds a dozen objects for every value, though most nodes ask only for a type; so it is
// asked about the other nodes alone, and about the whole object only to word an error.
func (n *Node) plainlyAccepts(value any) bool {
	accepted := !n.own.XEmbeddedResource && n.acceptsAlone(value) && n.plainlyDistinct(value)
	eachChild(n, value, func(_ string, child *Node, value any) { accepted = accepted && child.plainlyAccepts(value) })
	return accepted
}

// plainlyDistinct is true unless the value is a set or a keyed list that may hold an item twice.
func (n *Node) plainlyDistinct(value any) bool {
	const mostCompared = 32
	items, _ := value.([]any)
	if len(items) == 0 || n.own.XListType == nil || *n.own.XListType == "atomic" {
		return true
	}
	var buffer [mostCompared]string
	seen := buffer[:0]
	for _, item := range items {
		if fields, isObject := item.(map[string]any); isObject && len(n.own.XListMapKeys) > 0 {
			item = fields[n.own.XListMapKeys[0]]
		} else if len(n.own.XListMapKeys) > 0 {
			return false
		}
		key, isText := item.(string)
		if len(items) > 1 && (!isText || len(seen) == mostCompared || slices.Contains(seen, key)) {
			return false
		}
		seen = append(seen, key)
	}
	return true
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
