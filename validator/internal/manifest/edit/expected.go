package edit

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/parse"
)

// These work out what a text should say after a change. None alters its argument.

// Untyped turns any Go value into the form that parsing gives.
func Untyped(value any) (any, bool) {
	text, err := json.Marshal(value)
	if err != nil {
		return nil, false
	}
	result, err := parse.DecodeJSON(string(text))
	return result.Value, err == nil
}

// withValue makes the mappings on the way, or a list where the step is 0.
func withValue(in any, steps []string, value any) (_ any, ok bool) {
	if len(steps) == 0 {
		return value, true
	}
	if in == nil && steps[0] == "0" {
		in = []any{}
	} else if in == nil {
		in = map[string]any{}
	}
	switch v := in.(type) {
	case map[string]any:
		v = maps.Clone(v)
		v[steps[0]], ok = withValue(v[steps[0]], steps[1:], value)
		return v, ok
	case []any:
		i, err := strconv.Atoi(steps[0])
		if err != nil || i < 0 || i > len(v) {
			return nil, false
		}
		if v = slices.Clone(v); i == len(v) {
			v = append(v, nil)
		}
		v[i], ok = withValue(v[i], steps[1:], value)
		return v, ok
	}
	return nil, false
}

func without(in any, steps []string) any {
	parent, last := steps[:len(steps)-1], steps[len(steps)-1]
	switch v := parse.ValueAt(in, parent).(type) {
	case map[string]any:
		v = maps.Clone(v)
		delete(v, last)
		in, _ = withValue(in, parent, v)
	case []any:
		if i, err := strconv.Atoi(last); err == nil && i >= 0 && i < len(v) {
			in, _ = withValue(in, parent, slices.Delete(slices.Clone(v), i, i+1))
		}
	}
	return in
}

// isOptionalWhenEmpty reports whether a field means the same when it is empty as when it is absent.
func isOptionalWhenEmpty(key string) bool {
	switch key {
	case "annotations", "labels", "metadata", "nodeSelector", "limits", "requests":
		return true
	}
	return false
}

// withoutEmptyFields leaves out the dispensable fields that are empty.
func withoutEmptyFields(value any) any {
	switch v := value.(type) {
	case map[string]any:
		tidy := make(map[string]any, len(v))
		for key, item := range v {
			item = withoutEmptyFields(item)
			if fields, isMap := item.(map[string]any); !isMap || len(fields) > 0 || !isOptionalWhenEmpty(key) {
				tidy[key] = item
			}
		}
		return tidy
	case []any:
		tidy := make([]any, len(v))
		for i, item := range v {
			tidy[i] = withoutEmptyFields(item)
		}
		return tidy
	}
	return value
}
