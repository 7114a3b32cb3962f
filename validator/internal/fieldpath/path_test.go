package fieldpath

import (
	"reflect"
	"slices"
	"testing"
)

func TestStepsSurviveAnyKey(t *testing.T) {
	for _, key := range []string{"plain", "nvidia.com/gpu", "", "a]b", "[x", "名前"} {
		path := Path("spec").Index(0).Child(key, "end")
		if got := path.Steps(); !slices.Equal(got, []string{"spec", "0", key, "end"}) {
			t.Errorf("%s has the steps %q", path, got)
		}
		if got := path.Parent().Last(); got != key {
			t.Errorf("%s: the step before the last is %q", path, got)
		}
	}
}

func TestBelowComparesSteps(t *testing.T) {
	if rest, ok := Path("a[b].c[1].d").Below("a.b.c[*]"); !ok || rest != "d" {
		t.Errorf("got %q, %t", rest, ok)
	}
	if Path("a.bc").Within("a.b") || Path("a").Within("a.b") {
		t.Error("a path is within one that is not its ancestor")
	}
}

func TestResolveFindsDottedKeys(t *testing.T) {
	value := map[string]any{"items": []any{map[string]any{"limits": map[string]any{"nvidia.com/gpu": 1}}}}
	for printed, want := range map[string]Path{
		"items[0].limits.nvidia.com/gpu":  "items[0].limits[nvidia.com/gpu]",
		"items[0].limits[nvidia.com/gpu]": "items[0].limits[nvidia.com/gpu]",
		"items[0].absent.deeper":          "items[0].absent.deeper",
		"<nil>":                           "",
	} {
		if got := Resolve(printed, value); got != want {
			t.Errorf("%s: got %s", printed, got)
		}
	}
}

func TestSetMakesMapsAndSparesOtherValues(t *testing.T) {
	value := map[string]any{"text": "a"}
	made, replaced := Path("a.b").Set(value, 1), Path("text.b").Set(value, 1)
	if want := (map[string]any{"text": "a", "a": map[string]any{"b": 1}}); !made || replaced || !reflect.DeepEqual(value, want) {
		t.Errorf("got %v, %t, %t", value, made, replaced)
	}
}

func TestDiffNamesTheDeepestPlaces(t *testing.T) {
	old := map[string]any{"same": 1, "list": []any{"a", "b"}, "none": []any{}}
	updated := map[string]any{"same": 1, "list": []any{"a", "c"}, "added": map[string]any{"k": "v"}, "empty": map[string]any{}}
	want := []Difference{{"added.k", nil, "v"}, {"empty", nil, map[string]any{}}, {"list[1]", "b", "c"}}
	if got := Path("").Diff(old, updated); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestSetCoversBelowAndTouchesAbove(t *testing.T) {
	var set Set
	set.Add("a.b[0]")
	for path, want := range map[Path][2]bool{"a[b][0].c": {true, true}, "a.b": {false, true}, "": {false, true}, "a.b[1]": {false, false}} {
		if got := [2]bool{set.Covers(path), set.Touches(path)}; got != want {
			t.Errorf("%q: covers and touches are %v", path, got)
		}
	}
}
