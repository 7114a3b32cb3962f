package lsp

import (
	"fmt"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/repository"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/source"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

var severities = map[report.Severity]protocol.DiagnosticSeverity{
	report.Error: protocol.DiagnosticSeverityError, report.Warning: protocol.DiagnosticSeverityWarning, report.Note: protocol.DiagnosticSeverityInformation,
}

// checked is a document's findings, each with its diagnostic.
type checked struct {
	findings    []report.Finding
	diagnostics []protocol.Diagnostic
}

func (s *server) publish(d *document) {
	defer func() {
		if fault := recover(); fault != nil {
			s.complain(d.name(), fmt.Errorf("internal error: %v", fault))
		}
	}()
	s.notify(protocol.ServerTextDocumentPublishDiagnostics,
		protocol.PublishDiagnosticsParams{URI: d.uri, Version: new(protocol.UInteger(max(0, d.version))), Diagnostics: s.check(d).diagnostics})
}

func (s *server) check(d *document) *checked {
	if d.checked != nil {
		return d.checked
	}
	d.checked = &checked{diagnostics: []protocol.Diagnostic{}}
	if !repository.IsRelevant(d.text) || !s.projectOf(d).checks(d) {
		return d.checked
	}
	context := s.contextOf(d)
	r, places := s.validate(d, context), s.placesIn(d, context)
	if r.Error != "" {
		s.complain(d.name(), fmt.Errorf("the check could not finish: %s", r.Error))
	}
	for _, f := range r.Findings {
		if f.File == d.name() || f.Object >= 0 && r.Objects[f.Object].File == d.name() {
			d.checked.findings = append(d.checked.findings, f)
			d.checked.diagnostics = append(d.checked.diagnostics, diagnostic(r, f, places))
		}
	}
	return d.checked
}

// validate checks a document, and leaves out what the baseline knows.
func (s *server) validate(d *document, context []validator.File) report.Report {
	p := s.projectOf(d)
	request := p.settings
	request.Files = []validator.File{{Name: d.name(), Text: d.text}}
	known := source.BaselineOf(p.config)
	r, err := known.Subtract(repository.Check(validator.Validate, request, context))
	if err != nil {
		s.complain(known.Name, err)
	}
	return r
}

// diagnostic puts a finding that is written in another file, such as a runtime, at the start of the object that it fails.
func diagnostic(r report.Report, f report.Finding, places places) protocol.Diagnostic {
	if f.Object >= 0 && r.Objects[f.Object].File != f.File {
		o := r.Objects[f.Object]
		f.Related, f.Range = append([]report.Related{{Message: "written here", Range: f.Range}}, f.Related...), report.Range{File: o.File, Line: o.Line}
	}
	d := protocol.Diagnostic{
		Range: places.locate(f.Range).Range, Severity: new(severities[f.Severity]), Source: new(serverName), Message: f.Message,
		Code: &protocol.IntegerOrString{Value: f.Rule}, CodeDescription: &protocol.CodeDescription{HRef: f.URL},
	}
	for _, related := range f.Related {
		if related.File != "" {
			d.RelatedInformation = append(d.RelatedInformation, protocol.DiagnosticRelatedInformation{Location: places.locate(related.Range), Message: related.Message})
		}
	}
	return d
}
