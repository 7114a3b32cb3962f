package repository

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/jobsetcheck/jobsetcheck/validator"
)

const (
	job   = "apiVersion: batch/v1\nkind: Job\nmetadata:\n  name: train\n"
	queue = "apiVersion: kueue.x-k8s.io/v1beta2\nkind: LocalQueue\nmetadata:\n  name: team\nspec:\n  clusterQueue: pool\n"
)

func sorted(texts map[string]string) (names string, folder Folder) {
	var files []validator.File
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		if Needs(name) {
			files = append(files, validator.File{Name: "top/" + name, Text: texts[name]})
		}
	}
	folder = Sort(files)
	for _, file := range folder.Request.Files {
		names += " " + strings.TrimPrefix(file.Name, "top/")
	}
	return strings.TrimSpace(names), folder
}

func TestRoles(t *testing.T) {
	cases := map[string]struct {
		text string
		want Role
	}{
		"job.yaml":                    {job, Manifest},
		"crlf.yaml":                   {"\uFEFF" + strings.ReplaceAll(job, "\n", "\r\n"), Manifest},
		"script.yaml":                 {job + "spec: {template: {spec: {containers: [{args: [\"echo ${HOME}\"]}]}}}\n", Manifest},
		"broken-job.yaml":             {job + " spec: [\n", Manifest},
		"patch-embedding.yaml":        {job, Manifest},
		"helm.yaml":                   {strings.Replace(job, "train", "{{ .Values.name }}", 1), Template},
		"jinja.yaml":                  {"{% if on %}\n" + job + "{% endif %}\n", Template},
		"envsubst.yaml":               {strings.Replace(job, "train", "${NAME}", 1), Template},
		"chart/Chart.yaml":            {"apiVersion: v2\nname: chart\n", Unrelated},
		"chart/templates/a/job.yaml":  {job, ChartTemplate},
		"other/templates/job.yaml":    {job, Manifest},
		"directive.yaml":              {job + "$patch: delete\n", Patch},
		"overlay/kustomization.yaml":  {"resources: [a-patch.yaml]\npatches: [{path: ../shared/size.yaml}]\npatchesStrategicMerge: [old.yaml]\n", Unrelated},
		"overlay/old.yaml":            {job, Patch},
		"overlay/a-patch.yaml":        {job, Manifest},
		"overlay/unused_patch.yaml":   {job, Patch},
		"overlay/patches/unused.yaml": {job, Patch},
		"overlay/patch-size-16.yaml":  {job, Manifest},
		"overlay/dispatch.yaml":       {job, Manifest},
		"shared/size.yaml":            {job, Patch},
		"playbook.yaml":               {"- hosts: all\n  tasks:\n  - k8s: {definition: {apiVersion: batch/v1, kind: Job}}\n", Unrelated},
		"broken-ingress.yaml":         {"apiVersion: networking.k8s.io/v1\nkind: Ingress\n metadata: [\n", Broken},
	}
	fsys := fstest.MapFS{}
	for name, c := range cases {
		fsys[name] = &fstest.MapFile{Data: []byte(c.text)}
	}
	files := (&Scanner{FS: fsys}).Scan(".").Files
	if len(files) != len(cases) {
		t.Errorf("got %d files of %d", len(files), len(cases))
	}
	for _, file := range files {
		if want := cases[file.Path].want; file.Role != want {
			t.Errorf("%s has the role %d, want %d", file.Path, file.Role, want)
		}
	}
}

func TestIgnoredAndExcludedFiles(t *testing.T) {
	got, folder := sorted(map[string]string{
		".gitignore": "# built\r\nout/\r\n*.gen.yaml\r\n!keep.gen.yaml\r\n/root.yaml\r\n", "sub/.gitignore": "local.yaml\n!b.gen.yaml\n",
		ConfigName:   "exclude: [legacy/, '**/*.{bad,old}.yaml']\ncontext: [legacy/q*.yaml]\nkueueVersion: v0.17\n",
		"out/a.yaml": job, "a.gen.yaml": job, "keep.gen.yaml": job, "root.yaml": job, "local.yaml": job,
		"sub/root.yaml": job, "sub/local.yaml": job, "sub/b.gen.yaml": job, "sub/x.bad.yaml": job,
		"legacy/a.yaml": job, "legacy/queue.yaml": queue, ".hidden/a.yaml": job, "node_modules/a.yaml": job,
	})
	if want := "keep.gen.yaml local.yaml sub/b.gen.yaml sub/root.yaml legacy/queue.yaml"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if folder.Request.KueueVersion != "v0.17" || len(folder.NotChecked) > 0 {
		t.Errorf("got %+v", folder)
	}
}

func TestAFolderOfTemplatesTakesOneEntry(t *testing.T) {
	_, folder := sorted(map[string]string{"Chart.yaml": "name: a\n", "templates/a.yaml": job, "templates/b.yaml": "{{ include \"b\" . }}\n"})
	const want = "Skipped 2 Helm templates (a.yaml and b.yaml). jobsetcheck --render checks the chart."
	if got := folder.NotChecked; len(got) != 2 || got[0].File != "top/templates" || got[0].Reason != want {
		t.Errorf("got %+v", got)
	}
}

func TestMistakesInTheSettings(t *testing.T) {
	for text, want := range map[string]string{
		"exlude: [a]":               `line 1: there is no setting "exlude"; did you mean exclude?`,
		"charts: [{pth: a}]":        "did you mean path?",
		"charts: [{values: [a]}]":   "needs a path",
		"exclude: a":                "must be a list",
		"complete: maybe":           "true or false",
		"exclude: ['[']":            "is not a pattern",
		"ignore: [unknown-feild]":   "did you mean unknown-field",
		"kueueVersion: v0.1":        "is not supported",
		"context: [nowhere/*.yaml]": "no file or folder matches",
		"a: [":                      "line 1",
	} {
		if got, folder := sorted(map[string]string{ConfigName: text, "a.yaml": job}); got != "a.yaml" || !strings.Contains(folder.NotChecked[0].Reason, want) {
			t.Errorf("%s: got %q and %+v, want %q", text, got, folder.NotChecked, want)
		}
	}
}

func TestAnObjectOfTheRequestHidesItsNamesakeInTheContext(t *testing.T) {
	other := strings.Replace(queue, "team", "other", 1)
	var got string
	Check(func(r validator.Request) validator.Report {
		got = r.Files[1].Text
		return validator.Validate(r)
	}, validator.Request{Files: []validator.File{{Name: "own", Text: queue}}}, []validator.File{{Name: "context", Text: queue + "---\n" + other}})
	if want := strings.Repeat("\n", 6) + "---\n" + other; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
