package lsp

import (
	"maps"
	"slices"
	"time"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/repository"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/source"
)

// pause is how long typing must stop before a check starts.
const pause = 100 * time.Millisecond

// document is a text that the editor has open.
type document struct {
	uri string
	// path is in source.Disk. It is empty for a text that is not a file yet.
	path    string
	text    string
	version protocol.Integer
	// checked is nil after a change, and published is set once the editor has its findings.
	checked   *checked
	published bool
}

// name is what reports call the document.
func (d *document) name() string {
	if d.path == "" {
		return d.uri
	}
	return source.NativePath(d.path)
}

func (s *server) open(params protocol.DidOpenTextDocumentParams) {
	item := params.TextDocument
	d := &document{uri: item.URI, path: pathOf(item.URI), text: item.Text, version: item.Version}
	s.documents[d.uri] = d
	if s.canWatch {
		s.outdate(d, repository.ServesOthers(d.text))
	} else {
		s.reload(nil)
	}
}

func (s *server) change(params protocol.DidChangeTextDocumentParams) {
	d := s.documents[params.TextDocument.URI]
	if d == nil {
		return
	}
	served := repository.ServesOthers(d.text)
	for _, change := range params.ContentChanges {
		switch change := change.(type) {
		case protocol.TextDocumentContentChangeEventWhole:
			d.text = change.Text
		case protocol.TextDocumentContentChangeEvent:
			lines := splitLines(d.text)
			start := lines.offset(change.Range.Start)
			d.text = d.text[:start] + change.Text + d.text[max(start, lines.offset(change.Range.End)):]
		}
	}
	d.version = params.TextDocument.Version
	s.outdate(d, served || repository.ServesOthers(d.text))
}

func (s *server) close(params protocol.DidCloseTextDocumentParams) {
	if d := s.documents[params.TextDocument.URI]; d != nil {
		delete(s.documents, d.uri)
		s.notify(protocol.ServerTextDocumentPublishDiagnostics, protocol.PublishDiagnosticsParams{URI: d.uri, Diagnostics: []protocol.Diagnostic{}})
		s.outdate(d, true)
	}
}

// reload forgets what was read from the disk.
func (s *server) reload(any) {
	clear(s.projects)
	s.outdate(nil, true)
}

// outdate has a document checked again after a pause, with all the others if they may depend on it.
func (s *server) outdate(changed *document, others bool) {
	for _, d := range s.documents {
		if others || d == changed {
			d.checked, d.published = nil, false
		}
	}
	if s.timer == nil {
		s.timer = time.AfterFunc(pause, s.publishNext)
	}
	s.timer.Reset(pause)
}

// publishNext takes one document at a time, so that the editor's requests get their turn.
func (s *server) publishNext() {
	s.Lock()
	defer s.Unlock()
	for _, uri := range slices.Sorted(maps.Keys(s.documents)) {
		if d := s.documents[uri]; !d.published && !s.shutDown {
			d.published = true
			s.publish(d)
			s.timer.Reset(0)
			return
		}
	}
}
