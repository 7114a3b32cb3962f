package controller_test

import (
	"strings"
	"testing"

	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/utils/ptr"
	jobset "sigs.k8s.io/jobset/api/jobset/v1alpha2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/fieldpath"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/job/jobcontroller"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/jobset/controller"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
)

func cluster(t *testing.T, version string) release.Cluster {
	t.Helper()
	chosen, err := release.Choose(release.Versions{"jobset": version}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return chosen
}

const twoJobs = `
volumeClaimPolicies: [{templates: [{metadata: {name: unused}}, {metadata: {name: data}}]}]
replicatedJobs:
- {name: driver, groupName: control, replicas: 2, template: {}}
- name: worker
  groupName: compute
  replicas: 10
  template: {spec: {parallelism: 2, completions: 12, template: {spec: {
    volumes: [{name: own}], containers: [{volumeMounts: [{name: data}], ports: [{containerPort: 80}]}]}}}}`

func TestLastJobByRelease(t *testing.T) {
	js := parse(t, twoJobs)
	before := js.DeepCopy()
	job := controller.Jobs(js, cluster(t, "v0.12"))[1].Object
	equal(t, "name", job.Name, "train-worker-9")
	equal(t, "global index", job.Spec.Template.Labels[jobset.JobGlobalIndexKey], "11")
	equal(t, "group index", job.Annotations[jobset.JobGroupIndexKey], "9")
	equal(t, "claim", job.Spec.Template.Spec.Volumes[1].PersistentVolumeClaim.ClaimName, "data-train")
	pod, _ := jobcontroller.Pod(job, jobcontroller.LastIndex(&job.Spec))
	equal(t, "host name", pod.Spec.Hostname, "train-worker-9-11")
	equal(t, "the JobSet afterwards", js, before)

	equal(t, "group in v0.8", controller.Jobs(js, cluster(t, "v0.8"))[1].Object.Labels[jobset.GroupNameKey], "")
	equal(t, "ports in v0.12", len(controller.Service(js, cluster(t, "v0.12")).Object.Spec.Ports), 0)
	equal(t, "ports in v0.13", controller.Service(js, cluster(t, "v0.13")).Object.Spec.Ports[0].Name, "tcp-80")
}

func TestJobOrigins(t *testing.T) {
	js := parse(t, twoJobs)
	js.Annotations = map[string]string{jobset.ExclusiveKey: "rack"}
	origin := controller.Jobs(js, cluster(t, ""))[1].Origin
	for path, want := range map[string]string{
		"metadata.name":                                                   "spec.replicatedJobs[1].name",
		"spec.completions":                                                "spec.replicatedJobs[1].template.spec.completions",
		"spec.template.spec.subdomain":                                    "metadata.name",
		"spec.template.spec.volumes[0].name":                              "spec.replicatedJobs[1].template.spec.template.spec.volumes[0].name",
		"spec.template.spec.volumes[1].name":                              "spec.volumeClaimPolicies[0].templates[1].metadata.name",
		"metadata.labels[" + jobset.GroupNameKey + "]":                    "spec.replicatedJobs[1].groupName",
		"spec.template.metadata.annotations[" + jobset.ExclusiveKey + "]": "metadata.annotations[" + jobset.ExclusiveKey + "]",
	} {
		equal(t, path, string(origin(fieldpath.Path(path))), want)
	}
}

func TestLongPodNameKeepsItsIndex(t *testing.T) {
	indexed := &batchv1.JobSpec{CompletionMode: ptr.To(batchv1.IndexedCompletion)}
	equal(t, "Indexed", jobcontroller.PodName(strings.Repeat("a", 60), indexed, 10), strings.Repeat("a", 54)+"-10-xxxxx")
	equal(t, "NonIndexed", jobcontroller.PodName(strings.Repeat("a", 60), &batchv1.JobSpec{}, 0), strings.Repeat("a", 58)+"xxxxx")
}
