package validator_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

const (
	unusedQuota       = "couldn't assign flavors to pod set worker: insufficient unused quota for nvidia.com/gpu in flavor a100, 4 more needed"
	describedWorkload = `$ kubectl describe workload jobset-train-5c1f0
Name:         jobset-train-5c1f0
Namespace:    default
Labels:       kueue.x-k8s.io/job-uid=9e7b
API Version:  kueue.x-k8s.io/v1beta2
Kind:         Workload
Status:
  Conditions:
    Message:               ` + unusedQuota + `
    Reason:                Pending
Events:
  Type     Reason   Age   From             Message
  ----     ------   ----  ----             -------
  Warning  Pending  4s    kueue-admission  ` + unusedQuota + "\n"
)

func notes(r report.Report) []report.Finding {
	return slices.DeleteFunc(slices.Clone(r.Findings), func(f report.Finding) bool { return f.Severity != report.Note })
}

func TestPrintedTextMixesWithManifests(t *testing.T) {
	for name, printed := range map[string]string{
		"a description": describedWorkload,
		"its events":    describedWorkload[strings.Index(describedWorkload, "Events:"):],
		"a table":       "LAST SEEN   TYPE      REASON    OBJECT       MESSAGE\n4s          Warning   Pending   workload/w   " + unusedQuota + "\n",
		"a JSON log":    fmt.Sprintf("{\"level\":\"info\",\"msg\":\"start\"}\n{\"level\":\"error\",\"error\":%q}\n", unusedQuota),
		"a klog line":   "I0105 09:00:00.000000       1 scheduler.go:1] " + unusedQuota + "\n",
	} {
		for order, text := range []string{printed + plainJobSet, plainJobSet + printed, plainJobSet + "---\n" + printed, printed + "\n---\n" + plainJobSet} {
			for _, newline := range []string{"\n", "\r\n"} {
				got := check(strings.ReplaceAll(text, "\n", newline))
				said := notes(got)
				if got.Verdict != report.OK || len(got.Objects) != 1 || len(got.Findings) != 2 || len(said) != 1 || got.Findings[0].Rule != "printed-text" {
					t.Fatalf("%s, order %d: got %s", name, order, summary(got))
				}
				line := strings.Split(text, "\n")[said[0].Line-1]
				if !strings.Contains(line, "unused quota") || !strings.Contains(said[0].Message, "4 more nvidia.com/gpu") ||
					said[0].SeeAlso[0].Rule != "waiting-for-quota" {
					t.Errorf("%s, order %d: got %+v", name, order, said[0])
				}
			}
		}
	}
}

func TestADescriptionAloneIsExplainedButNotChecked(t *testing.T) {
	got := check(describedWorkload)
	if summary(got) != "not-checked cluster-message:9" || got.Needs[0].Command != "kubectl get workload jobset-train-5c1f0 -n default -o yaml" {
		t.Errorf("got %s, %v", summary(got), got.Needs)
	}
}

func TestMessagesStandBesideTheirJob(t *testing.T) {
	pod := func(name string) string {
		return "---\napiVersion: v1\nkind: Pod\nmetadata: {name: " + name + ", uid: u}\nspec: {containers: [{name: main, image: a}]}\n" +
			"status: {conditions: [{type: PodScheduled, status: 'False', message: '0/3 nodes are available: 3 Insufficient cpu.'}]}\n"
	}
	const event = "---\napiVersion: events.k8s.io/v1\nkind: Event\nmetadata: {name: e}\nregarding: {kind: Workload, name: jobset-train-5c1f0}\n" +
		"reason: Evicted\nnote: Exceeded the PodsReady timeout default/jobset-train-5c1f0\n"
	text := plainJobSet + pod("train-worker-0-0-abcde") + pod("train-worker-0-1-fghij") + pod("other-abcde") + event
	said := notes(check(text))
	if len(said) != 2 || said[0].Object != 0 || said[1].Object != 0 || said[1].Rule != "pods-ready-timeout" ||
		!strings.HasPrefix(said[0].Message, `Condition PodScheduled of Pod "train-worker-0-0-abcde": 3 Nodes have too little free cpu`) {
		t.Errorf("got %+v", said)
	}
	if got := validator.Validate(validator.Request{Files: files(text), Ignore: []string{"cluster-message"}}); len(notes(got)) != 1 || got.Ignored != 1 {
		t.Errorf("with a rule ignored: got %s", summary(got))
	}
}

