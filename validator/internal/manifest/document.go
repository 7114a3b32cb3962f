package manifest

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// Document is what kubectl reads in one go: the text between two "---" lines, or one JSON value.
type Document struct {
	source *Source
	offset int // in the source's text as read
	format format
	// The text that is parsed. Spans in a document are in this text.
	rewrite

	treeOnce sync.Once
	root     *node
	treeErr  error
}

// Parse returns the document's object, or a List's items. An empty document gives nothing.
// Call it once for each document; different documents may be parsed at the same time.
func (d *Document) Parse() ([]*Object, []Fault) {
	result, fault := d.decode()
	if fault != nil {
		return nil, []Fault{*fault}
	}
	if result.value == nil {
		return nil, nil
	}
	var found contents
	found.add(d, result.value, nil)
	return found.objects, found.faults
}

func (d *Document) decode() (decoded, *Fault) {
	switch d.format {
	case asSeparator:
		return decoded{}, d.separatorFault()
	case asJSON, asBrokenJSON:
		result, err := decodeJSON(d.text)
		if err != nil {
			return result, d.syntaxFault(err)
		}
		return result, nil
	}
	if mayHaveAliases(d.text) {
		root := d.tree()
		if errors.Is(d.treeErr, errTooDeep) {
			return decoded{}, d.syntaxFault(errTooDeep)
		}
		if culprit := d.excessiveAlias(root); culprit != nil {
			return decoded{}, d.aliasFault(culprit.span)
		}
	}
	result, err := decodeYAML(d.text)
	if err != nil {
		return result, d.syntaxFault(err)
	}
	return result, nil
}

// tree returns the document's places. They are worked out on first use, as most documents have no finding.
// Where they cannot be, the tree is one scalar, the first line.
func (d *Document) tree() *node {
	d.treeOnce.Do(func() {
		if d.format == asJSON {
			d.root = jsonTree(d.text, 0)
		} else if d.root, d.treeErr = yamlTree(d.text); d.treeErr != nil {
			d.root = &node{span: d.firstLine()}
		}
	})
	return d.root
}

// firstLine returns the first line that is not empty, a comment or the separator.
func (d *Document) firstLine() span {
	at := skipSpace(d.text, 0)
	if strings.HasPrefix(d.text[at:], separator) {
		at = skipSpace(d.text, at+len(separator))
	}
	return d.restOfLine(span{at, len(d.text)})
}

// restOfLine cuts a span at its first line break.
func (d *Document) restOfLine(at span) span {
	text := at.of(d.text)
	return span{at.start, at.start + len(strings.TrimRight(text[:lineEnd(text, 0)], " \t"))}
}

// written maps a span of the document to the source's text as written.
func (d *Document) written(at span) span { return d.source.read.back(d.back(at).shift(d.offset)) }

func (d *Document) underline(at span) report.Range { return d.source.underline(d.written(at)) }

func (d *Document) lineOf(offset int) int {
	return d.source.index().position(d.written(span{offset, min(offset+1, len(d.text))}).start).line
}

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
