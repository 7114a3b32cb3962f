package flat

import (
	"reflect"
	"testing"
)

func TestAValueExpandsToItsEqual(t *testing.T) {
	for _, value := range []any{nil, "", []any{}, map[string]any{}, map[string]any{
		"": "empty key", "名前": "値", "scalars": []any{nil, true, int64(-1), 0.5, "1"}, "nested": []any{[]any{map[string]any{"a": nil}}, map[string]any{}},
	}} {
		if got := Of(value).Expand(); !reflect.DeepEqual(got, value) {
			t.Errorf("got %#v, want %#v", got, value)
		}
	}
}

func TestExpandedValuesShareNothing(t *testing.T) {
	stored := Of([]any{map[string]any{"a": "b"}})
	clear(stored.Expand().([]any)[0].(map[string]any))
	if got := stored.Expand(); !reflect.DeepEqual(got, []any{map[string]any{"a": "b"}}) {
		t.Errorf("got %#v", got)
	}
}
