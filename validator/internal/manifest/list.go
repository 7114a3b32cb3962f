package manifest

import (
	"slices"
	"strconv"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/fieldpath"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/parse"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/position"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
)

// contents gathers what a document holds.
type contents struct {
	objects []*Object
	faults  []Fault
}

// add takes in the value that the steps lead to.
func (c *contents) add(d *Document, value any, steps []string) {
	o := &Object{Source: d.source, document: d, steps: steps, first: len(c.objects) == 0}
	var ok bool
	switch o.Value, ok = value.(map[string]any); {
	case !ok:
		c.faults = append(c.faults, *d.notAnObject(value, position.RestOfLine(d.Text, o.node().Span)))
	case isList(o.Value):
		c.addItems(o)
	case steps == nil:
		o.Line = d.lineOf(parse.FirstLine(d.Text).Start)
		c.objects = append(c.objects, o)
	default:
		o.Line = d.lineOf(o.node().Start)
		c.objects = append(c.objects, o)
	}
}

// isList tells a List from an object with a stray "items" field. kubectl takes
// that for a List too, and then fails in a way that the field explains better.
func isList(fields map[string]any) bool {
	kind, _ := fields["kind"].(string)
	items, has := fields["items"]
	return has && kind != "" && (strings.HasSuffix(kind, "List") || parse.ValueAt(items, []string{"0", "kind"}) != nil)
}

func (c *contents) addItems(list *Object) {
	refuse := func(path fieldpath.Path, message string) {
		c.faults = append(c.faults, Fault{Kind: NotAnObject, Range: list.Locate(path, AtKey), Message: message})
	}
	kind, _ := list.Value["kind"].(string)
	apiVersion, _ := list.Value["apiVersion"].(string)
	items, ok := list.Value["items"].([]any)
	switch {
	case list.steps != nil:
		refuse("", "kubectl does not take a List inside a List. Move these items to the outer one.")
	case !ok && list.Value["items"] != nil:
		refuse("items", `The items of a List must be a list of objects. Start each with "- ".`)
	case apiVersion == "":
		refuse("", `A List needs an apiVersion too. Add "apiVersion: v1".`)
	}
	for i, item := range items[:min(len(items), parse.MaxDocuments+1)] {
		if fields, ok := item.(map[string]any); ok {
			nameItem(fields, kind, apiVersion)
		}
		c.add(list.document, item, slices.Concat(list.steps, []string{"items", strconv.Itoa(i)}))
	}
}

// nameItem is for the items of a PodList, which do not say what they are as the API server sends them.
func nameItem(fields map[string]any, listKind, apiVersion string) {
	if fields["kind"] == nil && fields["apiVersion"] == nil && listKind != "List" {
		fields["kind"], fields["apiVersion"] = strings.TrimSuffix(listKind, "List"), apiVersion
	}
}

func (d *Document) notAnObject(value any, at position.Span) *Fault {
	if _, ok := value.([]any); ok {
		return d.faultf(NotAnObject, at, `This is a list, and kubectl needs an object with apiVersion and kind. `+
			`Put "---" between objects, or make them the items of a List.`)
	}
	return d.faultf(NotAnObject, at, `This is a single value (%s), and kubectl needs an object with apiVersion and kind. `+
		`Remove it, or start it with "#" if it is a comment.`, phrase.Value(value))
}
