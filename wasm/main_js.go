// Command wasm is the engine as a WebAssembly module. docs/formats.md describes its JavaScript interface.
package main

import (
	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/browser"
	"github.com/jobsetcheck/jobsetcheck/validator/editor"
	"github.com/jobsetcheck/jobsetcheck/wasm/internal/attached"
	"github.com/jobsetcheck/jobsetcheck/wasm/internal/bridge"
	"github.com/jobsetcheck/jobsetcheck/wasm/internal/saved"
	"github.com/jobsetcheck/jobsetcheck/wasm/internal/snapshot"
)

type explainRequest struct {
	Message string `json:"message"`
	SiteURL string `json:"siteURL"`
	// Report is that of the manifest behind the message, if there is one.
	Report *attached.Report `json:"report"`
}

func explain(r explainRequest) []validator.Match {
	if r.Report == nil {
		return validator.Explain(r.Message, r.SiteURL)
	}
	return validator.Locate(r.Message, r.SiteURL, r.Report.WithEveryKind())
}

type putRequest struct {
	saved.Entry
	InUse []string `json:"inUse"`
}

func main() {
	browser.BudgetMemory()
	snapshot.After(func() { warmUp(bridge.Pure(attached.New(validator.Validate).Validate)) })

	browser.FetchSchemasWith(func(name string) string { return bridge.Await("jobsetcheck", "fetchSchemas", name) })
	workspace := validator.Workspace{Progress: func(done, total int) { bridge.Notify("jobsetcheck", "onProgress", float64(done)/float64(total)) }}
	files := attached.New(workspace.Validate)
	store := saved.NewStore(&saved.IndexedDB{})
	bridge.Export("jobsetcheck", map[string]bridge.Method{
		"validate":         bridge.Pure(files.Validate),
		"excerpt":          bridge.Of(files.Excerpt),
		"folderNeeds":      bridge.Pure(browser.FolderNeeds),
		"sortFolder":       bridge.Pure(browser.SortFolder),
		"releases":         bridge.Pure(func(any) []validator.Release { return validator.Releases() }),
		"explain":          bridge.Pure(explain),
		"looksLikeMessage": bridge.Pure(validator.LooksLikeMessage),
		"complete":         bridge.Pure(editor.Complete),
		"hover":            bridge.Pure(editor.Hover),

		"listSaved":   bridge.Query(store.List),
		"getSaved":    bridge.Of(store.Get),
		"putSaved":    bridge.Action(func(r putRequest) error { return store.Put(r.Entry, r.InUse...) }),
		"deleteSaved": bridge.Action(store.Delete),
		"clearSaved":  bridge.Action(func(any) error { return store.Clear() }),
		"exportSaved": bridge.Query(store.Export),
		"importSaved": bridge.Of(store.Import),
	})
	bridge.ExportLarge("jobsetcheck", "attach", func(text string) bridge.Method {
		return bridge.Action(func(id string) error {
			files.Attach(id, text)
			return nil
		})
	})
	select {}
}
