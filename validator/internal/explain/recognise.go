package explain

import (
	"slices"
	"strings"
	"unicode"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/fieldpath"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
)

// errorWords mark the first line of an error that no rule may know.
var errorWords = []string{"error", "warning", "failed", "forbidden", "invalid"}

// IsMessage reports whether text is something that a cluster printed, and not a manifest to check.
func (m Matcher) IsMessage(text string) bool {
	text = withoutComments(text)
	if hasObjectKey(text) {
		return m.isReport(text)
	}
	first, _, _ := strings.Cut(text, "\n")
	if strings.HasPrefix(first, "{{") {
		return false
	}
	// A manifest starts with a key, which is one word.
	head, _, _ := strings.Cut(strings.TrimLeft(first, "-{[ "), ":")
	words := strings.FieldsFunc(strings.ToLower(first), func(r rune) bool { return r != '-' && !unicode.IsLetter(r) })
	return len(strings.Fields(head)) >= 3 ||
		slices.ContainsFunc(words, func(word string) bool { return slices.Contains(errorWords, word) }) ||
		len(m.Match(text)) > 0
}

// withoutComments also drops blank lines, and the fences of a Markdown block.
func withoutComments(text string) string {
	var kept strings.Builder
	for line := range strings.Lines(strings.TrimPrefix(text, "\uFEFF")) {
		if trimmed := strings.TrimSpace(line); trimmed != "" && trimmed[0] != '#' && !strings.HasPrefix(trimmed, "```") {
			kept.WriteString(line)
		}
	}
	return kept.String()
}

// hasObjectKey looks for apiVersion or kind as a key, without parsing: a manifest is often broken while it is typed.
func hasObjectKey(text string) bool {
	for line := range strings.Lines(text) {
		key, _, found := strings.Cut(strings.TrimLeft(line, " \t\u00a0-[{\""), ":")
		if key = strings.TrimRight(key, "\" "); found && (key == "apiVersion" || key == "kind") {
			return true
		}
	}
	// JSON on one line may have its keys in any order.
	if !strings.HasPrefix(text, "{") {
		return false
	}
	objects, _ := documents(text)[0].Parse()
	return len(objects) > 0 && objects[0].Value["kind"] != nil
}

func documents(text string) []*manifest.Document {
	return manifest.NewSource("", text, false, nil).Documents()
}

// isReport reports whether the text's objects are all Events and Workloads, with an Event or a known message among them.
func (m Matcher) isReport(text string) bool {
	if !strings.Contains(text, "Event") && !strings.Contains(text, "conditions") {
		return false
	}
	var event bool
	var messages []string
	for _, document := range documents(text) {
		objects, faults := document.Parse()
		if len(faults) > 0 {
			return false
		}
		for _, o := range objects {
			if kind := o.Value["kind"]; kind == "Event" {
				event = true
			} else if kind != "Workload" {
				return false
			}
			found, _ := fieldpath.Path("status.conditions").Get(o.Value)
			conditions, _ := found.([]any)
			for _, condition := range conditions {
				messages = append(messages, fieldpath.Path("message").Text(condition))
			}
		}
	}
	return event || len(m.Match(strings.Join(messages, "\n"))) > 0
}
