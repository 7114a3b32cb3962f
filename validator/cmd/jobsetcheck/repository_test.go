package main

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

var (
	tooLarge    = strings.Replace(queued, "512Mi", "2Gi", 1)
	plainQueues = strings.Replace(queues, ", namespace: vision", "", 1)
)

const memoryPatch = `apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: pool}
spec:
  queueingStrategy: StrictFIFO
`

// sound is a repository with one of each thing that is not a plain manifest, and no mistake.
func sound(more files) files {
	all := files{
		".git/HEAD": "", ".gitignore": "out/\n", "out/rendered.yaml": rejected,
		"jobs/train.yaml":                queued,
		"jobs/sweep.yaml":                strings.Replace(good, "name: train", "name: {{ name }}", 1),
		"chart/Chart.yaml":               "apiVersion: v2\nname: train\nversion: 1.0.0\n",
		"chart/values.yaml":              "memory: 512Mi\n",
		"chart/templates/jobset.yaml":    strings.NewReplacer("name: train", "name: {{ .Release.Name }}", "512Mi", "{{ .Values.memory }}").Replace(queued),
		"queues/base/kustomization.yaml": "resources: [queues.yaml]\n",
		"queues/base/queues.yaml":        plainQueues,
		"queues/prod/kustomization.yaml": "resources: [../base]\npatches: [{path: strict.yaml}]\n",
		"queues/prod/strict.yaml":        memoryPatch,
		"tools/broken.yaml":              "a: [\n",
		"tools/broken-ingress.yaml":      "apiVersion: networking.k8s.io/v1\nkind: Ingress\n metadata: [\n",
	}
	maps.Copy(all, more)
	return all
}

// errorsOf gives each error as "file:line rule".
func errorsOf(r report.Report) string {
	var all []string
	for _, f := range r.Findings {
		if f.Severity == report.Error {
			all = append(all, fmt.Sprintf("%s:%d %s", filepath.ToSlash(f.File), f.Line, f.Rule))
		}
	}
	return strings.Join(all, ", ")
}

func TestASoundRepositoryPasses(t *testing.T) {
	enter(t, sound(nil))
	must(t, os.Symlink("gone.yaml", "jobs/dangling.yaml"))
	contains(t, command(t, exitOK, ".", "").stdout,
		"chart/templates: Skipped 1 Helm template (jobset.yaml).", "jobs: Skipped 1 unrendered template (sweep.yaml).",
		"queues/prod: Skipped 1 kustomize patch (strict.yaml).", "jobs/dangling.yaml: It was skipped, as it cannot be read",
		"tools/broken-ingress.yaml:3: The file was skipped, as it does not parse")
	command(t, exitOK, "chart", "")
	command(t, exitFailed, "tools", "")
	command(t, exitUsage, "jobs/dangling.yaml", "")
	for _, line := range []string{"jobs/sweep.yaml", ". jobs/sweep.yaml"} {
		equal(t, errorsOf(reportOf(t, exitFailed, line)), "jobs/sweep.yaml:4 unrendered-template")
	}
	equal(t, errorsOf(reportOf(t, exitFailed, "out")), "out/rendered.yaml:18 unknown-field")

	must(t, os.WriteFile("jobs/new.yaml", []byte(rejected), 0o644))
	equal(t, errorsOf(reportOf(t, exitFailed, ".")), "jobs/new.yaml:18 unknown-field")
}

func TestExclude(t *testing.T) {
	enter(t, files{"repo/good.yaml": good, "repo/old/deep/bad.yaml": rejected, "work/a.txt": ""})
	absolute, err := filepath.Abs("repo")
	must(t, err)
	for _, glob := range []string{"old", "old/", "old/**", "repo/old", "./repo/old/*", "bad.*", "**/deep/*.{yaml,yml}", absolute + "/old"} {
		command(t, exitOK, "--exclude "+glob+" repo", "")
		command(t, exitOK, "--exclude "+glob+" "+absolute, "")
	}
	command(t, exitOK, "--exclude bad.yaml repo/good.yaml repo/old/deep/bad.yaml", "")
	command(t, exitFailed, "--exclude deep/other.yaml repo", "")
	contains(t, command(t, exitUsage, "--exclude [ repo", "").stderr, "is not a pattern")
	t.Chdir("work")
	command(t, exitOK, "--exclude ../repo/old ../repo", "")
}

