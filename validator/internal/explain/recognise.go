package explain

import (
	"errors"
	"io"
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"
)

// errorWords mark the first line of an error that no rule may know.
var errorWords = []string{"error", "warning", "failed", "forbidden", "invalid"}

// IsMessage reports whether text is something that a cluster printed, and not a manifest to check.
func (m Matcher) IsMessage(text string) bool {
	text = withoutComments(text)
	if hasObjectKey(text) {
		messages, ok := reportedMessages(text)
		return ok && (messages.event || len(m.Match(strings.Join(messages.texts, "\n"))) > 0)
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
	var object struct{ Kind string }
	return strings.HasPrefix(text, "{") && yaml.Unmarshal([]byte(text), &object) == nil && object.Kind != ""
}

// reporter is the part of an Event, a Workload or a List of them that carries messages.
type reporter struct {
	Kind   string
	Items  []reporter
	Status struct{ Conditions []struct{ Message string } }
}

type reported struct {
	event bool
	texts []string
}

// reportedMessages returns what the text's objects report, if they are all Events and Workloads.
func reportedMessages(text string) (messages reported, ok bool) {
	if !strings.Contains(text, "Event") && !strings.Contains(text, "conditions") {
		return reported{}, false
	}
	decoder := yaml.NewDecoder(strings.NewReader(text))
	for {
		var document *reporter
		if err := decoder.Decode(&document); err != nil {
			return messages, errors.Is(err, io.EOF)
		}
		if document != nil && !messages.add(*document) {
			return reported{}, false
		}
	}
}

func (r *reported) add(object reporter) bool {
	switch object.Kind {
	case "Event", "EventList":
		r.event = true
	case "Workload":
		for _, condition := range object.Status.Conditions {
			r.texts = append(r.texts, condition.Message)
		}
	case "List", "WorkloadList":
		return !slices.ContainsFunc(object.Items, func(item reporter) bool { return !r.add(item) })
	default:
		return false
	}
	return true
}
