package manifest

import (
	"sync"
	"sync/atomic"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/parse"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/paste"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/position"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/template"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// Document is what kubectl reads in one go: the text between two "---" lines, or one JSON value.
type Document struct {
	source *Source
	at     position.Span // in the source's text as read
	format parse.Format
	// onlyJSON is set where the file leaves kubectl no other way to read it, even if a template is read as YAML here.
	onlyJSON bool
	// isVariant marks a variant, which is only asked whether it parses.
	isVariant bool
	// The text that is parsed. Spans in a document are in this text.
	position.Rewrite
	// covers is set for a template that parses only with its placeholders covered, as they are in text.
	covers                []template.Cover
	mayRepeat, stopsEarly bool
	// variables holds the names that the document uses, and whether each needs a value.
	variables map[string]bool
	// ignoredRules is filled by the source's findIgnored.
	ignoredRules []IgnoredRule

	unusualLinesOnce sync.Once
	unusualLines     bool
	// readBack counts the bytes read again after edits.
	readBack atomic.Int64

	// A large List has a document for each item, and is the list of those.
	items []*Document
	list  *Document

	parseOnce sync.Once
	found     contents
	// decoded is set if the text as written is sound, for the next version of the file.
	decoded *parse.Decoded

	treeOnce sync.Once
	root     *parse.Node
}

// Parse returns the document's object, or a List's items. An empty document gives nothing.
// Different documents may be parsed at the same time. A later call gives the same objects, with their allowance for edits renewed.
func (d *Document) Parse() ([]*Object, []Fault) {
	d.parseOnce.Do(func() {
		var byItem bool
		if d.found, byItem = d.parseByItem(); !byItem {
			d.found.objects, d.found.faults = d.parseWhole()
			d.source.noteRead(d.at)
		}
	})
	for _, o := range d.found.objects {
		o.Renew()
	}
	return d.found.objects, d.found.faults
}

func (d *Document) parseWhole() ([]*Object, []Fault) {
	result, fault := d.decode()
	if _, isObject := result.Value.(map[string]any); fault != nil || !isObject && result.Value != nil || paste.HasStrayKey(result.Value) {
		result, fault = d.explainNonObject(result, fault)
	} else if isNameless(result.Value) {
		fault = d.pasteFault(result.Value, nil)
	}
	if fault != nil {
		return nil, []Fault{*fault}
	}
	if result.Value == nil {
		return nil, nil
	}
	d.mayRepeat, d.stopsEarly = result.MayRepeat, result.StopsEarly
	var found contents
	found.add(d, result.Value, nil)
	d.findPlaceholders(found.objects)
	return found.objects, found.faults
}

// explainNonObject looks for the reason why a document is not an object: pasting changed it, or is a template.
func (d *Document) explainNonObject(result parse.Decoded, fault *Fault) (parse.Decoded, *Fault) {
	if d.format == parse.AsSeparator || fault != nil && fault.Kind == PastLimit {
		return result, fault
	}
	if pasted := d.pasteFault(result.Value, fault); pasted != nil {
		return result, pasted
	}
	return d.decodeTemplate(result, fault)
}

// variant returns the document as it would be with splices made.
func (d *Document) variant(splices []position.Splice) *Document {
	v := &Document{source: d.source, at: d.at, format: d.format, isVariant: true, Rewrite: position.NewRewrite(d.Text, splices)}
	if v.format == parse.AsJSON || v.format == parse.AsBrokenJSON {
		v.format = parse.AsFailedJSON
	}
	return v
}

func (d *Document) decode() (parse.Decoded, *Fault) {
	result, err := d.decodeOwnText()
	if err != nil {
		return parse.Decoded{}, d.syntaxFault(err)
	}
	return result, nil
}

// tree returns the document's places. They are worked out on first use, as most documents have no finding.
func (d *Document) tree() *parse.Node {
	d.treeOnce.Do(func() {
		if d.root == nil {
			d.root = parse.Tree(d.Text, d.format)
		}
	})
	return d.root
}

// written maps a span of the document to the source's text as written.
func (d *Document) written(at position.Span) position.Span {
	return d.source.read.Back(d.Back(at).Shift(d.at.Start))
}

func (d *Document) underline(at position.Span) report.Range { return d.source.underline(d.written(at)) }

func (d *Document) lineOf(offset int) int {
	return d.source.index().Position(d.written(position.Between(offset, min(offset+1, len(d.Text)))).Start).Line
}

// MaxDocuments is how many documents, or objects, an input may hold.
const MaxDocuments = parse.MaxDocuments
