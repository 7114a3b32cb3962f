package lsp

import (
	"context"
	"encoding/json"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/sourcegraph/jsonrpc2"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/source"
)

const job = `apiVersion: batch/v1
kind: Job
metadata: {name: train}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - {args: [😀名], nmae: main, image: a}
`

type object = map[string]any

// client is the least of editors. The test with Neovim is the command's.
type client struct {
	*testing.T
	conn     *jsonrpc2.Conn
	dir      string
	notified chan string
	stop     func()
}

func start(t *testing.T, files map[string]string) *client {
	c := &client{T: t, dir: t.TempDir(), notified: make(chan string, 100)}
	for name, text := range files {
		c.save(name, text)
	}
	ours, theirs := net.Pipe()
	clean := make(chan bool)
	go func() { clean <- Serve(theirs, theirs, Options{}) }()
	c.conn = jsonrpc2.NewConn(t.Context(), jsonrpc2.NewBufferedStream(ours, jsonrpc2.VSCodeObjectCodec{}),
		jsonrpc2.HandlerWithError(func(_ context.Context, _ *jsonrpc2.Conn, r *jsonrpc2.Request) (any, error) {
			c.notified <- string(*r.Params)
			return nil, nil
		}))
	if err := c.conn.Call(t.Context(), "textDocument/hover", object{}, nil); err == nil {
		t.Error("a request before initialize was answered")
	}
	c.call("initialize", object{"rootUri": c.uri("")})
	c.stop = func() {
		c.call("shutdown", nil)
		c.notify("exit", nil)
		if !<-clean {
			t.Error("the exit was not clean")
		}
	}
	return c
}

func (c *client) save(name, text string) {
	if err := os.WriteFile(filepath.Join(c.dir, name), []byte(text), 0o644); err != nil {
		c.Fatal(err)
	}
}

func (c *client) uri(name string) string { return uriOf(source.DiskPath(filepath.Join(c.dir, name))) }

func (c *client) call(method string, params any) string {
	var result json.RawMessage
	if err := c.conn.Call(c.Context(), method, params, &result); err != nil {
		c.Fatal(err)
	}
	return string(result)
}

func (c *client) notify(method string, params any) {
	if err := c.conn.Notify(c.Context(), method, params); err != nil {
		c.Fatal(err)
	}
}

func (c *client) open(uri, text string) {
	c.notify("textDocument/didOpen", object{"textDocument": object{"uri": uri, "text": text, "version": 1}})
}

// expect requires the next notification to hold some text.
func (c *client) expect(part string) {
	c.Helper()
	select {
	case got := <-c.notified:
		if !strings.Contains(got, part) {
			c.Fatalf("no %s in %s", part, got)
		}
	case <-time.After(time.Minute):
		c.Fatalf("nothing came, and %s should", part)
	}
}

func TestPositionsCountUTF16(t *testing.T) {
	all := splitLines("\uFEFFa😀b\r\n名\rc\n")
	for _, c := range []struct{ line, column, character, offset int }{{1, 1, 1, 3}, {1, 3, 4, 8}, {1, 4, 5, 9}, {2, 2, 1, 14}, {3, 1, 0, 15}, {4, 1, 0, 17}} {
		at := protocol.Position{Line: protocol.UInteger(c.line - 1), Character: protocol.UInteger(c.character)}
		if all.position(c.line, c.column) != at || all.column(at) != c.column || all.offset(at) != c.offset {
			t.Errorf("%+v: got %v, column %d and offset %d", c, all.position(c.line, c.column), all.column(at), all.offset(at))
		}
	}
	if got := all.offset(protocol.Position{Line: 9}); got != 17 {
		t.Errorf("past the end is at %d", got)
	}
}

func TestATextThatIsNoFileYet(t *testing.T) {
	c := start(t, nil)
	defer c.stop()
	c.open("untitled:1", job)
	c.expect(`"range":{"end":{"character":26,"line":8},"start":{"character":22,"line":8}}`)
	c.notify("textDocument/didChange", object{"textDocument": object{"uri": "untitled:1", "version": 2}, "contentChanges": []object{{"text": "ki"}}})
	c.expect(`"diagnostics":[],"uri":"untitled:1","version":2`)
	got := c.call("textDocument/completion", object{"textDocument": object{"uri": "untitled:1"}, "position": object{"line": 0, "character": 2}})
	if !strings.Contains(got, `"label":"kind"`) {
		t.Errorf("got %s", got)
	}
}

func TestSettingsAreReadAgainWhenTheyChange(t *testing.T) {
	c := start(t, map[string]string{".jobsetcheck.yaml": "exlude: [a.yaml]"})
	defer c.stop()
	c.open(c.uri("a.yaml"), job)
	c.expect("did you mean exclude?")
	c.expect("unknown-field")
	c.save(".jobsetcheck.yaml", "exclude: [a.yaml]")
	c.notify("workspace/didChangeWatchedFiles", object{})
	c.expect(`"diagnostics":[]`)
}

func TestTheBaselineIsHonoured(t *testing.T) {
	const known = `{"file": "a.yaml", "object": "Job train", "rule": "unknown-field", "severity": "error", "path": "spec.template.spec.containers[0].nmae"}`
	c := start(t, map[string]string{".jobsetcheck-baseline.json": `{"version": 1, "findings": [` + known + `]}`})
	defer c.stop()
	c.open(c.uri("a.yaml"), job)
	c.expect(`"diagnostics":[]`)
}

func TestTheModuleHasNoProtocolLibrary(t *testing.T) {
	list := exec.Command("go", "list", "-deps", "../../../wasm")
	list.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	out, err := list.Output()
	if got := string(out); err != nil || !strings.Contains(got, "validator/editor") || strings.Contains(got, "glsp") || strings.Contains(got, "jsonrpc2") {
		t.Errorf("%v:\n%s", err, got)
	}
}
