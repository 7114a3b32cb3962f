// Package schema holds the schemas of the kinds that can be checked, and validates objects
// against them with the API server's own pruning, defaulting, OpenAPI and CEL code.
package schema

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
)

// A table is a set of CRDs as lines of JSON. The first line lists the types; each other line is one
// schema node, which names its children by line. So equal nodes are stored once, and a check
// parses only the nodes that its input reaches.
type table struct {
	nodes func() []func() *Node
	// shipped is false for a CRD of the input.
	shipped bool
}

func (t *table) node(line int) *Node {
	if line == 0 {
		return nil
	}
	return t.nodes()[line]()
}

type nodeLine struct {
	Own        json.RawMessage `json:"own"`
	Properties map[string]int  `json:"properties,omitempty"`
	// Defaulted lists the properties that have a default.
	Defaulted []string `json:"defaulted,omitempty"`
	Items     int      `json:"items,omitempty"`
	Values    int      `json:"values,omitempty"`
}

// Encode writes CRDs as a table, without their descriptions.
func Encode(crds []apiextensionsv1.CustomResourceDefinition) (string, error) {
	e := encoder{lines: []string{""}, seen: map[string]int{}}
	var types []*Type
	for _, crd := range crds {
		for _, version := range crd.Spec.Versions {
			if !version.Served {
				continue
			}
			t := &Type{
				Group: crd.Spec.Group, Version: version.Name, Kind: crd.Spec.Names.Kind, Storage: version.Storage,
				Namespaced: crd.Spec.Scope == apiextensionsv1.NamespaceScoped,
				HasStatus:  version.Subresources != nil && version.Subresources.Status != nil,
			}
			if version.Schema != nil && version.Schema.OpenAPIV3Schema != nil {
				t.Line = e.add(*version.Schema.OpenAPIV3Schema)
			}
			types = append(types, t)
		}
	}
	e.lines[0] = e.marshal(types)
	return strings.Join(e.lines, "\n") + "\n", e.err
}

type encoder struct {
	lines []string
	seen  map[string]int
	err   error
}

func (e *encoder) add(props apiextensionsv1.JSONSchemaProps) int {
	line := nodeLine{Properties: map[string]int{}}
	for _, name := range slices.Sorted(maps.Keys(props.Properties)) {
		line.Properties[name] = e.add(props.Properties[name])
		if props.Properties[name].Default != nil {
			line.Defaulted = append(line.Defaulted, name)
		}
	}
	if props.Items != nil && props.Items.Schema != nil {
		line.Items = e.add(*props.Items.Schema)
	}
	if values := props.AdditionalProperties; values != nil && values.Schema != nil {
		line.Values, props.AdditionalProperties = e.add(*values.Schema), nil
	}
	props.Description, props.Properties, props.Items = "", nil, nil
	line.Own = json.RawMessage(e.marshal(props))
	text := e.marshal(line)
	if _, ok := e.seen[text]; !ok {
		e.seen[text] = len(e.lines)
		e.lines = append(e.lines, text)
	}
	return e.seen[text]
}

func (e *encoder) marshal(value any) string {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		e.err = err
	}
	return strings.TrimSpace(text.String())
}

// decode reads what Encode wrote, so a failure is a fault of the program. It takes the types from the text's start,
// and asks for the whole text only once a schema is used.
func (t *table) decode(start io.Reader, whole func() string) (types Catalog) {
	t.nodes = sync.OnceValue(func() (nodes []func() *Node) {
		for line := range strings.Lines(whole()) {
			nodes = append(nodes, sync.OnceValue(func() *Node { return t.parse(line) }))
		}
		return nodes
	})
	must(json.NewDecoder(start).Decode(&types))
	for _, typ := range types {
		typ.table = t
	}
	return types
}

func (t *table) parse(text string) *Node {
	node := &Node{table: t}
	must(json.Unmarshal([]byte(text), &node.line))
	var own apiextensionsv1.JSONSchemaProps
	must(json.Unmarshal(node.line.Own, &own))
	node.own = &apiextensions.JSONSchemaProps{}
	must(apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(&own, node.own, nil))
	node.prepareShortcut()
	return node
}

func must(err error) {
	if err != nil {
		panic(fmt.Errorf("schema table: %w", err))
	}
}
