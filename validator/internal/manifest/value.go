package manifest

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	yaml "go.yaml.in/yaml/v2"
	"k8s.io/apimachinery/pkg/util/json"
)

var (
	errTooDeep   = errors.New("nested too deeply")
	errNotFinite = errors.New("not a finite number")
	errKey       = errors.New("invalid map key")
)

// decoded is a document's value, with what reading it showed.
type decoded struct {
	value any
	// mayRepeat is false when no mapping holds a key twice.
	mayRepeat bool
	// stopsEarly is set when text follows the value. kubectl does not look at it.
	stopsEarly bool
}

// decodeYAML uses the parser that kubectl does, and gives what kubectl's round trip through JSON would.
func decodeYAML(text string) (decoded, error) {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	if !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	// A strict reading finds repeated keys for nothing. Only where it fails is a second one needed.
	result, err := readYAML(text, true)
	if _, repeats := errors.AsType[*yaml.TypeError](err); repeats {
		result, err = readYAML(text, false)
	}
	if err == nil {
		result.value, err = normalize(result.value, 0)
	}
	return result, err
}

func readYAML(text string, strict bool) (decoded, error) {
	result := decoded{mayRepeat: !strict}
	decoder := yaml.NewDecoder(strings.NewReader(text))
	decoder.SetStrict(strict)
	if err := decoder.Decode(&result.value); errors.Is(err, io.EOF) {
		return result, nil
	} else if err != nil {
		return result, err
	}
	result.stopsEarly = !errors.Is(decoder.Decode(&struct{}{}), io.EOF)
	return result, nil
}

func decodeJSON(text string) (decoded, error) {
	var result decoded
	err := json.Unmarshal([]byte(text), &result.value)
	if err == nil {
		// Each key is followed by a colon, and so a repeated one leaves a colon over.
		result.mayRepeat = countKeys(result.value) != countColons(text)
		result.value, err = normalize(result.value, 0)
	}
	return result, err
}

func countKeys(value any) (count int) {
	switch v := value.(type) {
	case map[string]any:
		for _, item := range v {
			count += 1 + countKeys(item)
		}
	case []any:
		for _, item := range v {
			count += countKeys(item)
		}
	}
	return count
}

// countColons counts those outside the strings of a JSON text.
func countColons(text string) (count int) {
	for at := 0; at < len(text); at++ {
		switch text[at] {
		case '"':
			at = quotedEnd(text, at) - 1
		case ':':
			count++
		}
	}
	return count
}

// normalize gives a parser's value the types that it would have after a round trip through JSON.
func normalize(value any, depth int) (_ any, err error) {
	if depth > MaxDepth {
		return nil, errTooDeep
	}
	switch v := value.(type) {
	case map[any]any:
		return normalizeMap(v, depth)
	case map[string]any:
		for key, item := range v {
			if v[key], err = normalize(item, depth+1); err != nil {
				return nil, err
			}
		}
	case []any:
		for i, item := range v {
			if v[i], err = normalize(item, depth+1); err != nil {
				return nil, err
			}
		}
	case string:
		if !utf8.ValidString(v) {
			return string([]rune(v)), nil
		}
	case int:
		return int64(v), nil
	case uint64:
		return float64(v), nil
	case float64:
		if math.IsInf(v, 0) || math.IsNaN(v) {
			return nil, errNotFinite
		}
		if whole, err := strconv.ParseInt(strconv.FormatFloat(v, 'f', -1, 64), 10, 64); err == nil {
			return whole, nil
		}
	}
	return value, nil
}

func normalizeMap(from map[any]any, depth int) (map[string]any, error) {
	to := make(map[string]any, len(from))
	type converted struct {
		name  string
		value any
	}
	others := map[string]converted{}
	for key, item := range from {
		item, err := normalize(item, depth+1)
		if err != nil {
			return nil, err
		}
		if name, ok := key.(string); ok && utf8.ValidString(name) {
			to[name] = item
		} else if name, ok := keyName(key); ok {
			others[fmt.Sprintf("%T %[1]v", key)] = converted{name, item}
		} else {
			return nil, errKey
		}
	}
	// Keys such as 1 and "1" become one. kubectl keeps either, by chance; we always keep the same.
	if len(others) > 0 {
		for _, id := range slices.Sorted(maps.Keys(others)) {
			to[others[id].name] = others[id].value
		}
	}
	return to, nil
}

// keyName spells a YAML key as the JSON key that it becomes.
func keyName(key any) (string, bool) {
	switch k := key.(type) {
	case string:
		return string([]rune(k)), true
	case int, int64, bool:
		return fmt.Sprint(k), true
	case float64:
		return strings.NewReplacer("+Inf", ".inf", "Inf", ".inf", "NaN", ".nan").Replace(strconv.FormatFloat(k, 'g', -1, 32)), true
	}
	return "", false
}

// resolve reads an unquoted scalar by the rules of YAML 1.1, in which "yes" is true and 010 is 8.
func resolve(plain string) any {
	// Text that is long, or that starts with most letters, is only ever text.
	if plain != "" && !strings.Contains("+-.0123456789", plain[:1]) && (len(plain) > len("false") || !strings.Contains("yYnNtTfFoO~", plain[:1])) {
		return plain
	}
	var value any
	if yaml.Unmarshal([]byte(plain), &value) != nil {
		return plain
	}
	switch value.(type) {
	case string, []any, map[any]any:
		return plain
	}
	return value
}
