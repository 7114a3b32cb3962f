package view

import (
	"reflect"
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/randfill"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/fieldpath"
)

func TestFillAndOverlayAgreeWithJSON(t *testing.T) {
	filler := randfill.NewWithSeed(1).NumElements(0, 2).Funcs(
		func(q *resource.Quantity, c randfill.Continue) { q.SetMilli(c.Int63n(1e6)) },
		func(n *intstr.IntOrString, c randfill.Continue) { *n = intstr.FromInt32(c.Int31()) },
		func(*metav1.FieldsV1, randfill.Continue) {},
	)
	for range 50 {
		var random, decoded, filled corev1.Pod
		var value map[string]any
		filler.Fill(&random)
		text, err := json.Marshal(random)
		if err != nil || json.Unmarshal(text, &decoded) != nil || json.Unmarshal(text, &value) != nil {
			t.Fatalf("no round trip: %v", err)
		}
		if typeErrors := Fill(&filled, value); len(typeErrors) > 0 || !equality.Semantic.DeepEqual(filled, decoded) {
			t.Fatalf("typeErrors %v in %s", typeErrors, text)
		}
		written := map[string]any{}
		if Overlay(written, &random, true); !reflect.DeepEqual(written, value) {
			t.Fatalf("differences from JSON: %v", fieldpath.Path("").Diff(value, written))
		}
	}
}

func TestFillReadsPastTypeErrors(t *testing.T) {
	var value map[string]any
	const text = `{"priority": "high", "containers": [{"name": "main", "args": ["a", 1], "resources": {"limits": {"memory": "4GB"}}}]}`
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatal(err)
	}
	var spec corev1.PodSpec
	var paths []fieldpath.Path
	for _, typeError := range Fill(&spec, value) {
		paths = append(paths, typeError.Path)
	}
	want := []fieldpath.Path{"containers[0].args[1]", "containers[0].resources.limits[memory]", "priority"}
	if !slices.Equal(paths, want) || spec.Priority != nil || spec.Containers[0].Name != "main" {
		t.Errorf("got %v in %+v", paths, spec)
	}
}
