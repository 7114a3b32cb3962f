// Package template finds the parts of a text that a tool or a person is meant to fill in. It knows no YAML.
package template

import "strings"

// Placeholder is one such part. Start and End count bytes.
type Placeholder struct {
	Start, End int
	// Name is set for a variable that envsubst would replace.
	Name string
}

// Variables finds each ${NAME} and $NAME, by envsubst's rules.
func Variables(text string) []Placeholder {
	var found []Placeholder
	for at := 0; ; at++ {
		next := strings.IndexByte(text[at:], '$')
		if next < 0 {
			return found
		}
		at += next
		if variable, ok := variableAt(text, at); ok {
			found = append(found, variable)
		}
	}
}

func variableAt(text string, at int) (Placeholder, bool) {
	rest, braced := strings.CutPrefix(text[at+1:], "{")
	length := 0
	for length < len(rest) && (isLetter(rest[length]) || rest[length] == '_' || length > 0 && isDigit(rest[length])) {
		length++
	}
	variable := Placeholder{Start: at, End: at + len("$") + length, Name: rest[:length]}
	if braced {
		variable.End += len("{}")
	}
	return variable, length > 0 && (!braced || strings.HasPrefix(rest[length:], "}"))
}

func isLetter(c byte) bool { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
