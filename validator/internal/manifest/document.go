package manifest

import (
	"errors"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/template"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// Document is what kubectl reads in one go: the text between two "---" lines, or one JSON value.
type Document struct {
	source *Source
	at     span // in the source's text as read
	format format
	// onlyJSON is set where the file leaves kubectl no other way to read it, even if a template is read as YAML here.
	onlyJSON bool
	// trial marks a variant, which is only asked whether it parses.
	trial bool
	// The text that is parsed. Spans in a document are in this text.
	rewrite
	// covers is set for a template that parses only with its placeholders covered, as they are in text.
	covers                []template.Cover
	mayRepeat, stopsEarly bool
	// variables holds the names that the document uses, and whether each needs a value.
	variables map[string]bool
	// ignoredRules is filled by the source's findIgnored.
	ignoredRules []IgnoredRule

	oddOnce sync.Once
	odd     bool
	// readBack counts the bytes read again after edits.
	readBack atomic.Int64

	treeOnce sync.Once
	root     *node
}

// Parse returns the document's object, or a List's items. An empty document gives nothing.
// Call it once for each document; different documents may be parsed at the same time.
func (d *Document) Parse() ([]*Object, []Fault) {
	result, fault := d.decode()
	if _, isObject := result.value.(map[string]any); fault != nil || !isObject && result.value != nil || hasStrayKey(result.value) {
		result, fault = d.salvage(result, fault)
	} else if isNameless(result.value) {
		fault = d.damage(result.value, nil)
	}
	if fault != nil {
		return nil, []Fault{*fault}
	}
	if result.value == nil {
		return nil, nil
	}
	d.mayRepeat, d.stopsEarly = result.mayRepeat, result.stopsEarly
	var found contents
	found.add(d, result.value, nil)
	d.findPlaceholders(found.objects)
	return found.objects, found.faults
}

// salvage looks for the reason why a document is not an object: it was damaged in pasting, or is a template.
func (d *Document) salvage(result decoded, fault *Fault) (decoded, *Fault) {
	if d.format == asSeparator || fault != nil && fault.Kind == PastLimit {
		return result, fault
	}
	if damage := d.damage(result.value, fault); damage != nil {
		return result, damage
	}
	return d.decodeTemplate(result, fault)
}

// variant returns the document as it would be with splices made.
func (d *Document) variant(splices []splice) *Document {
	v := &Document{source: d.source, at: d.at, format: d.format, trial: true, rewrite: rewritten(d.text, splices)}
	if v.format == asJSON || v.format == asBrokenJSON {
		v.format = asFailedJSON
	}
	return v
}

func (d *Document) decode() (decoded, *Fault) {
	decode := decodeYAML
	switch {
	case d.format == asSeparator:
		return decoded{}, d.separatorFault()
	case hasTooManyValues(d.text):
		return decoded{}, d.valuesFault()
	case looksTooDeep(d.text):
		return decoded{}, d.depthFault()
	case d.format == asJSON || d.format == asBrokenJSON:
		decode = decodeJSON
	case mayHaveAliases(d.text):
		// The tree is not kept, as it is seldom needed again.
		root, err := yamlTree(d.text)
		if errors.Is(err, errTooDeep) {
			return decoded{}, d.syntaxFault(err)
		}
		if err == nil {
			if culprit := d.excessiveAlias(root); culprit != nil {
				return decoded{}, d.aliasFault(culprit.span)
			}
		}
	}
	result, err := decode(d.text)
	if err != nil {
		return decoded{}, d.syntaxFault(err)
	}
	return result, nil
}

// tree returns the document's places. They are worked out on first use, as most documents have no finding.
// Where they cannot be, the tree is one scalar, the first line.
func (d *Document) tree() *node {
	d.treeOnce.Do(func() {
		d.root = &node{span: d.firstLine()}
		if hasTooManyValues(d.text) || looksTooDeep(d.text) {
			return
		}
		if d.format == asJSON {
			d.root = jsonTree(d.text, 0)
		} else if root, err := yamlTree(d.text); err == nil {
			d.root = root
		}
	})
	return d.root
}

// firstLine returns the first line that is not empty, a comment or the separator.
func (d *Document) firstLine() span {
	at := skipSpace(d.text, len(d.text)-len(strings.TrimPrefix(d.text, byteOrderMark)))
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
func (d *Document) written(at span) span { return d.source.read.back(d.back(at).shift(d.at.start)) }

func (d *Document) underline(at span) report.Range { return d.source.underline(d.written(at)) }

func (d *Document) lineOf(offset int) int {
	return d.source.index().position(d.written(span{offset, min(offset+1, len(d.text))}).start).line
}
