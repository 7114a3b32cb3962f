package textrules

import "github.com/jobsetcheck/jobsetcheck/validator/internal/rule"

var syntaxError = &rule.Rule{
	ID:      "syntax-error",
	Stage:   rule.Apply,
	Summary: "The text is not valid YAML or JSON.",
	Advice:  "Fix the indentation, quote or bracket on the line shown; kubectl's own line number counts from the last \"---\".",
	Explains: []string{
		"error converting YAML to JSON",
		"yaml: line *: mapping values are not allowed in this context",
		"yaml: line *: did not find expected",
		"yaml: line *: could not find expected ':'",
		"yaml: line *: found unexpected end of stream",
		"yaml: unknown anchor * referenced",
		"invalid Yaml document separator",
		"error parsing *: json: offset *: invalid character",
		"error parsing *: unexpected EOF",
	},
}

var notAnObject = &rule.Rule{
	ID:      "not-an-object",
	Stage:   rule.Apply,
	Summary: "A document is a list or a single value, where kubectl needs an object.",
	Advice:  "Give each object a document of its own, with apiVersion and kind.",
	Explains: []string{
		"error validating data: invalid object to validate",
		"json: cannot unmarshal * into Go value of type unstructured.detector",
	},
}

var documentTooComplex = &rule.Rule{
	ID:       "document-too-complex",
	Stage:    rule.Apply,
	Warning:  true,
	Summary:  "A document nests too deeply, or its aliases expand too far, to be checked.",
	Advice:   "Use fewer aliases inside anchors, or fewer levels.",
	Explains: []string{"yaml: document contains excessive aliasing", "exceeded max depth"},
}
