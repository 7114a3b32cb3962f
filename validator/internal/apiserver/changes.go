package apiserver

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/fieldpath"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/view"
)

// Change is one value that an update may not change. A nil side is absent.
type Change = fieldpath.Difference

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
		for _, change := range block.Diff(was, is) {
			if !SameQuantity(change) && !slices.ContainsFunc(mutable, change.Path.Within) {
				items = append(items, refusal(change))
			}
		}
		if len(items) == count {
			items = append(items, refusal(Change{Path: block, Old: was, New: is}))
		}
	}
	return items
}

func refusal(change Change) *field.Error {
	return &field.Error{Type: field.ErrorTypeInvalid, Field: string(change.Path), BadValue: change, Detail: "field is immutable"}
}

func refusesChange(err *field.Error) bool {
	return err.Detail == "field is immutable" && !strings.HasPrefix(err.Field, "metadata") ||
		strings.HasPrefix(err.Detail, "updates to statefulset spec") ||
		strings.HasPrefix(err.Detail, "pod updates may not change fields") ||
		strings.HasPrefix(err.Detail, "pod updates may not add or remove containers")
}

// SameQuantity reports whether a change only spells a quantity in another way, as 1073741824 does 1Gi.
func SameQuantity(d Change) bool {
	if view.Outsized(d.Old) || view.Outsized(d.New) {
		return false
	}
	before, oldErr := resource.ParseQuantity(fmt.Sprint(d.Old))
	after, newErr := resource.ParseQuantity(fmt.Sprint(d.New))
	return oldErr == nil && newErr == nil && before.Equal(after) && before.Format != after.Format
}
