package parse

import (
	"slices"
	"strconv"
	"strings"

	yaml "go.yaml.in/yaml/v2"
)

// Resolve reads an unquoted scalar by the rules of YAML 1.1, in which "yes" is true and 010 is 8. It spares the library the usual ones.
func Resolve(plain string) any {
	if isOnlyText(plain) {
		return plain
	}
	if plain == "true" || plain == "false" {
		return plain == "true"
	}
	if whole, err := strconv.Atoi(plain); err == nil && strconv.Itoa(whole) == plain {
		return whole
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

var reservedWords = []string{"y", "n", "yes", "no", "on", "off", "true", "false", "null", "~"}

// isOnlyText is true only for a scalar that can be nothing else. A number has no other characters than those of 0xAF, -1_0.5e+3, .inf and .NaN.
func isOnlyText(plain string) bool {
	switch {
	case plain == "":
		return false
	case strings.Contains("+-.0123456789", plain[:1]):
		return strings.Trim(plain, "+-._0123456789abcdefABCDEFxXoOiInN") != ""
	}
	return !slices.ContainsFunc(reservedWords, func(word string) bool { return len(word) == len(plain) && strings.EqualFold(word, plain) })
}