// Each want is a rule, and words of its details.
func TestExplainGivesEveryCauseWithItsNumbers(t *testing.T) {
	for message, want := range map[string][]string{
		unusedQuota + ", untolerated taint {example.com/spot  NoSchedule <nil>} in flavor spot. Pending the preemption of 2 workload(s)": {
			`waiting-for-quota: 4 more nvidia.com/gpu of ResourceFlavor "a100"`, "waiting-for-quota: evicting 2",
			`flavor-taint-not-tolerated: example.com/spot of ResourceFlavor "spot"`,
		},
		`{"error":"couldn't assign flavors to pod set w: insufficient quota for cpu in flavor f, previously considered podsets requests (0) + ` +
			`current podset request (32) \u003e maximum capacity (24)"}`: {"quota-exceeded: needs 32 cpu"},
		"0/9 nodes are available: 1 node(s) had untolerated taint {gpu: true}, 2 node(s) were unschedulable, 6 Insufficient nvidia.com/gpu. " +
			"preemption: 0/9 nodes are available: 9 Insufficient memory.": {
			"no-node-fits: 1 Node has a taint that the Pod does not tolerate, {gpu: true}.", "no-node-fits: 2 Nodes have been cordoned",
			"no-node-fits: 6 Nodes have too little free nvidia.com/gpu",
		},
		"0/3 nodes are available: 1 node(s) exceed max volume count, 2 node(s) lack a licence.": {
			"no-node-fits: 1 Node has no place for one more volume.", "no-node-fits: 2 Nodes have been ruled out for another reason: node(s) lack a licence.",
		},
		"0/3 nodes are available: pod has unbound immediate PersistentVolumeClaims. preemption: 0/3 nodes are available: 3 Preemption is not helpful.": {
			"no-node-fits: a PersistentVolumeClaim of the Pod has no volume yet",
		},
		`0/3 nodes are available: persistentvolumeclaim "data" not found.`: {
			"no-node-fits: a PersistentVolumeClaim of the Pod is missing",
		},
		`pods "a" is forbidden: exceeded quota: team, requested: cpu=6, used: cpu=0, limited: cpu=4`:            {"resource-quota-exceeded: allows only 4"},
		`pods "a" is forbidden: exceeded quota: team, requested: cpu=2, used: cpu=3, limited: cpu=4`:            {"resource-quota-too-small: 3 of the 4"},
		`Error from server (NotFound): error when creating "a.yaml": namespaces "ml" not found`:                 {`namespace-missing: Namespace "ml"`},
		`no matches for kind "JobSet" in version "jobset.x-k8s.io/v1alpha2"`:                                    {"crd-missing: no kind JobSet"},
		`failed calling webhook "mjob.kb.io": Post "https://w.svc:443/m": dial tcp: connection refused`:         {`webhook-unreachable: No Pod serves`},
		`pods "a" is forbidden: violates PodSecurity "baseline:latest": host namespaces (hostNetwork=true)`:     {"pod-security-refusal: host namespaces"},
		"Preempted to accommodate a workload (UID: a, JobUID: b) due to prioritization in the ClusterQueue":     {"workload-evicted: higher priority"},
		"NAME      READY   STATUS            RESTARTS   AGE\ntrain-0   0/1     SchedulingGated   0          5m": {`status-table: Pod "train-0"`},
	} {
		matches := validator.Explain(message, "")
		var got []string
		for _, match := range matches {
			for _, detail := range match.Details {
				got = append(got, match.Rule+": "+detail)
			}
		}
		explained := len(got) == len(want) && len(matches[0].Details) > 0
		for _, each := range want {
			rule, words, _ := strings.Cut(each, ": ")
			explained = explained && slices.ContainsFunc(got, func(d string) bool { return strings.HasPrefix(d, rule) && strings.Contains(d, words) })
		}
		if !explained {
			t.Errorf("%s\ngot %q, want %q", message, got, want)
		}
	}
}
