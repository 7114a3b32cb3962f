package apiserver

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/fieldpath"
)

// Change is one value that an update may not change. A nil side is absent.
type Change struct{ Old, New any }

// itemize replaces each error that refuses a whole block with one for every value in it that differs.
func itemize(errs field.ErrorList, updated, old any, mutable []fieldpath.Path) field.ErrorList {
	if !slices.ContainsFunc(errs, refusesChange) {
		return errs
	}
	after, afterErr := runtime.DefaultUnstructuredConverter.ToUnstructured(updated)
	before, beforeErr := runtime.DefaultUnstructuredConverter.ToUnstructured(old)
	if afterErr != nil || beforeErr != nil {
		return errs
	}
	var items field.ErrorList
	for _, err := range errs {
		if !refusesChange(err) {
			items = append(items, err)
			continue
		}
		block := fieldpath.Path(err.Field)
		was, _ := block.Get(before)
		is, _ := block.Get(after)
		count := len(items)
		refuse := func(path fieldpath.Path, change Change) {
			items = append(items, &field.Error{Type: field.ErrorTypeInvalid, Field: string(path), BadValue: change, Detail: "field is immutable"})
		}
		compare(block, was, is, func(path fieldpath.Path, change Change) {
			if !slices.ContainsFunc(mutable, path.Within) {
				refuse(path, change)
			}
		})
		if len(items) == count {
			refuse(block, Change{was, is})
		}
	}
	return items
}

func refusesChange(err *field.Error) bool {
	return err.Detail == "field is immutable" && !strings.HasPrefix(err.Field, "metadata") ||
		strings.HasPrefix(err.Detail, "pod updates may not change fields") ||
		strings.HasPrefix(err.Detail, "pod updates may not add or remove containers")
}

// compare reports the smallest parts in which two untyped values differ.
func compare(path fieldpath.Path, was, is any, differs func(fieldpath.Path, Change)) {
	wasMap, _ := was.(map[string]any)
	isMap, _ := is.(map[string]any)
	wasList, _ := was.([]any)
	isList, _ := is.([]any)
	switch {
	case len(wasMap)+len(isMap) > 0:
		keys := slices.AppendSeq(slices.Collect(maps.Keys(wasMap)), maps.Keys(isMap))
		slices.Sort(keys)
		for _, key := range slices.Compact(keys) {
			compare(path.Child(key), wasMap[key], isMap[key], differs)
		}
	case len(isList) > 0 && len(wasList) == len(isList):
		for i := range isList {
			compare(path.Index(i), wasList[i], isList[i], differs)
		}
	case !reflect.DeepEqual(was, is) && (!path.EndsWith("resources.*.*") || !sameQuantity(was, is)):
		differs(path, Change{was, is})
	}
}

func sameQuantity(a, b any) bool {
	textA, _ := a.(string)
	textB, _ := b.(string)
	quantityA, errA := resource.ParseQuantity(textA)
	quantityB, errB := resource.ParseQuantity(textB)
	return errA == nil && errB == nil && quantityA.Equal(quantityB)
}
