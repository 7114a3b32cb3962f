package apiserver

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/fieldpath"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// mostErrors bounds the work on one object. Any one of them settles its verdict.
const mostErrors = 200

// misnamed pairs the paths that Kubernetes prints with those that manifests have.
var misnamed = strings.NewReplacer(
	"spec.template.labels", "spec.template.metadata.labels",
	"spec.template.annotations", "spec.template.metadata.annotations",
	"spec.resources[storage]", "spec.resources.requests.storage",
	".{topologyKey, whenUnsatisfiable}", ".topologyKey",
)

// locate returns the errors in a fixed order, each with the path of the very value that it is about.
// Kubernetes often names only the map or list that holds it, or leaves out an index.
func locate(errs field.ErrorList, object map[string]any) []rule.Problem {
	slices.SortStableFunc(errs, func(a, b *field.Error) int {
		return cmp.Or(cmp.Compare(lateness(a), lateness(b)), cmp.Compare(a.Field, b.Field),
			cmp.Compare(Scalar(a.BadValue), Scalar(b.BadValue)), cmp.Compare(a.Detail, b.Detail))
	})
	errs = slices.CompactFunc(errs, func(a, b *field.Error) bool {
		return a.Field == b.Field && a.Type == b.Type && a.Detail == b.Detail && Scalar(a.BadValue) == Scalar(b.BadValue)
	})
	var located []rule.Problem
	for _, err := range errs {
		for _, path := range places(err, object) {
			if len(located) == mostErrors {
				return located
			}
			located = append(located, rule.Problem{Error: err, Path: path})
		}
	}
	return located
}

// lateness puts refused changes last, as a value that is wrong in itself is the likelier mistake.
func lateness(err *field.Error) int {
	if _, changed := err.BadValue.(Change); changed {
		return 1
	}
	return 0
}

func places(err *field.Error, object map[string]any) []rule.Path {
	path := fieldpath.Resolve(misnamed.Replace(err.Field), object)
	if _, after, compared := strings.Cut(err.Detail, "equal to "); compared && path.EndsWith("resources.requests") {
		name, _, _ := strings.Cut(after, " limit of")
		return []rule.Path{path.Key(name)}
	}
	if path.EndsWith("resources.containers[*].*.limits") {
		resource, container := path.Parent(), path.Parent().Parent()
		spec := container.Parent().Parent().Parent()
		return []rule.Path{spec.Child("containers").Key(container.Last()).Child("resources", "limits").Key(resource.Last())}
	}
	bad := Scalar(err.BadValue)
	if strings.HasPrefix(err.Detail, "Bidirectional mount propagation") {
		bad = string(corev1.MountPropagationBidirectional)
	}
	if bad == "" {
		return []rule.Path{path}
	}
	holder := path
	value, found := holder.Get(object)
	for !found {
		holder = holder.Parent()
		value, found = holder.Get(object)
	}
	if Scalar(value) == bad {
		return []rule.Path{holder}
	}
	// A field that is absent is named rightly, unless the path has lost a step, and then its name is still found below.
	var matches []rule.Path
	holder.Walk(value, func(at rule.Path, v any) bool {
		named := holder == path || at.Last() == path.Last() || strings.HasPrefix(at.Parent().Last(), path.Last())
		if at != holder && named && (Scalar(v) == bad || at.Last() == bad && HoldsLabels(at.Parent())) {
			matches = append(matches, at)
		}
		return true
	})
	if len(matches) == 1 || len(matches) > 1 && (HoldsLabels(path) || holder != path) {
		return matches
	}
	return []rule.Path{path}
}

// HoldsLabels reports whether path is a map whose keys the user chooses.
func HoldsLabels(path rule.Path) bool {
	return slices.Contains([]string{"labels", "annotations", "nodeSelector", "matchLabels", "selector"}, path.Last())
}

// Scalar returns a string or a whole number of any type as text, and "" for anything else.
func Scalar(value any) string {
	switch v := reflect.Indirect(reflect.ValueOf(value)); {
	case v.Kind() == reflect.String:
		return v.String()
	case v.CanInt():
		return fmt.Sprint(v.Int())
	}
	return ""
}

// ItemIndex returns the number that ends a list item's path.
func ItemIndex(path rule.Path) (int, bool) {
	i, err := strconv.Atoi(path.Last())
	return i, err == nil
}

// ResourceSides returns the request and the limit of the resource whose request or limit is at path.
func ResourceSides(path rule.Path) (request, limit rule.Path) {
	resources, name := path.Parent().Parent(), path.Last()
	return resources.Child("requests").Key(name), resources.Child("limits").Key(name)
}
