package manifest

import (
	"maps"
	"reflect"
	"testing"
)

const withSpec = "kind: A\nspec: {a: [b, 1]}\n"

func TestAFoldedObjectComesBackWhole(t *testing.T) {
	o := only(t, withSpec, nil)
	written := maps.Clone(o.Value)
	for range 2 {
		if o.Fold(); !reflect.DeepEqual(o.Value, map[string]any{"kind": "A"}) || !reflect.DeepEqual(o.Whole(), written) {
			t.Fatalf("folded, it is %v, and whole %v", o.Value, o.Whole())
		}
		if o.Unfold(); !reflect.DeepEqual(o.Value, written) {
			t.Fatalf("unfolded, it is %v", o.Value)
		}
	}
}

func TestAnObjectThatIsReadAgainIsNotFolded(t *testing.T) {
	kept := NewSource("kept", withSpec, false, nil)
	kept.Keep(nil)
	for _, source := range []*Source{kept, NewSource("old", withSpec, true, nil), NewSource("template", withSpec+"b: ${B}\n", false, nil)} {
		objects, _ := source.Documents()[0].Parse()
		if objects[0].Fold(); objects[0].Value["spec"] == nil {
			t.Errorf("%s lost its spec", source.Name)
		}
	}
}
