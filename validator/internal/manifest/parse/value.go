package parse

import (
	"errors"
	"io"
	"strconv"
	"strings"

	yaml "go.yaml.in/yaml/v2"
	"k8s.io/apimachinery/pkg/util/json"
)

// ValueAt returns what the steps lead to in a decoded value, or nil.
func ValueAt(value any, steps []string) any {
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

// Decoded is a document's value, with what reading it showed.
type Decoded struct {
	Value any
	// MayRepeat is false when no mapping holds a key twice.
	MayRepeat bool
	// StopsEarly is set when text follows the value. kubectl does not look at it.
	StopsEarly bool
}

// DecodeYAML gives what kubectl's parser and its round trip through JSON would. Its strings may be parts of the text.
func DecodeYAML(text string) (Decoded, error) {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	if !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	if value, ok := readPlain(text); ok {
		return Decoded{Value: value}, nil
	}
	return decodeAnyYAML(text)
}

func decodeAnyYAML(text string) (Decoded, error) {
	// A strict reading finds repeated keys for nothing. Only where it fails is a second one needed.
	result, err := readYAML(text, true)
	if _, repeats := errors.AsType[*yaml.TypeError](err); repeats {
		result, err = readYAML(text, false)
	}
	if err == nil {
		result.Value, err = normalize(result.Value)
	}
	return result, err
}

func readYAML(text string, strict bool) (Decoded, error) {
	result := Decoded{MayRepeat: !strict}
	decoder := yaml.NewDecoder(strings.NewReader(text))
	decoder.SetStrict(strict)
	if err := decoder.Decode(&result.Value); errors.Is(err, io.EOF) {
		return result, nil
	} else if err != nil {
		return result, err
	}
	result.StopsEarly = !errors.Is(decoder.Decode(&struct{}{}), io.EOF)
	return result, nil
}

// DecodeJSON reads one JSON value, and gives the types that DecodeYAML would.
func DecodeJSON(text string) (Decoded, error) {
	var result Decoded
	err := json.Unmarshal([]byte(text), &result.Value)
	if err == nil {
		// Each key is followed by a colon, and so a repeated one leaves a colon over.
		result.MayRepeat = countKeys(result.Value) != countColons(text)
		result.Value, err = normalize(result.Value)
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
			at = QuotedEnd(text, at) - 1
		case ':':
			count++
		}
	}
	return count
}
