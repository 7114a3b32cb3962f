package schema

import (
	"context"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/listtype"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
	celconfig "k8s.io/apiserver/pkg/apis/cel"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
)

func wholeShape(n *Node) shape {
	s := shape{}
	for _, name := range n.Fields() {
		s[name] = wholeShape(n.Field(name))
	}
	for _, child := range []*Node{n.Items(), n.Values()} {
		if child != nil {
			s[element] = wholeShape(child)
		}
	}
	return s
}

// wholeValidator is the API server's own way: the whole schema, with every rule compiled.
func wholeValidator(t *testing.T, typ *Type) func(map[string]any) field.ErrorList {
	props := wholeShape(typ.Root()).props(typ.Root())
	schema, err := structural.NewStructural(&props)
	if err != nil {
		t.Fatal(err)
	}
	openAPI, _, err := validation.NewSchemaValidator(&props)
	if err != nil {
		t.Fatal(err)
	}
	rules := cel.NewValidator(schema, true, celconfig.PerCallLimit)
	return func(object map[string]any) field.ErrorList {
		pruning.Prune(object, schema, true)
		defaulting.PruneNonNullableNullsWithoutDefaults(object, schema)
		defaulting.Default(object, schema)
		errs := append(validation.ValidateCustomResource(nil, object, openAPI), listtype.ValidateListSetsAndMaps(nil, schema, object)...)
		if len(errs) == 0 {
			errs, _ = rules.Validate(context.Background(), nil, schema, object, nil, celconfig.RuntimeCELCostBudget)
		}
		return errs
	}
}

func testObjects(t *testing.T) (objects []map[string]any) {
	files, _ := filepath.Glob("../../testdata/*/*.yaml")
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, document := range manifest.NewSource(file, string(text), false, nil).Documents() {
			parsed, _ := document.Parse()
			for _, object := range parsed {
				delete(object.Value, "status")
				object.Value["metadata"] = map[string]any{"name": "a"}
				objects = append(objects, object.Value)
			}
		}
	}
	return objects
}

func TestAShapeValidatesAsTheWholeSchemaDoes(t *testing.T) {
	types := slices.Concat(OfRelease(release.JobSet.Default()), OfRelease(release.Kueue.Default()))
	whole, refused := map[*Type]func(map[string]any) field.ErrorList{}, 0
	for _, object := range testObjects(t) {
		apiVersion, _ := object["apiVersion"].(string)
		kind, _ := object["kind"].(string)
		typ := types.Find(apiVersion, kind)
		if typ == nil {
			continue
		}
		if whole[typ] == nil {
			whole[typ] = wholeValidator(t, typ)
		}
		reference := runtime.DeepCopyJSON(object)
		want := whole[typ](reference)

		typ.validators.Store(nil)
		_, coerceErr := typ.Coerce(object)
		got, err := typ.Validate(object, nil)
		if coerceErr != nil || err != nil || !reflect.DeepEqual(object, reference) || (len(got) == 0) != (len(want) == 0) {
			t.Fatalf("%v, %v: got %v for %v, want %v for %v", coerceErr, err, got, object, want, reference)
		}
		for _, e := range want {
			refused++
			if !slices.ContainsFunc(got, func(g *field.Error) bool { return strings.Contains(e.Detail, g.Detail) }) {
				t.Errorf("%v is not among %v", e, got)
			}
		}
	}
	if refused < 20 {
		t.Errorf("only %d errors were compared", refused)
	}
}