func TestSettingsFile(t *testing.T) {
	enter(t, files{
		".jobsetcheck.yaml": "kueueVersion: v0.17\nnamespace: vision\nwarningsAsErrors: true\nexclude: [jobs/old]\ncontext: [admin/*.yaml]\n",
		"admin/queues.yaml": queues, "jobs/large.yaml": tooLarge, "jobs/warned.yaml": warned, "jobs/old/bad.yaml": rejected,
	})
	t.Chdir("jobs")
	got := reportOf(t, exitFailed, ".")
	equal(t, len(got.Objects), 2)
	equal(t, got.Verdict, report.NeverAdmitted)
	contains(t, command(t, exitFailed, "-", tooLarge).stdout, "Kueue v0.17", "../admin/queues.yaml:14:", "nominalQuota: 1Gi")
	contains(t, command(t, exitOK, "--kueue-version v0.19 --warnings-as-errors=false warned.yaml", "").stdout, "Kueue v0.19")
	command(t, exitFailed, "warned.yaml", "")
	command(t, exitOK, "--config none large.yaml warned.yaml", "")
	equal(t, len(reportOf(t, exitFailed, "..").Objects), 5)
	contains(t, command(t, exitUsage, "--config large.yaml .", "").stderr, `large.yaml: line 1: there is no setting "apiVersion"`)
}

func TestBaseline(t *testing.T) {
	enter(t, files{".jobsetcheck.yaml": "", "jobs/a.yaml": rejected, "jobs/b.yaml": warned})
	equal(t, command(t, exitOK, "--write-baseline .", "").stderr, ".jobsetcheck-baseline.json: wrote 2 findings\n")
	must(t, os.WriteFile("jobs/a.yaml", []byte("# Lines move.\n"+rejected), 0o644))
	t.Chdir("jobs")
	contains(t, command(t, exitOK, "--warnings-as-errors .", "").stdout, "2 ignored.")
	command(t, exitFailed, "--baseline none .", "")
	must(t, os.WriteFile("a.yaml", []byte(rejected+"  managedB: x\n"), 0o644))
	equal(t, errorsOf(reportOf(t, exitFailed, ".")), "a.yaml:19 unknown-field")
	contains(t, command(t, exitUsage, "--baseline gone.json .", "").stderr, "cannot read the baseline gone.json")
	contains(t, command(t, exitUsage, "--baseline a.yaml .", "").stderr, "it is not a baseline")
}

// pre-commit adds the changed files to a hook's entry, and splits a long list of them between runs.
func TestHooksKeepJobsWithTheirQueues(t *testing.T) {
	var hooks []struct {
		Entry         string
		PassFilenames *bool `yaml:"pass_filenames"`
	}
	must(t, yaml.Unmarshal([]byte(textOf(t, "../../../.pre-commit-hooks.yaml")), &hooks))
	equal(t, len(hooks), 2)
	enter(t, sound(nil))
	for _, hook := range hooks {
		line := strings.TrimPrefix(hook.Entry, "jobsetcheck ")
		if hook.PassFilenames == nil {
			line += " jobs/train.yaml jobs/sweep.yaml chart/templates/jobset.yaml queues/prod/strict.yaml tools/broken.yaml"
		}
		must(t, os.WriteFile("jobs/train.yaml", []byte(queued), 0o644))
		command(t, exitOK, line, "")
		must(t, os.WriteFile("jobs/train.yaml", []byte(tooLarge), 0o644))
		equal(t, reportOf(t, exitFailed, line).Verdict, report.NeverAdmitted)
	}
}
