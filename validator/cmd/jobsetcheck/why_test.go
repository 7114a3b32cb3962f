package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"
)

// fakeKubectl prints the file that is named after the resource, and refuses what the file "denied" matches.
const fakeKubectl = `#!/bin/sh
echo "$*" >>calls
case $* in *"config view"*) echo default; exit;; esac
if echo "$*" | grep -qf denied; then echo "Error from server (Forbidden): you cannot list that" >&2; exit 1; fi
for word; do
  case $word in get|-*) continue;; esac
  cat "${word%%[./]*}.json" 2>/dev/null && exit
  echo "error: the server doesn't have a resource type \"$word\"" >&2; exit 1
done
`

// enterBusyCluster serves the objects of an example through fakeKubectl.
func enterBusyCluster(t *testing.T, denied string) {
	t.Helper()
	example, err := os.ReadFile("../../../docs/examples/busy/waits-for-quota.yaml")
	must(t, err)
	secrets := strings.NewReplacer(
		"- name: main\n              image", "- name: main\n              command: [run, hunter2]\n              args: [hunter2]\n"+
			"              env: [{name: TOKEN, value: hunter2}]\n              image",
		"metadata: {name: run-1}", "metadata: {name: run-1, annotations: {kubectl.kubernetes.io/last-applied-configuration: hunter2, note: hunter2, "+
			"kueue.x-k8s.io/job-owner-name: kept}}",
	)
	const node = "---\n{apiVersion: v1, kind: Node, metadata: {name: a}, status: {images: [{names: [hunter2]}], allocatable: {pods: 9, nvidia.com/gpu: 8}}}\n" +
		"---\n{apiVersion: v1, kind: Namespace, metadata: {name: default}}"
	lists := map[string][]any{}
	for document := range strings.SplitSeq(secrets.Replace(string(example))+node, "---\n") {
		var o map[string]any
		must(t, yaml.Unmarshal([]byte(document), &o))
		name := strings.Replace(strings.ToLower(o["kind"].(string))+"s.json", "jobsets", "jobset", 1)
		lists[name] = append(lists[name], o)
	}
	contents := files{"denied": denied, "bin/kubectl": fakeKubectl}
	for name, items := range lists {
		text, err := json.Marshal(map[string]any{"items": items})
		must(t, err)
		contents[name] = string(text)
	}
	enter(t, contents)
	must(t, os.Chmod("bin/kubectl", 0o755))
	folder, err := filepath.Abs("bin")
	must(t, err)
	t.Setenv("PATH", folder+string(filepath.ListSeparator)+os.Getenv("PATH"))
}

func TestWhyAnswersInTenLines(t *testing.T) {
	enterBusyCluster(t, "")
	got := command(t, exitOK, "why jobset/train --context=prod", "").stdout
	contains(t, got, "train: waits\n", `"run-1" (8)`, "Would help:")
	equal(t, strings.Count(got, "\n") <= 10, true)
	calls, err := os.ReadFile("calls")
	must(t, err)
	for call := range strings.Lines(string(calls)) {
		if !strings.HasPrefix(call, "--context=prod get ") && !strings.HasPrefix(call, "--context=prod config view") {
			t.Errorf("it ran: kubectl %s", call)
		}
	}
	contains(t, command(t, exitOK, "why jobset train --link", "").stdout, "/#")
}

func TestWhyTakesAMissingQueueAsAnErrorOnlyIfAllWasRead(t *testing.T) {
	enterBusyCluster(t, "")
	must(t, os.WriteFile("clusterqueues.json", []byte(`{"items": []}`), 0o644))
	contains(t, command(t, exitFailed, "why jobset/train", "").stdout, "never-admitted", `ClusterQueue "vision"`)
	must(t, os.WriteFile("denied", []byte("clusterqueues\n"), 0o644))
	contains(t, command(t, exitOK, "why jobset/train", "").stdout, "Could not read clusterqueues")
}

func TestExportAndLinksLeaveOutWhatMayBeSecret(t *testing.T) {
	enterBusyCluster(t, "")
	got := command(t, exitOK, "export", "")
	contains(t, got.stdout, "is complete", "name: run-1", "kind: Node", "job-owner-name: kept")
	equal(t, strings.Contains(got.stdout, "hunter2"), false)
	equal(t, got.stderr, "")
	request := requestOfJob(t)
	contains(t, request, "name: TOKEN", "- omitted")
	equal(t, strings.Contains(request, "hunter2"), false)
}

func requestOfJob(t *testing.T) string {
	t.Helper()
	cmd := whyCommand()
	cmd.SetContext(t.Context())
	var w why
	_, err := readCluster(cmd, "jobset/train", &w.given)
	must(t, err)
	return w.given.Files[0].Text
}

func TestExportCarriesOnWhereAccessIsDenied(t *testing.T) {
	enterBusyCluster(t, "--all-namespaces\nnodes\n")
	got := command(t, exitOK, "export -n default", "")
	contains(t, got.stdout, "not complete", "name: run-1")
	contains(t, got.stderr, "Cannot read nodes: Error from server (Forbidden)", "Cannot read workloads of other namespaces", "without --complete")
}

func TestWhyAndExportSayWhatStopsThem(t *testing.T) {
	enterBusyCluster(t, "get\n")
	contains(t, command(t, exitUsage, "export", "").stderr, "cannot read the cluster: Error from server")
	contains(t, command(t, exitUsage, "why train", "").stderr, "name one job")
	contains(t, command(t, exitUsage, "export -n --all", "").stderr, "not a namespace's name")
	t.Setenv("PATH", t.TempDir())
	contains(t, command(t, exitUsage, "why job/train", "").stderr, "kubectl is not on the PATH")
}
