package editor

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// Reference is an object that a field names. Namespace is that of the object with the field, if it gives one.
type Reference struct{ Kind, Namespace, Name string }

// Place is the columns from Column up to EndColumn on a line.
type Place struct{ Line, Column, EndColumn int }

// Referenced returns the object that the value at the cursor names, such as a queue or a flavor.
func Referenced(r Request) (Reference, bool) {
	c := locate(r)
	if c == nil || c.word.text == "" {
		return Reference{}, false
	}
	path := c.pathTo(c.entry)
	found := Reference{Kind: c.kindNamedAt(path), Namespace: c.object.text("metadata", "namespace"), Name: c.value.text}
	if slices.ContainsFunc(cohortFields, path.EndsWith) {
		found.Kind = "Cohort"
	}
	return found, found.Kind != "" && found.Name != ""
}

// Definitions returns where a text gives an object its name. An object without a namespace may be in any.
func Definitions(text string, wanted Reference) (places []Place) {
	if !strings.Contains(text, wanted.Name) {
		return nil
	}
	text = plainLines(text)
	for _, object := range objectsIn(outline(text)) {
		namespace := object.text("metadata", "namespace")
		if object.text("kind") != wanted.Kind || namespace != "" && wanted.Namespace != "" && namespace != wanted.Namespace {
			continue
		}
		for _, name := range object.all("metadata", "name") {
			if name.value.text == wanted.Name {
				before := text[:name.value.start]
				column := utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:]) + 1
				places = append(places, Place{strings.Count(before, "\n") + 1, column, column + utf8.RuneCountInString(wanted.Name)})
			}
		}
	}
	return places
}
