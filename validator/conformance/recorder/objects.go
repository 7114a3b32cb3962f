package recorder

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/jobsetcheck/jobsetcheck/validator/conformance/plane"
)

func kind(o object) string { return plane.Text(o, "kind") }

func name(o object) string { return plane.Text(o, "metadata", "name") }

func namespace(o object) string { return plane.Text(o, "metadata", "namespace") }

func group(o object) string {
	g, _, _ := strings.Cut(plane.Text(o, "apiVersion"), "/")
	return g
}

func ofKind(objects []object, kinds ...string) []object {
	return slices.DeleteFunc(slices.Clone(objects), func(o object) bool { return !slices.Contains(kinds, kind(o)) })
}

// fresh returns a copy that can be created: without what a server adds, and with a namespace, which a cluster-wide kind ignores.
func fresh(o object, fallbackNamespace string) object {
	copied := runtime.DeepCopyJSON(o)
	metadata := ensure(copied, "metadata")
	for _, key := range []string{"resourceVersion", "uid", "creationTimestamp", "deletionTimestamp", "managedFields"} {
		delete(metadata, key)
	}
	if namespace(copied) == "" {
		metadata["namespace"] = fallbackNamespace
	}
	return copied
}

// ensure returns the object at a path of keys, which it adds if need be.
func ensure(o object, keys ...string) object {
	for _, key := range keys {
		if plane.Child(o, key) == nil {
			o[key] = object{}
		}
		o = plane.Child(o, key)
	}
	return o
}

// number returns the integer at a path of keys, or else its default.
func number(o object, fallback int64, keys ...string) int64 {
	if n, ok := plane.Field(o, keys...).(int64); ok {
		return n
	}
	return fallback
}

// walk visits every object inside a value, itself included.
func walk(value any, visit func(object)) {
	switch value := value.(type) {
	case object:
		visit(value)
		for _, child := range value {
			walk(child, visit)
		}
	case []any:
		for _, child := range value {
			walk(child, visit)
		}
	}
}
