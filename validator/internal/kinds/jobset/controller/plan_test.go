package controller_test

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	jobset "sigs.k8s.io/jobset/api/jobset/v1alpha2"
	"sigs.k8s.io/yaml"

	jobsetkind "github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/jobset"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

func parse(t *testing.T, spec string) *jobset.JobSet {
	t.Helper()
	js := &jobset.JobSet{}
	if err := yaml.UnmarshalStrict([]byte(spec), &js.Spec); err != nil {
		t.Fatal(err)
	}
	js.Name, js.Namespace = "train", "team"
	return js
}

func planOf(js *jobset.JobSet) *report.Plan {
	return jobsetkind.Kind.Workloads(&rule.Pass{Object: &rule.Object{Name: js.Name, View: js}})[0].Plan()
}

func amounts(requests []report.Request) string {
	var parts []string
	for _, request := range requests {
		parts = append(parts, request.Name+"="+request.Amount.Text)
	}
	return strings.Join(parts, " ")
}

func equal(t *testing.T, what string, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestPlanNamesAndTotals(t *testing.T) {
	plan := planOf(parse(t, `
network: {subdomain: net}
coordinator: {replicatedJob: worker, jobIndex: 1}
volumeClaimPolicies: [{templates: [{metadata: {name: data}}]}]
replicatedJobs:
- name: setup
  replicas: 1
  template: {spec: {completionMode: NonIndexed, parallelism: 3, completions: 1, template: {spec: {
    containers: [{resources: {requests: {cpu: 500m}}}]}}}}
- name: worker
  replicas: 4
  template: {spec: {completionMode: Indexed, parallelism: 2, completions: 12, template: {spec: {
    initContainers: [{resources: {requests: {memory: 8Gi}}}, {restartPolicy: Always, resources: {requests: {cpu: 1}}}],
    containers: [{resources: {requests: {cpu: 2, memory: 1Gi}, limits: {cpu: 4, nvidia.com/gpu: 8}}}]}}}}
- {name: spare, replicas: 0, template: {}}`))
	setup, worker, spare := plan.ReplicatedJobs[0], plan.ReplicatedJobs[1], plan.ReplicatedJobs[2]

	equal(t, "service", plan.Service, "net")
	equal(t, "coordinator", plan.Coordinator, "train-worker-1-0.net")
	equal(t, "claims", plan.Claims, []string{"data-train"})
	equal(t, "Pods", plan.Pods, int64(9))
	equal(t, "total", amounts(plan.Requests), "cpu=24500m memory=64Gi nvidia.com/gpu=64")
	equal(t, "one worker", amounts(worker.PodRequests), "cpu=3 memory=8Gi nvidia.com/gpu=8")
	equal(t, "Jobs", worker.JobNames, report.Names{First: "train-worker-0", Last: "train-worker-3"})
	equal(t, "Indexed Pods", worker.PodNames, report.Names{First: "train-worker-0-0-xxxxx", Last: "train-worker-3-11-xxxxx"})
	equal(t, "host names", worker.HostNames, &report.Names{First: "train-worker-0-0.net", Last: "train-worker-3-11.net"})
	equal(t, "NonIndexed Pods", setup.PodNames.Last, "train-setup-0-xxxxx")
	equal(t, "NonIndexed host names", setup.HostNames, (*report.Names)(nil))
	equal(t, "no Jobs", spare.JobNames, report.Names{})
}

func TestPlanStartOrder(t *testing.T) {
	for spec, want := range map[string]string{
		`replicatedJobs: [{name: a}, {name: b}]`:                                                            "1[] 1[] ",
		`{startupPolicy: {startupPolicyOrder: InOrder}, replicatedJobs: [{name: a}, {name: b}, {name: c}]}`: "1[] 2[a is Ready] 3[b is Ready] ",
		`replicatedJobs: [{name: a}, {name: b, dependsOn: [{name: a, status: Complete}]}, {name: c},
  {name: d, dependsOn: [{name: b, status: Ready}, {name: c, status: Ready}]}]`: "1[] 2[a is Complete] 1[] 3[b is Ready c is Ready] ",
	} {
		got := ""
		for _, planned := range planOf(parse(t, spec)).ReplicatedJobs {
			got += fmt.Sprintf("%d%v ", planned.Step, planned.After)
		}
		equal(t, spec, got, want)
	}
}

func TestPlanDoesNotOverflow(t *testing.T) {
	const huge = `{name: a, replicas: 2147483647, template: {spec: {parallelism: 2147483647, template: {spec: {
  containers: [{resources: {requests: {cpu: 1, memory: 7Ei, example.com/x: "1e300"}}}]}}}}},`
	plan := planOf(parse(t, "replicatedJobs: ["+strings.Repeat(huge, 3)+"]"))
	equal(t, "Pods", plan.Pods, int64(math.MaxInt64))
	equal(t, "cpu", plan.Requests[0].Amount.Text, "13835058042397261827")
	if memory := plan.Requests[2].Amount; memory.Value < 1e38 || len(memory.Text) < 5 {
		t.Errorf("memory is %v", memory)
	}
	if _, err := json.Marshal(plan); err != nil {
		t.Error(err)
	}
}
