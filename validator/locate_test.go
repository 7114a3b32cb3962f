package validator_test

import (
	"strings"
	"testing"

	"github.com/jobsetcheck/jobsetcheck/validator"
)

func located(message, text, old string) validator.Match {
	request := validator.Request{Files: []validator.File{{Text: text}}}
	if old != "" {
		request.Old = []validator.File{{Text: old}}
	}
	return validator.Locate(message, "", validator.Validate(request))[0]
}

func lineWith(text, word string) int {
	return strings.Count(text[:strings.LastIndex(text, word)], "\n") + 1
}

func TestLocateTakesTheFindingThatTheMessageNames(t *testing.T) {
	mounts := func(volume string) string {
		return "              volumeMounts: [{name: " + volume + ", mountPath: /m}]\n"
	}
	_, worker, _ := strings.Cut(trainYAML, "  replicatedJobs:\n")
	for name, c := range map[string]struct{ message, text, lastWord string }{
		"path": {`strict decoding error: unknown field "spec.second"`, trainYAML + "  first: 1\n  second: 2\n", "second"},
		"value": {
			`Job.batch "x" is invalid: volumeMounts[0].name: Not found: "cache"`,
			trainYAML + mounts("data") + "            - name: side\n              image: side\n" + mounts("cache"), "cache",
		},
		"object": {
			`Error when creating "a.yaml": JobSet "train-2" cannot be handled: strict decoding error: unknown field "spec.odd"`,
			trainYAML + "  odd: 1\n---\n" + strings.Replace(trainYAML, "name: train", "name: train-2", 1) + "  odd: 1\n", "odd",
		},
		"replicated job": {
			`Job.batch "train-driver-0" is invalid: spec.template.spec.containers[0].volumeMounts[0].name: Not found: "data"`,
			trainYAML + mounts("data") + strings.Replace(worker, "worker", "driver", 1) + mounts("data"), "data",
		},
	} {
		if got := located(c.message, c.text, ""); got.Finding == nil || got.Finding.Line != lineWith(c.text, c.lastWord) || got.Elsewhere {
			t.Errorf("by %s: got %+v at %+v", name, got, got.Finding)
		}
	}
}

func TestLocateAdmitsAFindingOfAnotherField(t *testing.T) {
	if got := located(`strict decoding error: unknown field "spec.second"`, trainYAML+"  first: 1\n", ""); !got.Elsewhere {
		t.Errorf("got %+v", got)
	}
}

func TestLocateSaysWhatTheInputLacks(t *testing.T) {
	const immutable = `admission webhook "vjobset.kb.io" denied the request: spec.replicatedJobs: Invalid value: []: field is immutable`
	const quota = "couldn't assign flavors to pod set worker: resource cpu unavailable in ClusterQueue"
	const queues = "---\napiVersion: kueue.x-k8s.io/v1beta2\nkind: LocalQueue\nmetadata: {name: a}\nspec: {clusterQueue: b}\n" +
		"---\napiVersion: kueue.x-k8s.io/v1beta2\nkind: ClusterQueue\nmetadata: {name: b}\nspec: {}\n"
	for _, c := range []struct{ message, text, old, needs, command string }{
		{immutable, trainYAML, "", "old", "kubectl get jobset train -o yaml"},
		{immutable, strings.Replace(trainYAML, "name: train", "name: a;b", 1), "", "old", "kubectl get jobset NAME -o yaml"},
		{immutable, trainYAML, trainYAML, "", ""},
		{quota, trainYAML, "", "queues", "kubectl get localqueues,clusterqueues,"},
		{quota, trainYAML + queues, "", "", ""},
		{"follower pod node selector not set", trainYAML, "", "pods", "kubectl get pods"},
		{"no topology domains at level: rack", trainYAML + queues, "", "nodes", "kubectl get nodes"},
	} {
		if got := located(c.message, c.text, c.old); got.Needs != c.needs || !strings.HasPrefix(got.Command, c.command) {
			t.Errorf("%s: got %+v, want %q", c.message, got, c.needs)
		}
	}
}
