package fieldpath

import (
	"maps"
	"reflect"
	"slices"
)

// Difference is one place where two values differ. A nil side has no value there.
type Difference struct {
	Path     Path
	Old, New any
}

// Diff returns the deepest places under p at which two untyped values differ, in order.
// A list that changed its length is one difference. An empty list equals none at all.
func (p Path) Diff(old, updated any) []Difference {
	oldFields, oldIsMap := old.(map[string]any)
	newFields, newIsMap := updated.(map[string]any)
	oldItems, oldIsList := old.([]any)
	newItems, newIsList := updated.([]any)
	var differences []Difference
	switch {
	case (oldIsMap || old == nil) && (newIsMap || updated == nil):
		names := slices.Concat(slices.Collect(maps.Keys(oldFields)), slices.Collect(maps.Keys(newFields)))
		slices.Sort(names)
		for _, name := range slices.Compact(names) {
			differences = append(differences, p.Child(name).Diff(oldFields[name], newFields[name])...)
		}
		if len(differences) == 0 && oldIsMap != newIsMap {
			differences = []Difference{{p, old, updated}}
		}
	case (oldIsList || old == nil) && (newIsList || updated == nil) && len(oldItems) == len(newItems):
		for i := range newItems {
			differences = append(differences, p.Index(i).Diff(oldItems[i], newItems[i])...)
		}
	case !reflect.DeepEqual(old, updated):
		differences = []Difference{{p, old, updated}}
	}
	return differences
}
