package schemarules

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/schema"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/view"
)

// OpenAPI says "must be of type integer". TypeErrors are put in the same words, with three more types.
const (
	ofType       = "must be of type "
	quantityType = "quantity"
)

var typeWords = map[string]string{
	"string": "a string", "integer": "a whole number", "int32": "a whole number below 2,147,483,648",
	"int64": "a whole number", "number": "a number", "boolean": "true or false", "array": "a list", "object": "a map",
	"integer,string": "a whole number or a string", "date-time": "a time such as 2026-01-31T12:00:00Z",
	"duration": "a duration such as 90s", "byte": "base64 text",
}

// FieldErrorOf is the library error for a value that its Go type cannot hold.
func FieldErrorOf(m view.TypeError) *field.Error {
	return &field.Error{Type: field.ErrorTypeTypeInvalid, Field: string(m.Path), BadValue: m.Value, Detail: ofType + goTypeName(m)}
}

func goTypeName(m view.TypeError) string {
	switch m.Type {
	case reflect.TypeFor[resource.Quantity]():
		return quantityType
	case reflect.TypeFor[intstr.IntOrString]():
		return "integer,string"
	case reflect.TypeFor[metav1.Time]():
		return "date-time"
	case reflect.TypeFor[metav1.Duration]():
		return "duration"
	}
	switch m.Type.Kind() {
	case reflect.Struct, reflect.Map:
		return "object"
	case reflect.Slice:
		return "array"
	case reflect.String:
		return "string"
	case reflect.Bool:
		return "boolean"
	}
	if _, tooLarge := m.Value.(int64); tooLarge {
		return "int32"
	}
	return "integer"
}

// wantedType returns the type that a type error asks for.
func wantedType(problem rule.Problem) (string, bool) {
	_, wanted, ok := strings.Cut(problem.Detail, ofType)
	wanted, _, _ = strings.Cut(wanted, ":")
	wanted, _, _ = strings.Cut(wanted, " ")
	return wanted, ok
}

var wrongType = &rule.Rule{
	ID:      "wrong-type",
	Stage:   rule.Apply,
	Summary: "A value has the wrong type, often because YAML reads it as a number or a boolean.",
	Advice:  "Put a string in quotes, leave a number out of them, and check the dashes of lists.",
	Explains: []string{
		"json: cannot unmarshal * into Go struct field * of type", "json: cannot unmarshal * into Go value of type",
		"in body must be of type *", "expected string, got &value.valueUnstructured", `parsing time "*" as`,
		"cannot restore struct from", "cannot restore slice from", "cannot restore map from", "cannot convert int64 to string", "unrecognized type: ",
	},
	Reword: func(p *rule.Pass, problem rule.Problem) bool {
		wanted, ok := wantedType(problem)
		if !ok || p.Parent != nil {
			return false
		}
		path := problem.Path
		defer p.MarkUnreadable(path)
		value, written := path.Get(p.Text.Value)
		if !written || value == nil && !isListItem(p, path) {
			// A webhook's patch writes a missing list as null.
			reportMissing(p.As(requiredField), path, "")
			return true
		}
		if words, ok := typeWords[wanted]; ok {
			fixType(p.Errorf(path, "%s must be %s, but %s.", path.Name(), words, describe(p, path, value)), wanted, value)
		} else {
			p.Errorf(path, "%s must have the format %s, but is %s.", path.Name(), wanted, phrase.Value(value))
		}
		return true
	},
}

func isListItem(p *rule.Pass, path rule.Path) bool {
	parent, _ := path.Parent().Get(p.Text.Value)
	return schema.TypeOf(parent) == "array"
}

func describe(p *rule.Pass, path rule.Path, value any) string {
	spelling, _ := p.Text.Spelling(path)
	switch kind := schema.TypeOf(value); {
	case value == nil:
		return "it is empty"
	case kind == "string":
		return "it is the string " + phrase.Value(value)
	case kind == "array" || kind == "object":
		return "it is " + typeWords[kind]
	case kind == "boolean":
		return "YAML reads " + spelling + " as a boolean"
	case spelling != "" && spelling != fmt.Sprint(value):
		return fmt.Sprintf("YAML reads %s as the number %v", phrase.Shorten(spelling), value)
	}
	return fmt.Sprintf("it is the number %v", value)
}

func fixType(f *rule.Finding, wanted string, value any) {
	text, isText := value.(string)
	number, notNumber := strconv.ParseInt(text, 10, 32)
	switch got := schema.TypeOf(value); {
	case value == nil:
		f.Addf("Remove it, or give it a value.").Fix("Remove it", manifest.Remove(f.Path))
	case wanted == "string" && got == "object":
		f.Addf(`If it is text that holds ": " or starts with "{", put it in quotes.`)
	case wanted == "string" && got != "array":
		f.Addf("Put it in quotes.").SafeFix("Put it in quotes", manifest.Quote(f.Path))
	case wanted == "integer" && isText && notNumber == nil && len(text) > 1 && text[0] == '0':
		// "0400" may be a file mode, and "010" a padded ten.
		f.Addf("Remove the quotes, and mind that YAML reads a leading 0 as octal.")
		if octal, err := strconv.ParseInt(text, 8, 32); err == nil && octal != number {
			f.Fix(fmt.Sprintf("Change to %d, which is %s in octal", octal, text), manifest.Set(f.Path, octal))
		}
		f.Fix(fmt.Sprintf("Change to %d", number), manifest.Set(f.Path, number))
	case wanted == "integer" && isText && notNumber == nil:
		f.Addf("Remove the quotes.").SafeFix("Remove the quotes", manifest.Set(f.Path, number))
	case wanted == "boolean" && (strings.EqualFold(text, "true") || strings.EqualFold(text, "false")):
		f.Addf("Remove the quotes.").SafeFix("Remove the quotes", manifest.Set(f.Path, strings.EqualFold(text, "true")))
	case wanted == "array":
		f.Addf(`Start each item with "- ", or put the items in [ ].`)
	case wanted == "object" && got == "array":
		f.Addf(`Remove the "- " before its keys.`)
	case wanted == "object":
		f.Addf(`Write it as "key: value" lines, with a space after each colon.`)
	}
}
