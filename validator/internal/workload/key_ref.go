package workload

import (
	"iter"

	downward "k8s.io/kubernetes/pkg/fieldpath"
)

// KeyRef is a variable that takes its value from one of the Pod's own labels or annotations.
type KeyRef struct {
	// Field is metadata.labels or metadata.annotations.
	Variable, Field, Key string
	// Path is the variable's fieldPath, and KeyPath where the Pod template would have the key.
	Path, KeyPath Path
}

// KeyRefs yields the variables that read a label or an annotation.
func (s *PodSet) KeyRefs() iter.Seq[KeyRef] {
	return func(yield func(KeyRef) bool) {
		for path, c := range s.Containers() {
			for i, env := range c.Env {
				if env.ValueFrom == nil || env.ValueFrom.FieldRef == nil {
					continue
				}
				field, key, ok := downward.SplitMaybeSubscriptedPath(env.ValueFrom.FieldRef.FieldPath)
				at := path.Child("env").Index(i).Child("valueFrom", "fieldRef", "fieldPath")
				if ok && !yield(KeyRef{env.Name, field, key, at, s.TemplatePath.Join(Path(field)).Key(key)}) {
					return
				}
			}
		}
	}
}
