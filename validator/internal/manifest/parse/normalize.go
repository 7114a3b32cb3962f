package parse

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// The errors for a value that parses, but that cannot be sent or checked.
var (
	ErrTooDeep   = errors.New("nested too deeply")
	ErrLongPath  = errors.New("keys too long")
	ErrKey       = errors.New("invalid map key")
	ErrNotFinite = errors.New("not a finite number")
)

// normalize gives a parser's value the types that it would have after a round trip through JSON.
func normalize(value any) (any, error) {
	var n normalizer
	value = n.value(value, 0, 0)
	return value, cmp.Or(n.tooDeep, n.longPath, n.key, n.notFinite)
}

// normalizer notes each kind of error, so that the one reported does not depend on a map's order.
type normalizer struct{ tooDeep, longPath, key, notFinite error }

func (n *normalizer) value(value any, depth, pathBytes int) any {
	if depth > MaxDepth {
		n.tooDeep = ErrTooDeep
		return nil
	}
	if pathBytes > MaxPathBytes {
		n.longPath = ErrLongPath
	}
	switch v := value.(type) {
	case map[any]any:
		return n.mapping(v, depth, pathBytes)
	case map[string]any:
		for key, item := range v {
			v[key] = n.value(item, depth+1, pathBytes+len(key))
		}
	case []any:
		for i, item := range v {
			v[i] = n.value(item, depth+1, pathBytes)
		}
	case string:
		if !utf8.ValidString(v) {
			return ValidUTF8(v)
		}
	case int:
		return int64(v)
	case uint64:
		return float64(v)
	case float64:
		if math.IsInf(v, 0) || math.IsNaN(v) {
			n.notFinite = ErrNotFinite
		} else if whole, err := strconv.ParseInt(strconv.FormatFloat(v, 'f', -1, 64), 10, 64); err == nil {
			return whole
		}
	}
	return value
}

func (n *normalizer) mapping(from map[any]any, depth, pathBytes int) map[string]any {
	to := make(map[string]any, len(from))
	type converted struct {
		name  string
		value any
	}
	others := map[string]converted{}
	for key, item := range from {
		name, ok := keyName(key)
		item = n.value(item, depth+1, pathBytes+len(name))
		if text, isText := key.(string); isText && text == name {
			to[name] = item
		} else if ok {
			others[fmt.Sprintf("%T %[1]v", key)] = converted{name, item}
		} else {
			n.key = ErrKey
		}
	}
	// Keys such as 1 and "1" become one. kubectl keeps either, by chance; we always keep the same.
	if len(others) > 0 {
		for _, id := range slices.Sorted(maps.Keys(others)) {
			to[others[id].name] = others[id].value
		}
	}
	return to
}

// keyName spells a YAML key as the JSON key that it becomes.
func keyName(key any) (string, bool) {
	switch k := key.(type) {
	case string:
		return ValidUTF8(k), true
	case int, int64, bool:
		return fmt.Sprint(k), true
	case float64:
		return strings.NewReplacer("+Inf", ".inf", "Inf", ".inf", "NaN", ".nan").Replace(strconv.FormatFloat(k, 'g', -1, 32)), true
	}
	return "", false
}

// ValidUTF8 puts a stand-in for each byte that is not UTF-8, as Go's JSON does.
func ValidUTF8(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	return string([]rune(text))
}
