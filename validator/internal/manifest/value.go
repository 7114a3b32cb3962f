package manifest

import (
	"errors"
	"io"
	"strings"

	yaml "go.yaml.in/yaml/v2"
	"k8s.io/apimachinery/pkg/util/json"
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
		result.value, err = normalize(result.value)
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
		result.value, err = normalize(result.value)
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
