package schemarules

import (
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

var requiredField = &rule.Rule{
	ID:      "required-field",
	Stage:   rule.Apply,
	Summary: "A field that must be given is missing or empty.",
	Advice:  "Add it, and check that its indentation puts it under the right parent.",
	Explains: []string{
		": Required value", `in body must be of type array: "null"`, "missing required field", "no such key: * evaluating rule",
		"does not contain declared merge key",
	},
	Reword: func(p *rule.Pass, problem rule.Problem) bool {
		if problem.Type == field.ErrorTypeRequired {
			reportMissing(p, problem.Path, problem.Detail)
			return true
		}
		// A CEL rule fails on an optional field that it takes for granted.
		rest, failed := strings.CutPrefix(problem.Detail, "no such key: ")
		name, _, _ := strings.Cut(rest, " ")
		path := problem.Path.Child(name)
		if !failed || p.Schema == nil || p.Schema.At(path) == nil || p.Wrote(path) {
			return false
		}
		reportMissing(p, path, "")
		return true
	},
}

func reportMissing(p *rule.Pass, path rule.Path, detail string) {
	at := p.WrittenAt(path)
	text, written := at.Object.Text.Value, at.Path
	value, _ := written.Get(text)
	if value != nil && value != "" && detail != "" {
		fallbackf(p, path, "%s is incomplete: %s.", nameOf(p, path), plain(detail)).DependsOn(path)
		return
	}
	holder := written.Parent()
	for _, ok := holder.Get(text); !ok; _, ok = holder.Get(text) {
		holder = holder.Parent()
	}
	missing, _ := written.Below(holder)
	if p.Readable(path) && at.Object.Text == p.Root().Text && reportStrayDash(p, holder, missing) {
		return
	}
	subject := holder.Name()
	if holder == "" {
		subject = "The object"
	}
	fallbackf(p, path, "%s needs the field %q, with a value%s.", subject, missing, valueHint(detail))
}

// valueHint is what a library's words add to a field's being required.
func valueHint(detail string) string {
	switch {
	case detail == "" || detail == "can not be empty":
		return ""
	case strings.HasPrefix(detail, "valid values: "):
		return ": use " + phrase.Or(phrase.Quoted(quotedIn(detail)))
	}
	return ": " + plain(detail)
}
