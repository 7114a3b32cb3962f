package lsp

import (
	"slices"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// fixAllKind is the action that editors can run on save.
const fixAllKind = "source.fixAll.jobsetcheck"

func (s *server) codeActions(params protocol.CodeActionParams) []protocol.CodeAction {
	actions, d := []protocol.CodeAction{}, s.documents[params.TextDocument.URI]
	if d == nil {
		return actions
	}
	asked := func(kind string) bool {
		return slices.ContainsFunc(params.Context.Only, func(only string) bool { return kind == only || strings.HasPrefix(kind, only+".") })
	}
	result, lines := s.check(d), splitLines(d.text)
	action := func(title, kind string, edits []report.Edit) protocol.CodeAction {
		changes := make([]protocol.TextEdit, len(edits))
		for i, edit := range edits {
			changes[i] = protocol.TextEdit{Range: lines.span(edit.Range), NewText: edit.Text}
		}
		return protocol.CodeAction{Title: title, Kind: &kind, Edit: &protocol.WorkspaceEdit{Changes: map[string][]protocol.TextEdit{d.uri: changes}}}
	}
	var safe []report.Fix
	for i, f := range result.findings {
		at := result.diagnostics[i].Range
		isHere := at.Start.Line <= params.Range.End.Line && params.Range.Start.Line <= at.End.Line
		for _, fix := range f.Fixes {
			if len(fix.Edits) == 0 || fix.Edits[0].File != d.name() {
				continue
			}
			if fix.Safe {
				safe = append(safe, fix)
			}
			if isHere && (len(params.Context.Only) == 0 || asked(protocol.CodeActionKindQuickFix)) {
				quick := action(fix.Title, protocol.CodeActionKindQuickFix, fix.Edits)
				quick.Diagnostics, quick.IsPreferred = result.diagnostics[i:i+1], &fix.Safe
				actions = append(actions, quick)
			}
		}
	}
	if len(safe) > 0 && asked(fixAllKind) {
		fixed, _ := validator.ApplyFixes(d.text, safe)
		whole := report.Range{Line: 1, Column: 1, EndLine: len(lines) + 1, EndColumn: 1}
		actions = append(actions, action("Apply the fixes that have one right answer", fixAllKind,
			[]report.Edit{{Range: whole, Text: strings.TrimPrefix(fixed, byteOrderMark)}}))
	}
	return actions
}
