package render

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/fieldpath"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/template"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

const namePath = fieldpath.Path("metadata.name")

// candidates returns the objects of some files that a rendered one may be made from: those of its kind whose name can become its name.
// Of the whole objects only one is, so it returns the one with the longest name, or none if that leaves a choice.
func (r *rendering) candidates(rendered *manifest.Object, files []string, whole bool) (found []*manifest.Object) {
	length := func(o *manifest.Object) int { return len(strings.Join(literals(namePath.Text(o.Value)), "")) }
	for _, file := range files {
		for _, o := range r.source(file).objects {
			if o.Value["kind"] == rendered.Value["kind"] && canBecome(namePath.Text(o.Value), namePath.Text(rendered.Value)) {
				found = append(found, o)
			}
		}
	}
	if !whole || len(found) < 2 {
		return found
	}
	slices.SortStableFunc(found, func(a, b *manifest.Object) int { return length(b) - length(a) })
	if length(found[0]) == length(found[1]) && found[0] != found[1] {
		return nil
	}
	return found[:1]
}

// literals returns the parts of a text around its placeholders.
func literals(text string) (parts []string) {
	done := 0
	for _, p := range template.Find(text) {
		parts, done = append(parts, text[done:p.Start]), p.End
	}
	return append(parts, text[done:])
}

// canBecome reports whether filling in a text's placeholders, and adding a prefix and a suffix, can give another.
func canBecome(written, rendered string) (can bool) {
	for _, part := range literals(written) {
		if _, rendered, can = strings.Cut(rendered, part); !can {
			return false
		}
	}
	return true
}

// locate finds a rendered field in the first candidate that writes it with that value. Failing that, and if a tool
// may have changed the value, it takes the first that writes the field at all.
func locate(rendered *manifest.Object, f field, candidates []*manifest.Object, valuesChange bool) (at report.Range, found bool) {
	want, _ := f.path.Get(rendered.Value)
	for _, o := range candidates {
		path, value, complete := follow(rendered.Value, o.Value, f.path.Steps())
		switch {
		case complete && isWrittenAs(value, want):
			return o.Locate(path, f.part), true
		case complete && valuesChange && !found:
			at, found = o.Locate(path, f.part), true
		case !complete && (value == nil || isPlaceholder(value)):
			// The template prints all that is under this key, as toYaml does.
			if i := slices.IndexFunc(o.Placeholders(), func(p manifest.Placeholder) bool { return p.Path.Is(path) }); i >= 0 {
				return o.Locate(o.Placeholders()[i].Path, o.Placeholders()[i].Part), true
			}
		}
	}
	return at, found
}

func isPlaceholder(value any) bool {
	text, _ := value.(string)
	return len(template.Find(text)) > 0
}

func isWrittenAs(written, rendered any) bool {
	switch rendered.(type) {
	case map[string]any, []any:
		return true
	}
	return isPlaceholder(written) && canBecome(fmt.Sprint(written), fmt.Sprint(rendered)) || written == rendered
}

// follow takes the steps of a rendered object in a written one, as far as they go.
func follow(rendered, written any, steps []string) (path fieldpath.Path, value any, complete bool) {
	for _, step := range steps {
		switch from := rendered.(type) {
		case map[string]any:
			fields, _ := written.(map[string]any)
			next, ok := fields[step]
			if !ok {
				return path, written, false
			}
			path, rendered, written = path.Child(step), from[step], next
		case []any:
			items, _ := written.([]any)
			index, _ := strconv.Atoi(step)
			i := sameItem(from, index, items)
			if i < 0 {
				return path, written, false
			}
			path, rendered, written = path.Index(i), from[index], items[i]
		}
	}
	return path, written, true
}

// sameItem finds a rendered item by its name, as patches merge lists by it and a loop repeats one item. Items without names go by their places.
func sameItem(rendered []any, index int, written []any) int {
	const nameKey = fieldpath.Path("name")
	name := nameKey.Text(rendered[index])
	if name == "" {
		if len(rendered) == len(written) {
			return index
		}
		return -1
	}
	if i := slices.IndexFunc(written, func(item any) bool { return nameKey.Text(item) == name }); i >= 0 {
		return i
	}
	fits := func(item any) bool { return isWrittenAs(nameKey.Text(item), name) }
	if i := slices.IndexFunc(written, fits); i >= 0 && !slices.ContainsFunc(written[i+1:], fits) {
		return i
	}
	return -1
}
