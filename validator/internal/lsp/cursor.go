package lsp

//go:generate go run -trimpath ../../editor/descriptions descriptions.json

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"fmt"
	"strings"
	"sync"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/editor"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/repository"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

//go:embed descriptions.json
var descriptionsJSON []byte

var descriptions = sync.OnceValue(func() (byTopic map[string]string) {
	_ = json.Unmarshal(descriptionsJSON, &byTopic) // it is generated, and the tests read it
	return byTopic
})

var itemKinds = map[editor.Kind]protocol.CompletionItemKind{
	editor.Field: protocol.CompletionItemKindField, editor.Key: protocol.CompletionItemKindProperty,
	editor.Value: protocol.CompletionItemKindEnumMember, editor.Name: protocol.CompletionItemKindReference,
}

// cursor is a position in a document, with the files that its names may refer to.
type cursor struct {
	editor.Request
	*document
	context []validator.File
}

// cursorAt fails in a document that is not the server's to help with.
func (s *server) cursorAt(params protocol.TextDocumentPositionParams) (cursor, bool) {
	d := s.documents[params.TextDocument.URI]
	if d == nil || !repository.IsRelevant(d.text) && !isBeginning(d.text) || s.projectOf(d).excludes(d) {
		return cursor{}, false
	}
	c, settings := cursor{document: d, context: s.contextOf(d)}, s.projectOf(d).settings
	var others []string
	for _, file := range c.context {
		others = append(others, file.Text)
	}
	c.Request = editor.Request{
		Text: d.text, Line: int(params.Position.Line) + 1, Column: splitLines(d.text).column(params.Position),
		Other: strings.Join(others, "\n---\n"), Releases: settings.Versions(),
	}
	return c, true
}

// isBeginning reports whether a text has nothing yet but what may become a manifest's apiVersion and kind.
func isBeginning(text string) bool {
	for line := range strings.Lines(text) {
		key, _, _ := strings.Cut(strings.TrimSpace(line), ":")
		if !strings.HasPrefix("apiVersion", key) && !strings.HasPrefix("kind", key) && !strings.HasPrefix(key, "#") && key != "---" {
			return false
		}
	}
	return true
}

func (c cursor) span(from, to int) protocol.Range {
	return splitLines(c.text).span(report.Range{Line: c.Line, Column: from, EndLine: c.Line, EndColumn: to})
}

func describe(doc editor.Doc) string { return cmp.Or(doc.Description, descriptions()[doc.Topic]) }

func (s *server) complete(params protocol.TextDocumentPositionParams) []protocol.CompletionItem {
	items := []protocol.CompletionItem{}
	c, ok := s.cursorAt(params)
	if !ok {
		return items
	}
	found := editor.Complete(c.Request)
	at, escape := c.span(found.From, found.To), strings.NewReplacer(`\`, `\\`, "$", `\$`, "}", `\}`).Replace
	for i, item := range found.Items {
		edit, format := protocol.TextEdit{Range: at, NewText: item.Insert + item.After}, protocol.InsertTextFormatPlainText
		if item.After != "" && s.hasSnippets {
			edit.NewText, format = escape(item.Insert)+"$0"+escape(item.After), protocol.InsertTextFormatSnippet
		}
		items = append(items, protocol.CompletionItem{
			Label: item.Label, Kind: new(itemKinds[item.Kind]), Detail: &item.Detail, Documentation: describe(item.Doc),
			SortText: new(fmt.Sprintf("%04d", i)), TextEdit: edit, InsertTextFormat: &format, InsertTextMode: new(protocol.InsertTextModeAsIs),
		})
	}
	return items
}

func (s *server) hover(params protocol.TextDocumentPositionParams) *protocol.Hover {
	c, ok := s.cursorAt(params)
	if !ok {
		return nil
	}
	info := editor.Hover(c.Request)
	if info == nil {
		return nil
	}
	text := strings.TrimSuffix(info.Title+": "+info.Detail, ": ") + "\n\n" + describe(info.Doc)
	return &protocol.Hover{
		Contents: protocol.MarkupContent{Kind: protocol.MarkupKindPlainText, Value: strings.TrimSpace(text)},
		Range:    new(c.span(info.Column, info.EndColumn)),
	}
}

// definition prefers the document's own object to its namesakes elsewhere, as a check does.
func (s *server) definition(params protocol.TextDocumentPositionParams) (locations []protocol.Location) {
	c, ok := s.cursorAt(params)
	if !ok {
		return nil
	}
	wanted, ok := editor.Referenced(c.Request)
	if !ok {
		return nil
	}
	files := c.context
	if len(editor.Definitions(c.text, wanted)) > 0 {
		files = []validator.File{{Name: c.name(), Text: c.text}}
	}
	places := s.placesIn(c.document, c.context)
	for _, file := range files {
		for _, at := range editor.Definitions(file.Text, wanted) {
			locations = append(locations, places.locate(report.Range{File: file.Name, Line: at.Line, Column: at.Column, EndLine: at.Line, EndColumn: at.EndColumn}))
		}
	}
	return locations
}
