package validator_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/jobsetcheck/jobsetcheck/validator"
)

// exportedNodes are what a Workspace takes over from one check to the next.
var exportedNodes = numbered("---\n{apiVersion: v1, kind: Node, metadata: {name: exported-%d, uid: a}}\n", 3)

func TestWorkspaceAgreesWithValidate(t *testing.T) {
	random, cases := rand.New(rand.NewPCG(17, 1)), fixtures(t)
	var workspace validator.Workspace
	for range 120 {
		c := cases[random.IntN(len(cases))]
		request := c.Request
		request.Files = append(files(strings.Split(c.Text(), "\n---\n")...), validator.File{Name: "whole.yaml", Text: c.Text()},
			validator.File{Name: "export.yaml", Text: exportedNodes + "---\n" + plainJobSet + "---\n: {"})
		for range 4 {
			if got, want := workspace.Validate(request), validator.Validate(request); !reflect.DeepEqual(got, want) {
				t.Fatalf("%s: got %s, want %s, for %v", c.Name, summary(got), summary(want), request)
			}
			request.Files = slices.Clone(request.Files)
			switch file := &request.Files[random.IntN(len(request.Files))]; random.IntN(5) {
			case 0:
				file.Text = plainJobSet + "---\n" + file.Text
			case 1:
				request.Namespace, request.Complete = "team", !request.Complete
			case 2:
				file.Text, request.Values = strings.Replace(file.Text, "name: ", "name: ${N}", 1), map[string]string{"N": "a"}
			case 3:
				request.Values = map[string]string{"N": "B"}
			default:
				lines := strings.SplitAfter(file.Text, "\n")
				line := random.IntN(len(lines))
				file.Text = strings.Join(slices.Delete(lines, line, line+1), "")
			}
		}
	}
}

func TestWorkspaceReadsOnlyWhatChanged(t *testing.T) {
	var done, total int
	workspace := validator.Workspace{Progress: func(d, t int) { done, total = d, t }}
	queues := strings.Repeat("apiVersion: v1\nkind: Node\nmetadata: {name: a}\n---\n", 50)
	workspace.Validate(validator.Request{Files: files(plainJobSet, queues)})
	if total != len(plainJobSet)+len(queues) || done < total*9/10 {
		t.Errorf("at first read %d of %d", done, total)
	}
	workspace.Validate(validator.Request{Files: files(plainJobSet+"#", queues)})
	if total != len(plainJobSet)+1 || done != total {
		t.Errorf("then read %d of %d", done, total)
	}
}

func TestWorkspaceLetsGoOfEarlierTexts(t *testing.T) {
	const edits, padding = 50, 1 << 20
	inUse := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	var workspace validator.Workspace
	text := "# " + strings.Repeat("x", padding) + "\n"
	workspace.Validate(validator.Request{Files: files(text)})
	before := inUse()
	for i := range edits {
		text += fmt.Sprintf("---\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: c%d}\n", i)
		workspace.Validate(validator.Request{Files: files(text)})
	}
	if grown := inUse() - before; grown > edits*padding/4 {
		t.Errorf("the heap grew by %d bytes", grown)
	}
	runtime.KeepAlive(&workspace)
}
