package validator_test

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

//go:embed testdata/plain.yaml
var plainJobSet string

func files(texts ...string) []validator.File {
	var named []validator.File
	for i, text := range texts {
		named = append(named, validator.File{Name: fmt.Sprintf("%d.yaml", i), Text: text})
	}
	return named
}

func check(texts ...string) validator.Report {
	return validator.Validate(validator.Request{Files: files(texts...)})
}

// summary is "verdict rule:line rule:line".
func summary(r validator.Report) string {
	parts := []string{string(r.Verdict)}
	for _, f := range r.Findings {
		parts = append(parts, fmt.Sprintf("%s:%d", f.Rule, f.Line))
	}
	return strings.Join(parts, " ")
}

func TestConcurrentChecksAgree(t *testing.T) {
	cases := fixtures(t)
	reports := make([][]validator.Report, 3)
	var group sync.WaitGroup
	for worker := range reports {
		reports[worker] = make([]validator.Report, len(cases))
		group.Go(func() {
			// Each starts elsewhere, so that the shared schemas grow in no fixed order.
			for n := range cases {
				i := (n + worker*len(cases)/len(reports)) % len(cases)
				reports[worker][i] = validator.Validate(cases[i].Request)
			}
		})
	}
	group.Wait()
	for i, c := range cases {
		if !reflect.DeepEqual(reports[0][i], reports[1][i]) || !reflect.DeepEqual(reports[0][i], reports[2][i]) {
			t.Errorf("%s has more than one report", c.Name)
		}
	}
}

func TestConcurrentObjectsOfOneInput(t *testing.T) {
	var request validator.Request
	for _, c := range fixtures(t) {
		request.Files = append(request.Files, validator.File{Name: c.Name, Text: c.Text()})
		request.Old = append(request.Old, c.Request.Old...)
	}
	first, second := validator.Validate(request), validator.Validate(request)
	if first.Error != "" || len(first.Objects) < len(request.Files) || !reflect.DeepEqual(first, second) {
		t.Errorf("%d objects, error %q, equal reports: %t", len(first.Objects), first.Error, reflect.DeepEqual(first, second))
	}
}

// A quota reads the jobs that come before one, while other cores are checking those.
func TestConcurrentJobsUnderAQuota(t *testing.T) {
	const jobs, allowed = 300, 50
	text := fmt.Sprintf("apiVersion: v1\nkind: ResourceQuota\nmetadata: {name: few, namespace: ml}\nspec: {hard: {count/jobsets.jobset.x-k8s.io: %d}}\n", allowed)
	for i := range jobs {
		namespace := "other"
		if i >= jobs-allowed-1 {
			namespace = "ml"
		}
		text += "---\n" + strings.Replace(plainJobSet, "name: train", fmt.Sprintf("name: train-%d\n  namespace: %s", i, namespace), 1)
	}
	if got := check(text); len(got.Findings) != 1 || got.Findings[0].Object != jobs || got.Verdict != report.Rejected {
		t.Errorf("got %s, want the last JobSet refused", summary(got))
	}
}

func TestAControllersAnnotationsCountTowardsTheLimit(t *testing.T) {
	const limit, jobsOwn = 256 << 10, len("batch.kubernetes.io/job-completion-index0")
	annotated := func(size int) string {
		return fmt.Sprintf("metadata: {annotations: {a: %s}}", strings.Repeat("x", size-len("a")))
	}
	job := "apiVersion: batch/v1\nkind: Job\nmetadata: {name: j}\nspec:\n  completionMode: Indexed\n  completions: 1\n  template:\n" +
		"    spec: {restartPolicy: Never, containers: [{name: main, image: train}]}\n    "
	for text, want := range map[string]report.Outcome{
		job + annotated(limit-jobsOwn):                        report.Passed,
		job + annotated(limit-jobsOwn+1):                      report.Failed,
		plainJobSet + "          " + annotated(limit-jobsOwn): report.Failed,
	} {
		if got := check(text).Objects[0]; got.Stages["children"] != want {
			t.Errorf("%s of %d bytes: got %v, want children %s", got.Kind, len(text), got.Stages, want)
		}
	}
}

func TestEmptyReportHasItsLists(t *testing.T) {
	got, _ := json.Marshal(check("# nothing\n---\n"))
	want := `{"verdict":"not-checked","objects":[],"findings":[],"notChecked":[{"file":"0.yaml","line":1,"reason":"The input holds no object.","object":-1}]}`
	if string(got) != want {
		t.Errorf("got %s", got)
	}
}

