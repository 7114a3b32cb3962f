package schema

import (
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
)

// A shape is the part of a schema that objects have used. The API server's code costs in step with the
// schema that it is given, and a JobSet uses a few dozen of some 1,500 fields. A field that an object
// lacks changes no answer unless it has a default, so validating by the shape is exact.
type shape map[string]shape

// element is a shape's key for list items and free map values.
const element = ""

// covers reports whether the shape has every known field of value.
func (s shape) covers(n *Node, value any) bool {
	covered := true
	eachChild(n, value, func(key string, child *Node, value any) {
		below, ok := s[key]
		covered = covered && ok && below.covers(child, value)
	})
	return covered
}

// add grows the shape by the fields of value, and by those that defaulting would give it.
func (s shape) add(n *Node, value any) {
	add := func(key string, child *Node, value any) {
		if s[key] == nil {
			s[key] = shape{}
		}
		s[key].add(child, value)
		if value == nil && child.Default() != nil {
			s[key].add(child, child.Default())
		}
	}
	eachChild(n, value, add)
	if _, isMap := value.(map[string]any); isMap {
		for _, name := range n.line.Defaulted {
			add(name, n.Field(name), n.Field(name).Default())
		}
	}
}

func eachChild(n *Node, value any, visit func(key string, child *Node, value any)) {
	switch v := value.(type) {
	case map[string]any:
		values := n.Values()
		for name, field := range v {
			if child := n.Field(name); child != nil {
				visit(name, child, field)
			} else if values != nil {
				visit(element, values, field)
			}
		}
	case []any:
		if items := n.Items(); items != nil {
			for _, item := range v {
				visit(element, items, item)
			}
		}
	}
}

func (s shape) clone() shape {
	copied := make(shape, len(s))
	for key, below := range s {
		copied[key] = below.clone()
	}
	return copied
}

// props returns n's schema, cut down to the shape.
func (s shape) props(n *Node) apiextensions.JSONSchemaProps {
	props := *n.own
	for name, below := range s {
		if child := n.Field(name); child != nil {
			if props.Properties == nil {
				props.Properties = map[string]apiextensions.JSONSchemaProps{}
			}
			props.Properties[name] = below.props(child)
		}
	}
	if items := n.Items(); items != nil {
		props.Items = &apiextensions.JSONSchemaPropsOrArray{Schema: new(s[element].props(items))}
	}
	if values := n.Values(); values != nil {
		props.AdditionalProperties = &apiextensions.JSONSchemaPropsOrBool{Allows: true, Schema: new(s[element].props(values))}
	}
	return props
}
