package fieldpath

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

func step(value any, name string) (any, bool) {
	switch v := value.(type) {
	case map[string]any:
		child, ok := v[name]
		return child, ok
	case []any:
		if i, err := strconv.Atoi(name); err == nil && i >= 0 && i < len(v) {
			return v[i], true
		}
	}
	return nil, false
}

// Get returns the value at p.
func (p Path) Get(value any) (any, bool) {
	for p != "" {
		name, rest := p.cut()
		child, ok := step(value, name)
		if !ok {
			return nil, false
		}
		value, p = child, rest
	}
	return value, true
}

// Text returns the string at p, or "".
func (p Path) Text(value any) string {
	found, _ := p.Get(value)
	text, _ := found.(string)
	return text
}

// Set puts a value at p, making the maps on the way. It does nothing, and returns false,
// where something other than a map or an existing list item is in the way.
func (p Path) Set(object map[string]any, value any) bool {
	parentPath, last := p.Split()
	parent, _ := parentPath.Get(object)
	if parent == nil {
		parent = map[string]any{}
		if !parentPath.Set(object, parent) {
			return false
		}
	}
	switch container := parent.(type) {
	case map[string]any:
		container[last] = value
		return true
	case []any:
		if i, err := strconv.Atoi(last); err == nil && i >= 0 && i < len(container) {
			container[i] = value
			return true
		}
	}
	return false
}

// Delete removes the map entry at p.
func (p Path) Delete(object map[string]any) {
	parentPath, last := p.Split()
	parent, _ := parentPath.Get(object)
	if fields, ok := parent.(map[string]any); ok {
		delete(fields, last)
	}
}

// Resolve reads a path that a library printed. Some join keys with dots even where a key holds
// dots (limits.nvidia.com/gpu), so the object decides where each key ends.
func Resolve(printed string, value any) Path {
	if printed == "<nil>" {
		return ""
	}
	var resolved Path
	for rest := Path(strings.TrimPrefix(printed, ".")); rest != ""; {
		name, after := rest.cut()
		if rest[0] == '[' {
			resolved = resolved.Key(name)
		} else {
			if key, ok := longestKey(value, string(rest)); ok {
				name, after = key, Path(strings.TrimPrefix(string(rest[len(key):]), "."))
			}
			resolved = resolved.Child(name)
		}
		value, _ = step(value, name)
		rest = after
	}
	return resolved
}

// longestKey finds the longest key of a map with which text starts, up to the end of a step.
func longestKey(value any, text string) (string, bool) {
	fields, _ := value.(map[string]any)
	for end := len(text); end > 0; end = strings.LastIndexAny(text[:end], ".[") {
		if _, ok := fields[text[:end]]; ok {
			return text[:end], true
		}
	}
	return "", false
}

// Walk visits value and everything under it, parents first and keys in order.
// It does not descend where visit returns false.
func (p Path) Walk(value any, visit func(Path, any) bool) {
	if !visit(p, value) {
		return
	}
	switch v := value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			p.Child(key).Walk(v[key], visit)
		}
	case []any:
		for i, item := range v {
			p.Index(i).Walk(item, visit)
		}
	}
}