func TestSettingsAreRefusedWithTheChoices(t *testing.T) {
	for want, request := range map[string]validator.Request{
		"use v0.8, v0.10, v0.11, v0.12 or v0.13":    {JobSetVersion: "latest"},
		"use v0.17, v0.18 or v0.19, or none":        {KueueVersion: "v0.15"},
		"Choose v0.17, the nearest. v0.15 may lack": {KueueVersion: "0.15.3"},
		"In particular, it serves no v1beta2":       {KueueVersion: "v0.12"},
		"Choose v0.19, the nearest. v0.21 may have": {KueueVersion: "v0.21"},
		"did you mean RestartJob?":                  {FeatureGates: map[string]bool{"restartjob": true}},
		"it is in JobSet v0.13":                     {FeatureGates: map[string]bool{"JobSetActiveDeadlineSeconds": true}},
		"locked to true":                            {JobSetVersion: "0.13.0", FeatureGates: map[string]bool{"TLSOptions": false}},
		"did you mean unknown-field?":               {Ignore: []string{"unknown-fields"}},
		`"Team" is not a namespace's name`:          {Namespace: "Team"},
	} {
		request.Files = files(plainJobSet)
		got := validator.Validate(request)
		if got.Verdict != report.Unchecked || !strings.Contains(got.Error, want) || request.CheckSettings().Error() != got.Error {
			t.Errorf("got %s %q, want %q", got.Verdict, got.Error, want)
		}
	}
}

func TestIgnoredFindingsLeaveTheVerdict(t *testing.T) {
	got := validator.Validate(validator.Request{Files: files(plainJobSet + "  bogus: 1\n"), Ignore: []string{"unknown-field"}})
	if summary(got) != "ok" || got.Ignored != 1 {
		t.Errorf("got %s with %d ignored", summary(got), got.Ignored)
	}
}

func TestTheSameObjectInTwoFiles(t *testing.T) {
	got := check(plainJobSet, plainJobSet+"  bogus: 1\n")
	if got.Objects[0].Verdict != report.OK || got.Objects[1].Verdict != report.Rejected || summary(got) != "rejected unknown-field:15" {
		t.Errorf("got %s for %v", summary(got), got.Objects)
	}
}

func TestUnreadableOldFileIsReported(t *testing.T) {
	got := validator.Validate(validator.Request{Files: files(plainJobSet), Old: files("a: [")})
	if got.Verdict != report.Rejected || summary(got) != "rejected update-without-old:4 syntax-error:1" || !got.Findings[1].Old || got.Findings[1].Object != -1 {
		t.Errorf("got %s %v", got.Verdict, got.Findings)
	}
}

func TestAnUpdateThatCannotBeCheckedAsOneSaysWhy(t *testing.T) {
	const job = "apiVersion: batch/v1\nkind: Job\nmetadata: {name: train}\n" +
		"spec: {template: {spec: {restartPolicy: Never, containers: [{name: main, image: a}]}}}\n"
	update := func(from, to string) validator.Report {
		return validator.Validate(validator.Request{Files: files(job), Old: files(strings.Replace(job, from, to, 1))})
	}
	if got := update("name: main", "name: []"); len(got.NotChecked) == 0 || !strings.Contains(got.NotChecked[0].Reason, "key of the wrong type") {
		t.Errorf("got %v %s", got.NotChecked, got.Error)
	}
	got := update("name: train", "name: train, namespace: team")
	if summary(got) != "ok update-without-old:3" || !strings.Contains(got.Findings[0].Message, `The old one is in namespace "team"`) {
		t.Errorf("got %v %s", got.Findings, got.Error)
	}
}

func TestResizingASuspendedJobSaysWhichKubernetesTakesIt(t *testing.T) {
	job := func(cpu string) []validator.File {
		return files("apiVersion: batch/v1\nkind: Job\nmetadata: {name: train}\nspec:\n  suspend: true\n  template:\n    spec:\n" +
			"      restartPolicy: Never\n      containers: [{name: main, image: a, resources: {requests: {cpu: " + cpu + "}}}]\n")
	}
	for cpu, resized := range map[string]bool{"1": false, "1000m": false, "2": true} {
		got := validator.Validate(validator.Request{Files: job(cpu), Old: job("1")})
		said := slices.ContainsFunc(got.NotChecked, func(n report.NotChecked) bool { return strings.Contains(n.Reason, "Before 1.36") })
		if got.Verdict != report.OK || said != resized {
			t.Errorf("cpu %s: got %s, with %v", cpu, summary(got), got.NotChecked)
		}
	}
}
