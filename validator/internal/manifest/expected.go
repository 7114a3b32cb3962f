package manifest

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
)

// These work out what a text should say after a change. None alters its argument.

// untyped turns any Go value into the form that parsing gives.
func untyped(value any) (any, bool) {
	text, err := json.Marshal(value)
	if err != nil {
		return nil, false
	}
	result, err := decodeJSON(string(text))
	return result.value, err == nil
}

func valueAt(value any, steps []string) any {
	for _, step := range steps {
		switch v := value.(type) {
		case map[string]any:
			value = v[step]
		case []any:
			i, err := strconv.Atoi(step)
			if err != nil || i < 0 || i >= len(v) {
				return nil
			}
			value = v[i]
		default:
			return nil
		}
	}
	return value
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
	switch v := valueAt(in, parent).(type) {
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

// isDispensable reports whether a field means the same when it is empty as when it is absent.
func isDispensable(key string) bool {
	switch key {
	case "annotations", "labels", "metadata", "nodeSelector", "limits", "requests":
		return true
	}
	return false
}

// tidied leaves out the dispensable fields that are empty.
func tidied(value any) any {
	switch v := value.(type) {
	case map[string]any:
		tidy := make(map[string]any, len(v))
		for key, item := range v {
			item = tidied(item)
			if fields, isMap := item.(map[string]any); !isMap || len(fields) > 0 || !isDispensable(key) {
				tidy[key] = item
			}
		}
		return tidy
	case []any:
		tidy := make([]any, len(v))
		for i, item := range v {
			tidy[i] = tidied(item)
		}
		return tidy
	}
	return value
}
