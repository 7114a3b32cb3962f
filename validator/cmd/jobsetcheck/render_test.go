//go:build integration

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestRenderASoundRepository(t *testing.T) {
	enter(t, sound(nil))
	got := command(t, exitOK, "--render .", "").stdout
	contains(t, got, "5 objects in 1 file and 2 renderings", "JobSet train -> LocalQueue team -> ClusterQueue pool", "JobSet release-name -> LocalQueue team")
	equal(t, strings.Contains(got, "Helm template") || strings.Contains(got, "kustomize patch"), false)
}

func TestRenderNamesTheSource(t *testing.T) {
	template := sound(nil)["chart/templates/jobset.yaml"]
	for want, changed := range map[string]files{
		"chart/templates/jobset.yaml:22 unknown-field": {"chart/templates/jobset.yaml": "{{/* a\nb */ -}}\n" + template +
			"{{- if true }}\n  suspnd: true\n{{- end }}\n"},
		"chart/templates/jobset.yaml:18 quantity": {"chart/values.yaml": "memory: 1GB\n"},
		"chart/templates/jobset.yaml:18 quota": {"big.yaml": "memory: 2Gi\n",
			".jobsetcheck.yaml": "charts: [{path: chart}, {path: chart, values: [big.yaml]}]\n"},
		"chart/templates/jobset.yaml:4 ": {".jobsetcheck.yaml": "charts: [{path: chart, release: " + strings.Repeat("a", 53) + "}]\n"},
		"queues/prod/strict.yaml:5 ":     {"queues/prod/strict.yaml": strings.Replace(memoryPatch, "StrictFIFO", "Strict", 1)},
		"queues/base/queues.yaml:9 unknown-field": {
			"queues/base/queues.yaml":       strings.Replace(plainQueues, "namespaceSelector", "namespaceSelectr", 1),
			"queues/dev/kustomization.yaml": "resources: [../base]\nnamePrefix: dev-\n",
		},
	} {
		enter(t, sound(changed))
		got := errorsOf(reportOf(t, exitFailed, "--render ."))
		if place, rule, _ := strings.Cut(want, " "); !strings.HasPrefix(got, place+" ") || !strings.Contains(got, rule) || strings.Contains(got, ",") {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestRenderChecksABaseOnlyThroughItsOverlay(t *testing.T) {
	enter(t, files{
		"base/kustomization.yaml": "resources: [job.yaml]\n", "base/job.yaml": incomplete,
		"prod/kustomization.yaml": "resources: [../base]\npatches:\n- target: {kind: JobSet}\n" +
			"  patch: |\n    - {op: add, path: /spec/replicatedJobs/0/template/spec/completions, value: 2}\n",
	})
	command(t, exitOK, "--render --fix .", "")
	equal(t, textOf(t, "base/job.yaml"), incomplete)
}

func TestRenderSaysWhyItFails(t *testing.T) {
	enter(t, sound(files{"chart/templates/a.yaml": `{{ required "an image is needed" .Values.image }}`}))
	contains(t, command(t, exitFailed, "--render .", "").stdout, "chart/Chart.yaml: helm could not render it.", "an image is needed", "4 ok")
}

func TestRenderFallsBackOnKubectl(t *testing.T) {
	kubectl, err := exec.LookPath("kubectl")
	must(t, err)
	enter(t, sound(nil))
	dir := t.TempDir()
	t.Setenv("PATH", dir)
	contains(t, command(t, exitUsage, "--render .", "").stderr, "--render needs helm for chart/Chart.yaml")
	contains(t, command(t, exitUsage, "--render queues", "").stderr, "--render needs kustomize or kubectl for queues/prod/kustomization.yaml")
	must(t, os.Symlink(kubectl, filepath.Join(dir, "kubectl")))
	contains(t, command(t, exitOK, "--render queues", "").stdout, "3 objects in 0 files and 1 rendering")
}
