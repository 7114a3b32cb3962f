package schemarules

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/schema"
)

// fallbackf reports a library's error in words that a more specific finding at the same place replaces.
func fallbackf(p *rule.Pass, path rule.Path, format string, args ...any) *rule.Finding {
	f := p.Errorf(path, format, args...)
	f.Fallback = true
	return f
}

// nameOf calls a place by the name that it has in the text.
func nameOf(p *rule.Pass, path rule.Path) string {
	if name := p.Written(path).Name(); name != "" {
		return name
	}
	return "The object"
}

var unsupportedValue = &rule.Rule{
	ID:       "unsupported-value",
	Stage:    rule.Apply,
	Summary:  "A field that takes one of a few values has another. Capitals count.",
	Advice:   "Use one of the listed values, spelt exactly.",
	Explains: []string{`Unsupported value: "*": supported values:`, badOperator},
	Reword: func(p *rule.Pass, problem rule.Problem) bool {
		choices, closed := choicesOf(problem)
		if !closed {
			return false
		}
		path, got := problem.Path, fmt.Sprint(problem.BadValue)
		if got == "" && !p.Wrote(path) {
			reportMissing(p.As(requiredField), path, "use "+phrase.Or(phrase.Quoted(choices)))
			return true
		}
		f := fallbackf(p, path, "%s cannot be %s.", nameOf(p, path), phrase.Value(got))
		if other, ok := releaseWhere(p, path, func(n *schema.Node) bool { return slices.Contains(n.Enum(), got) }); ok {
			f.Addf("%s", whichRelease(p, other)).Offer(other.Switch())
		} else if i := slices.IndexFunc(choices, func(c string) bool { return strings.EqualFold(c, got) }); i >= 0 {
			f.Addf("Capitals count: write %s.", choices[i]).SafeFix("Change to "+choices[i], manifest.Set(path, choices[i]))
		} else {
			f.Suggest(got, choices)
		}
		return true
	},
}

const badOperator = "not a valid selector operator"

// choicesOf returns the values that a field takes, if the problem is that it has none of them.
func choicesOf(problem rule.Problem) (choices []string, closed bool) {
	if problem.Detail != badOperator {
		return quotedIn(problem.Detail), problem.Type == field.ErrorTypeNotSupported
	}
	// Kubernetes does not list the operators.
	switch steps := problem.Path.Steps(); {
	case slices.Contains(steps, "matchFields"):
		return []string{"In", "NotIn"}, true
	case slices.Contains(steps, "nodeAffinity"):
		return []string{"In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt"}, true
	}
	return []string{"In", "NotIn", "Exists", "DoesNotExist"}, true
}

func quotedIn(text string) (quoted []string) {
	for {
		start := strings.IndexByte(text, '"')
		if start < 0 {
			return quoted
		}
		literal, err := strconv.QuotedPrefix(text[start:])
		if err != nil {
			return quoted
		}
		if value, _ := strconv.Unquote(literal); value != "" {
			quoted = append(quoted, value)
		}
		text = text[start+len(literal):]
	}
}

var duplicateEntry = &rule.Rule{
	ID:       "duplicate-entry",
	Stage:    rule.Apply,
	Summary:  "Two items of a list have the same name or key.",
	Advice:   "Rename one of them, or remove it.",
	Explains: []string{": Duplicate value: *", "duplicate entries for key"},
	Reword: func(p *rule.Pass, problem rule.Problem) bool {
		if problem.Type != field.ErrorTypeDuplicate {
			return false
		}
		path := problem.Path
		key, isKey := problem.BadValue.(map[string]any)
		if !isKey || len(key) == 0 {
			fallbackf(p, path, "%s repeats %s, which must be unique. Change or remove one of them.", nameOf(p, path), phrase.Value(problem.BadValue))
			return true
		}
		names := slices.Sorted(maps.Keys(key))
		// Items that lack their key share its default.
		if at := path.Child(names[0]); len(names) == 1 && key[names[0]] == "" && !p.Wrote(at) {
			reportMissing(p.As(requiredField), at, "")
			return true
		}
		var parts []string
		for _, name := range names {
			parts = append(parts, name+" "+phrase.Value(key[name]))
		}
		at, list := path.Child(names[0]), path.Parent()
		f := fallbackf(p, at, "%s has two items with %s. Change or remove one of them.", list.Name(), phrase.And(parts)).DependsOn(at)
		found, _ := list.Get(p.Value)
		items, _ := found.([]any)
		if first := slices.IndexFunc(items, func(item any) bool {
			fields, _ := item.(map[string]any)
			return !slices.ContainsFunc(names, func(name string) bool { return !reflect.DeepEqual(fields[name], key[name]) })
		}); first >= 0 {
			f.See(p.Object, list.Index(first).Child(names[0]), "the first one")
		}
		return true
	},
}

