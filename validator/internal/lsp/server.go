// Package lsp is the editor server. Only the command line imports it, so its protocol libraries stay out of the WebAssembly module.
package lsp

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/sourcegraph/jsonrpc2"
	protocol "github.com/tliron/glsp/protocol_3_16"
)

const (
	serverName         = "jobsetcheck"
	codeNotInitialized = -32002
)

// Options are what the command line tells the server.
type Options struct{ Version, SiteURL string }

// server is one editor's session. Its methods run under its lock.
type server struct {
	Options
	sync.Mutex
	conn  *jsonrpc2.Conn
	timer *time.Timer

	initialized, shutDown bool
	canWatch, hasSnippets bool
	roots                 []string
	documents             map[string]*document // by URI
	projects              map[projectKey]*project
	// complaints has the faults in settings that the user has been told of.
	complaints map[string]bool
}

// Serve answers an editor until it leaves, and reports whether it asked for a shutdown first.
func Serve(in io.Reader, out io.Writer, options Options) bool {
	s := &server{Options: options, documents: map[string]*document{}, projects: map[projectKey]*project{}, complaints: map[string]bool{}}
	stream := jsonrpc2.NewBufferedStream(struct {
		io.ReadCloser
		io.Writer
	}{io.NopCloser(in), out}, jsonrpc2.VSCodeObjectCodec{})
	<-jsonrpc2.NewConn(context.Background(), stream, jsonrpc2.HandlerWithError(s.handle).SuppressErrClosed()).DisconnectNotify()
	s.Lock()
	defer s.Unlock()
	clear(s.documents)
	return s.shutDown
}

type method func(*server, json.RawMessage) (any, error)

var methods = map[string]method{
	protocol.MethodInitialize:                         request((*server).initialize),
	protocol.MethodInitialized:                        notification((*server).watchFiles),
	protocol.MethodShutdown:                           notification(func(s *server, _ any) { s.shutDown = true }),
	protocol.MethodWorkspaceDidChangeWorkspaceFolders: notification((*server).changeFolders),
	protocol.MethodWorkspaceDidChangeWatchedFiles:     notification((*server).reload),
	protocol.MethodTextDocumentDidSave:                notification((*server).reload),
	protocol.MethodTextDocumentDidOpen:                notification((*server).open),
	protocol.MethodTextDocumentDidChange:              notification((*server).change),
	protocol.MethodTextDocumentDidClose:               notification((*server).close),
	protocol.MethodTextDocumentCodeAction:             request((*server).codeActions),
	protocol.MethodTextDocumentCompletion:             request((*server).complete),
	protocol.MethodTextDocumentHover:                  request((*server).hover),
	protocol.MethodTextDocumentDefinition:             request((*server).definition),
}

func request[Params, Result any](answer func(*server, Params) Result) method {
	return func(s *server, raw json.RawMessage) (any, error) {
		var params Params
		if err := json.Unmarshal(raw, &params); err != nil {
			return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidParams, Message: err.Error()}
		}
		return answer(s, params), nil
	}
}

func notification[Params any](take func(*server, Params)) method {
	return request(func(s *server, params Params) any {
		take(s, params)
		return nil
	})
}

func (s *server) handle(_ context.Context, conn *jsonrpc2.Conn, r *jsonrpc2.Request) (result any, err error) {
	s.Lock()
	defer s.Unlock()
	defer func() {
		if fault := recover(); fault != nil {
			err = &jsonrpc2.Error{Code: jsonrpc2.CodeInternalError, Message: fmt.Sprint("internal error: ", fault)}
		}
	}()
	s.conn = conn
	params := json.RawMessage("null")
	if r.Params != nil {
		params = *r.Params
	}
	switch handler := methods[r.Method]; {
	case r.Method == protocol.MethodExit:
		return nil, conn.Close()
	case handler == nil && r.Notif:
		return nil, nil
	case handler == nil:
		return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeMethodNotFound, Message: "unknown method " + r.Method}
	case !s.initialized && r.Method != protocol.MethodInitialize:
		return nil, &jsonrpc2.Error{Code: codeNotInitialized, Message: "the server is not initialized"}
	case s.shutDown:
		return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidRequest, Message: "the server is shut down"}
	default:
		return handler(s, params)
	}
}

// notify can fail only once the editor has gone, which ends Serve.
func (s *server) notify(method string, params any) {
	_ = s.conn.Notify(context.Background(), method, params)
}
