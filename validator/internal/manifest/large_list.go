package manifest

import (
	"errors"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/parse"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/position"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/parallel"
)

// largeList is the size from which a List is read an item at a time. No smaller document is past a limit on size.
const largeList = parse.MaxSeparators

var errNotAlone = errors.New("an item cannot be read by itself")

// parseByItem reads each item of a large List as a document of its own, on all cores.
// It fails for anything unusual, such as an alias to another item, and the document is then read whole.
func (d *Document) parseByItem() (all contents, ok bool) {
	if len(d.Text) <= largeList || d.format != parse.AsYAML && d.format != parse.AsJSON {
		return all, false
	}
	items := parse.Outline(d.Text, d.format, 2).Child("items")
	if items == nil || items.Value.Kind != parse.Sequence {
		return all, false
	}
	around := position.NewRewrite(d.Text, []position.Splice{parse.Null(items.Value, d.format)})
	rest, err := parse.Decode(around.Text, d.format, len(d.source.read.Text))
	list, _ := rest.Value.(map[string]any)
	kind, _ := list["kind"].(string)
	apiVersion, _ := list["apiVersion"].(string)
	if err != nil || rest.MayRepeat || rest.StopsEarly || apiVersion == "" || !strings.HasSuffix(kind, "List") {
		return all, false
	}

	entries := items.Value.Entries[:min(len(items.Value.Entries), parse.MaxDocuments+1)]
	parts := make([]*Document, len(entries))
	err = parallel.Do(len(entries), func(i int) error {
		parts[i] = d.item(&entries[i])
		return parts[i].parseItem(kind, apiVersion)
	})
	if err != nil {
		return all, false
	}
	d.items, d.variables = parts, map[string]bool{}
	for i, part := range parts {
		part.found.objects[0].first = i == 0
		all.objects = append(all.objects, part.found.objects...)
		for name, needed := range part.variables {
			d.variables[name] = d.variables[name] || needed
		}
	}
	return all, true
}

// item returns an item's document, without the fields that nothing reads. In YAML it keeps its dash, and so is a list of one.
func (d *Document) item(e *parse.Entry) *Document {
	at := e.Value.Span
	if d.format == parse.AsYAML {
		at.Start = position.LineStart(d.Text, e.Key.Start)
	}
	item := &Document{source: d.source, list: d, at: at.Shift(d.at.Start), format: d.format}
	text, steps := at.Of(d.Text), item.itemSteps()
	outline := parse.Outline(text, d.format, len(steps)+2)
	word := func(key string) string {
		if found := outline.Find(append(steps, key)); found != nil {
			return strings.Trim(found.Value.Of(text), "\"' \r\n")
		}
		return ""
	}
	var unread []position.Splice
	for _, path := range d.source.Unread[schema.FromAPIVersionAndKind(word("apiVersion"), word("kind")).GroupKind()] {
		if found := outline.Find(slices.Concat(steps, path.Steps())); found != nil {
			unread = append(unread, parse.Null(found.Value, d.format))
		}
	}
	item.Rewrite = position.NewRewrite(text, position.Disjoint(unread))
	return item
}

// itemSteps lead from the root of an item's document to the item.
func (d *Document) itemSteps() []string {
	if d.format == parse.AsYAML {
		return []string{"0"}
	}
	return nil
}

func (d *Document) parseItem(listKind, apiVersion string) error {
	result, err := d.decodeOwnText()
	steps := d.itemSteps()
	fields, isObject := parse.ValueAt(result.Value, steps).(map[string]any)
	if err != nil || result.StopsEarly || !isObject || isList(fields) || steps != nil && len(result.Value.([]any)) != 1 {
		return errNotAlone
	}
	nameItem(fields, listKind, apiVersion)
	d.mayRepeat = result.MayRepeat
	d.found.objects = []*Object{{Source: d.source, Line: d.lineOf(d.itemStart()), Value: fields, document: d, steps: steps}}
	d.findPlaceholders(d.found.objects)
	d.source.noteRead(d.at)
	return nil
}

func (d *Document) itemStart() int {
	if d.format == parse.AsYAML {
		return position.SkipSpace(d.Text, parse.SkipMark(d.Text, 0, "-"))
	}
	return 0
}
