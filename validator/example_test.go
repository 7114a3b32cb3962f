package validator_test

import (
	"fmt"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

const trainYAML = `apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: train
spec:
  replicatedJobs:
  - name: worker
    template:
      spec:
        completionMode: Indexed
        parallelism: 4
        completions: 4
        template:
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: registry.example/train:1.0
`

func ExampleValidate() {
	text := strings.Replace(trainYAML, "        completions: 4\n", "", 1)

	result := validator.Validate(validator.Request{Files: []validator.File{{Name: "train.yaml", Text: text}}})

	fmt.Println(result.Verdict)
	for _, f := range result.Findings {
		fmt.Printf("%s:%d: %s at the %s stage\n", f.File, f.Line, f.Severity, f.Stage)
	}
	// Output:
	// children-fail
	// train.yaml:11: error at the children stage
}

func ExampleValidate_update() {
	result := validator.Validate(validator.Request{
		Old:   []validator.File{{Name: "applied.yaml", Text: trainYAML}},
		Files: []validator.File{{Name: "train.yaml", Text: strings.Replace(trainYAML, "train:1.0", "train:2.0", 1)}},
	})

	fmt.Println(result.Verdict, result.Findings[0].Rule)
	// Output: rejected replicated-jobs-immutable
}

func ExampleRequest_CheckSettings() {
	fmt.Println(validator.Request{JobSetVersion: "v0.13", KueueVersion: "none"}.CheckSettings())
	fmt.Println(validator.Request{FeatureGates: map[string]bool{"RestartJobs": true}}.CheckSettings())
	// Output:
	// <nil>
	// unknown feature gate "RestartJobs"; did you mean RestartJob?
}

func ExampleApplyFixes() {
	text := trainYAML + "              resources: {requests: {memory: 512m}} # for the data loader\n"

	var safe []report.Fix
	for _, f := range validator.Validate(validator.Request{Files: []validator.File{{Text: text}}}).Findings {
		if len(f.Fixes) > 0 && f.Fixes[0].Safe {
			safe = append(safe, f.Fixes[0])
		}
	}
	fixed, applied := validator.ApplyFixes(text, safe)

	fmt.Println(applied, strings.TrimSpace(strings.TrimPrefix(fixed, trainYAML)))
	// Output: 1 resources: {requests: {memory: 512Mi}} # for the data loader
}

func ExampleExplain() {
	message := `admission webhook "vpod.kb.io" denied the request: follower pod node selector not set`

	fmt.Println(validator.Explain(message, "https://example.org")[0].URL)
	fmt.Println(len(validator.Explain("the printer is out of paper", "")))
	// Output:
	// https://example.org/rules/leader-not-scheduled/
	// 0
}

func ExampleLooksLikeMessage() {
	fmt.Println(validator.LooksLikeMessage(`The JobSet "train" is invalid: spec.suspend: Invalid value`))
	fmt.Println(validator.LooksLikeMessage(trainYAML))
	// Output:
	// true
	// false
}

func ExampleRules() {
	for _, r := range validator.Rules() {
		if r.ID == "unknown-field" {
			fmt.Println(r.Stage, r.Severity, validator.RuleURL("https://example.org", r.ID))
		}
	}
	// Output: apply error https://example.org/rules/unknown-field/
}

func ExampleReleases() {
	for _, r := range validator.Releases() {
		if r.Default {
			fmt.Println(r.Project, r.Version)
		}
	}
	// Output:
	// JobSet v0.12
	// Kueue v0.19
	// LeaderWorkerSet v0.9
	// Kubeflow Trainer v2.2
	// KubeRay v1.6
	// Kubeflow Training Operator v1.9
	// MPI Operator v0.8
	// AppWrapper v1.2
}

func ExampleRuleURL() {
	fmt.Println(validator.RuleURL("https://example.org/check", "leader-missing"))
	// Output: https://example.org/check/rules/leader-missing/
}

func ExampleExampleURL() {
	fmt.Println(validator.ExampleURL("https://example.org", "leader-missing"))
	// Output: https://example.org/#example=leader-missing
}

func ExampleErrorURL() {
	fmt.Println(validator.ErrorURL("https://example.org", "leader pod not yet scheduled"))
	// Output: https://example.org/#error=leader%20pod%20not%20yet%20scheduled
}

func ExamplePlaygroundURL() {
	link, err := validator.PlaygroundURL(validator.Request{
		Files: []validator.File{{Text: trainYAML}}, JobSetVersion: "v0.13", SiteURL: "https://example.org",
	})
	if err != nil {
		fmt.Println(err)
		return
	}

	// The compressed manifest follows.
	fmt.Println(link[:strings.LastIndex(link, "=")+1])
	// Output: https://example.org/#v=2&jobset=v0.13&m=
}
