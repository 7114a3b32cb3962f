package schema

import (
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/fieldpath"
)

// Node is the schema of one value. A nil Node stands for a value that the schema does not know,
// and its methods return nothing.
type Node struct {
	table *table
	line  nodeLine
	// own is the schema without its children.
	own *apiextensions.JSONSchemaProps

	// plain is set where the schema asks only for a type and for required fields.
	plain bool
	// ownCheck is the API server's validator for this node without its children.
	ownCheck   func() (validation.SchemaValidator, error)
	accepted   sync.Map
	remembered atomic.Int64

	mutex    sync.Mutex
	compiled map[ruleSet]*cel.Validator
}

// Type is "object", "array", "string", "integer", "number" or "boolean", or "" where several are allowed.
func (n *Node) Type() string {
	if n == nil {
		return ""
	}
	return n.own.Type
}

// Fields returns the names of an object's fields, sorted.
func (n *Node) Fields() []string {
	if n == nil {
		return nil
	}
	return slices.Sorted(maps.Keys(n.line.Properties))
}

// Required returns the fields that an object must have.
func (n *Node) Required() []string {
	if n == nil {
		return nil
	}
	return n.own.Required
}

// Enum returns the allowed values, if the schema lists them.
func (n *Node) Enum() []string {
	if n == nil {
		return nil
	}
	var values []string
	for _, value := range n.own.Enum {
		values = append(values, fmt.Sprint(value))
	}
	return values
}

// Pattern returns the regular expression that a string must match, if any.
func (n *Node) Pattern() string {
	if n == nil {
		return ""
	}
	return n.own.Pattern
}

// Default returns the schema's default, or nil.
func (n *Node) Default() any {
	if n == nil || n.own.Default == nil {
		return nil
	}
	return *n.own.Default
}

// Field returns the schema of a named field.
func (n *Node) Field(name string) *Node {
	if n == nil {
		return nil
	}
	return n.table.node(n.line.Properties[name])
}

// Items returns the schema of a list's items.
func (n *Node) Items() *Node {
	if n == nil {
		return nil
	}
	return n.table.node(n.line.Items)
}

// Values returns the schema of the values of a map with free keys.
func (n *Node) Values() *Node {
	if n == nil {
		return nil
	}
	return n.table.node(n.line.Values)
}

// entry returns the schema of a field, or else of a free key's value.
func (n *Node) entry(name string) *Node {
	if line, named := n.line.Properties[name]; named {
		return n.table.node(line)
	}
	return n.Values()
}

// Step returns the schema under a field name, a map key or a list index.
func (n *Node) Step(name string) *Node {
	if items := n.Items(); items != nil {
		return items
	}
	if values := n.Values(); values != nil {
		return values
	}
	return n.Field(name)
}

// At returns the schema at a path under n.
func (n *Node) At(path fieldpath.Path) *Node {
	for _, step := range path.Steps() {
		n = n.Step(step)
	}
	return n
}

// TypeOf returns the Type that an untyped value has.
func TypeOf(value any) string {
	switch value.(type) {
	case map[string]any:
		return "object"
	case []any:
		return "array"
	case string:
		return "string"
	case bool:
		return "boolean"
	case int64:
		return "integer"
	}
	return "number"
}