var immutableField = &rule.Rule{
	ID:       "immutable-field",
	Stage:    rule.Apply,
	Summary:  "An update changes a field that is fixed once the object exists.",
	Advice:   "Undo the change, or delete the object and create it again.",
	Explains: []string{"Value is immutable", ": field is immutable"},
	Reword: func(p *rule.Pass, problem rule.Problem) bool {
		if p.Old == nil || !strings.Contains(problem.Detail, "immutable") {
			return false
		}
		old, _ := problem.Path.Get(p.Old.Value)
		updated, _ := problem.Path.Get(p.Value)
		changes := problem.Path.Diff(old, updated)
		if len(changes) == 0 {
			fallbackf(p, problem.Path, "%s cannot change. Delete the %s and create it again.", nameOf(p, problem.Path), p.Schema.Kind).DependsOn(problem.Path)
		}
		for _, change := range changes {
			subject := problem.Path.Name()
			if rest, _ := change.Path.Below(problem.Path); rest != "" {
				subject = string(rule.Path(subject).Join(rest))
			}
			fallbackf(p, change.Path, "%s cannot change (%s). Delete the %s and create it again.", subject, phrase.Was(change.Old), p.Schema.Kind).
				DependsOn(change.Path).See(p.Old.AsWritten(), change.Path, "before the update")
		}
		return true
	},
}

var invalidValue = &rule.Rule{
	ID:       "invalid-value",
	Stage:    rule.Apply,
	Summary:  "A value is out of range, in the wrong form, or not allowed beside another.",
	Advice:   "Change it as the message says.",
	Explains: []string{": Invalid value: *", ": Forbidden: *", ": Too long: *", ": Too many: *", ": Not found: *", "in body should *"},
	Reword: func(p *rule.Pass, problem rule.Problem) bool {
		path, detail := problem.Path, plain(problem.Detail)
		subject := nameOf(p, path)
		allowed := patternWords[failedPattern(problem)]
		switch value := reflect.Indirect(reflect.ValueOf(problem.BadValue)); {
		case allowed != "":
			fallbackf(p, path, "%s cannot be %s. Use %s.", subject, phrase.Value(problem.BadValue), allowed)
		case path.Last() == "port" && strings.HasPrefix(detail, "must contain at least one letter") && isPort(problem.BadValue):
			number, _ := strconv.ParseInt(fmt.Sprint(problem.BadValue), 10, 64)
			fallbackf(p, path, "port is %s, and in quotes that is the name of a port, not its number. Remove the quotes.", phrase.Value(problem.BadValue)).
				SafeFix("Remove the quotes", manifest.Set(path, number))
		case problem.Origin == schema.OriginCEL:
			fallbackf(p, path, "%s is refused: %s.", subject, detail).DependsOn(path)
		case problem.Type == field.ErrorTypeForbidden:
			fallbackf(p, path, "%s is not allowed here: %s.", subject, detail).DependsOn(path)
		case problem.Type == field.ErrorTypeTooLong || problem.Type == field.ErrorTypeTooMany:
			fallbackf(p, path, "%s is too long: it %s.", subject, detail)
		case problem.Type == field.ErrorTypeNotFound:
			fallbackf(p, path, "%s names %s, which is not defined.", subject, phrase.Value(problem.BadValue))
		case value.Kind() == reflect.String || value.Kind() == reflect.Bool || value.CanInt() || value.CanFloat():
			fallbackf(p, path, "%s cannot be %s: %s.", subject, phrase.Value(value.Interface()), withSubject(detail))
		default:
			fallbackf(p, path, "%s is refused: %s.", subject, withSubject(detail)).DependsOn(path)
		}
		return true
	},
}

func isPort(value any) bool {
	number, err := strconv.ParseUint(fmt.Sprint(value), 10, 16)
	return err == nil && number > 0
}

// plain cuts from a library's words the path that they repeat, and the regular expression that they end in.
func plain(detail string) string {
	if _, rest, ok := strings.Cut(detail, " in body "); ok {
		detail = strings.Replace(rest, "should ", "must ", 1)
	}
	for _, tail := range []string{" (e.g. ", " (regex used "} {
		if head, _, ok := strings.Cut(detail, tail); ok && strings.Contains(detail, "regex used") {
			detail = head
		}
	}
	const longest = 400
	if runes := []rune(detail); len(runes) > longest {
		detail = string(runes[:longest]) + "…"
	}
	return strings.TrimRight(strings.Join(strings.Fields(detail), " "), ".")
}

func withSubject(detail string) string {
	if strings.HasPrefix(detail, "must ") || strings.HasPrefix(detail, "may ") || strings.HasPrefix(detail, "should ") {
		return "it " + detail
	}
	return detail
}
