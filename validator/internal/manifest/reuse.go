package manifest

import (
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest/parse"
)

// decodeKey is all that decides a document's value.
type decodeKey struct {
	text        string
	format      parse.Format
	aliasGrowth int
}

// keptDocument is what an earlier version of the file worked out. Its root is nil unless a place was needed.
type keptDocument struct {
	decoded parse.Decoded
	root    *parse.Node
}

func (d *Document) decodeKey() decodeKey {
	return decodeKey{d.Text, d.format, parse.AliasGrowth(len(d.source.read.Text))}
}

// Keep prepares a source for more than one check. It takes over the values and places of the documents that it shares with
// an earlier version of the file, which may be nil. Call it before any is parsed.
func (s *Source) Keep(earlier *Source) {
	s.kept = map[decodeKey]keptDocument{}
	if earlier == nil {
		return
	}
	for _, whole := range earlier.Documents() {
		for _, d := range append([]*Document{whole}, whole.items...) {
			if d.decoded != nil && d.covers == nil {
				s.kept[d.decodeKey()] = keptDocument{*d.decoded, d.root}
			}
		}
	}
}

func (d *Document) decodeOwnText() (result parse.Decoded, err error) {
	if d.source.kept == nil || d.isVariant {
		return parse.Decode(d.Text, d.format, len(d.source.read.Text))
	}
	if kept, known := d.source.kept[d.decodeKey()]; known {
		result, d.root = kept.decoded, kept.root
	} else {
		text := d.Text
		if d.format != parse.AsJSON {
			// The value may outlive this version of the file, and must not keep all of it alive.
			text = strings.Clone(text)
		}
		result, err = parse.Decode(text, d.format, len(d.source.read.Text))
	}
	if err == nil {
		d.decoded = &result
	}
	return result, err
}

// Renew gives an object its allowance for edits again, for another check.
func (o *Object) Renew() {
	o.editWork.Store(0)
	o.document.readBack.Store(0)
}
