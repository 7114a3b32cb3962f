package lsp

import (
	"context"
	"slices"

	protocol "github.com/tliron/glsp/protocol_3_16"
)

// initializeParams has only what the server reads, as later versions of the protocol change the types of other capabilities.
type initializeParams struct {
	RootURI          string
	WorkspaceFolders []protocol.WorkspaceFolder
	Capabilities     struct {
		Workspace struct {
			DidChangeWatchedFiles struct{ DynamicRegistration bool }
		}
		TextDocument struct {
			Completion struct {
				CompletionItem struct{ SnippetSupport bool }
			}
		}
	}
}

func (s *server) initialize(params initializeParams) protocol.InitializeResult {
	s.initialized = true
	s.canWatch = params.Capabilities.Workspace.DidChangeWatchedFiles.DynamicRegistration
	s.hasSnippets = params.Capabilities.TextDocument.Completion.CompletionItem.SnippetSupport
	if len(params.WorkspaceFolders) == 0 {
		params.WorkspaceFolders = []protocol.WorkspaceFolder{{URI: params.RootURI}}
	}
	s.changeFolders(protocol.DidChangeWorkspaceFoldersParams{Event: protocol.WorkspaceFoldersChangeEvent{Added: params.WorkspaceFolders}})
	return protocol.InitializeResult{
		ServerInfo: &protocol.InitializeResultServerInfo{Name: serverName, Version: &s.Version},
		Capabilities: protocol.ServerCapabilities{
			TextDocumentSync:   protocol.TextDocumentSyncOptions{OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindIncremental), Save: true},
			CodeActionProvider: protocol.CodeActionOptions{CodeActionKinds: []string{protocol.CodeActionKindQuickFix, fixAllKind}},
			CompletionProvider: &protocol.CompletionOptions{TriggerCharacters: []string{" ", "/"}},
			HoverProvider:      true,
			DefinitionProvider: true,
			Workspace: &protocol.ServerCapabilitiesWorkspace{
				WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{Supported: new(true), ChangeNotifications: &protocol.BoolOrString{Value: true}},
			},
		},
	}
}

// watchFiles asks to be told of changes on the disk. Without that, the server reads it again whenever a file is opened or saved.
func (s *server) watchFiles(any) {
	if !s.canWatch {
		return
	}
	watchers := []protocol.FileSystemWatcher{{GlobPattern: "**/*.{yaml,yml,json}"}, {GlobPattern: "**/{.gitignore,Kustomization}"}}
	// The answer is not awaited, as it could not be read until this returns.
	_, _ = s.conn.DispatchCall(context.Background(), protocol.ServerClientRegisterCapability, protocol.RegistrationParams{Registrations: []protocol.Registration{{
		ID: "files", Method: protocol.MethodWorkspaceDidChangeWatchedFiles, RegisterOptions: protocol.DidChangeWatchedFilesRegistrationOptions{Watchers: watchers},
	}}})
}

func (s *server) changeFolders(params protocol.DidChangeWorkspaceFoldersParams) {
	for _, folder := range params.Event.Removed {
		s.roots = slices.DeleteFunc(s.roots, func(root string) bool { return root == pathOf(folder.URI) })
	}
	for _, folder := range params.Event.Added {
		if root := pathOf(folder.URI); root != "" {
			s.roots = append(s.roots, root)
		}
	}
	s.reload(nil)
}
