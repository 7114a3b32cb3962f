package schema

import (
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apimachinery/pkg/runtime"
)

// Coerce does what decoding does in the API server: it drops unknown fields, whose paths it returns,
// and for a custom resource drops nulls and applies the schema's defaults.
func (t *Type) Coerce(object map[string]any) (unknown []string, err error) {
	if metadata().Root().settles(object["metadata"], false) && t.settles(object, false) {
		return nil, nil
	}
	if meta, ok := object["metadata"].(map[string]any); ok {
		if unknown, _, err = metadata().prune(meta, false); err != nil {
			return nil, err
		}
		for i, path := range unknown {
			unknown[i] = "metadata." + path
		}
	}
	more, v, err := t.prune(object, true)
	if err != nil {
		return nil, err
	}
	if !t.BuiltIn {
		defaulting.PruneNonNullableNullsWithoutDefaults(object, v.structural)
		defaulting.Default(object, v.structural)
	}
	return append(unknown, more...), nil
}

// Redefault does what follows a mutating webhook's patch. Unlike Coerce, it keeps nulls.
func (t *Type) Redefault(object map[string]any) error {
	if t.settles(object, true) {
		return nil
	}
	_, v, err := t.prune(object, true)
	if err == nil {
		defaulting.Default(object, v.structural)
	}
	return err
}

func (t *Type) prune(object map[string]any, isRoot bool) ([]string, *validatorSet, error) {
	v, err := t.validatorsFor(object)
	if err != nil {
		return nil, nil, err
	}
	options := structural.UnknownFieldPathOptions{TrackUnknownFieldPaths: true}
	return pruning.PruneWithOptions(object, v.structural, isRoot, options), v, nil
}

// settles gives an object, but for its metadata, the defaults of its absent fields, and reports whether that was all there was to do.
// The API server's code copies a schema for every value, so it is left for objects with an unknown field or a null,
// and for the input's own CRDs, whose faults it finds.
func (t *Type) settles(object map[string]any, keepNulls bool) bool {
	if !t.table.shipped {
		return false
	}
	root := t.Root()
	root.fillDefaults(object)
	for name, value := range object {
		if name != "apiVersion" && name != "kind" && name != "metadata" && !root.Field(name).settles(value, keepNulls) {
			return false
		}
	}
	return true
}

func (n *Node) settles(value any, keepNulls bool) bool {
	if n == nil || n.own.XEmbeddedResource {
		return false
	}
	switch v := value.(type) {
	case nil:
		return keepNulls && n.Default() == nil
	case map[string]any:
		n.fillDefaults(v)
		for name, field := range v {
			if !n.entry(name).settles(field, keepNulls) {
				return false
			}
		}
	case []any:
		for _, item := range v {
			if !n.Items().settles(item, keepNulls) {
				return false
			}
		}
	}
	return true
}

func (n *Node) fillDefaults(object map[string]any) {
	for _, name := range n.line.Defaulted {
		if _, present := object[name]; !present {
			object[name] = runtime.DeepCopyJSONValue(n.Field(name).Default())
		}
	}
}
