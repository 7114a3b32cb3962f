package manifest

import (
	"slices"
	"strconv"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
)

// contents gathers what a document holds.
type contents struct {
	objects []*Object
	faults  []Fault
}

// add takes in the value that the steps lead to. For kubectl, anything with items is a List.
func (c *contents) add(d *Document, value any, steps []string) {
	o := &Object{Source: d.source, document: d, steps: steps}
	var ok bool
	if o.Value, ok = value.(map[string]any); !ok {
		c.faults = append(c.faults, *d.notAnObject(value, d.restOfLine(o.node().span)))
		return
	}
	kind, _ := o.Value["kind"].(string)
	items, isList := o.Value["items"]
	if !isList || kind == "" {
		if steps == nil {
			o.Line = d.lineOf(d.firstLine().start)
		} else {
			o.Line = d.lineOf(o.node().start)
		}
		o.first = len(c.objects) == 0
		c.objects = append(c.objects, o)
		return
	}
	list, ok := items.([]any)
	if !ok && items != nil {
		c.faults = append(c.faults, Fault{Kind: NotAnObject, Range: o.Locate("items", AtKey),
			Message: `The items of a List must be a list of objects. Start each with "- ".`})
	}
	for i, item := range list {
		// The items of a PodList, as the API server sends it, do not say what they are.
		if fields, ok := item.(map[string]any); ok && fields["kind"] == nil && fields["apiVersion"] == nil && kind != "List" {
			fields["kind"], fields["apiVersion"] = strings.TrimSuffix(kind, "List"), o.Value["apiVersion"]
		}
		c.add(d, item, slices.Concat(steps, []string{"items", strconv.Itoa(i)}))
	}
}

func (d *Document) notAnObject(value any, at span) *Fault {
	if _, ok := value.([]any); ok {
		return d.faultf(NotAnObject, at, `This is a list, and kubectl needs an object with apiVersion and kind. `+
			`Put "---" between objects, or make them the items of a List.`)
	}
	return d.faultf(NotAnObject, at, `This is a single value (%s), and kubectl needs an object with apiVersion and kind. `+
		`Remove it, or start it with "#" if it is a comment.`, phrase.Value(value))
}
