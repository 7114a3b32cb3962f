package editor

import (
	"flag"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

// at makes a request for the place of the "‸" in a text.
func at(text string) Request {
	before, after, _ := strings.Cut(text, "‸")
	line := before[strings.LastIndex(before, "\n")+1:]
	return Request{Text: before + after, Line: strings.Count(before, "\n") + 1, Column: utf8.RuneCountInString(line) + 1}
}

const (
	jobSet   = "apiVersion: jobset.x-k8s.io/v1alpha2\nkind: JobSet\n"
	job      = jobSet + "spec:\n  replicatedJobs:\n  - name: driver\n  - name: worker\n"
	pod      = job + "    template:\n      spec:\n        template:\n"
	trainJob = "apiVersion: trainer.kubeflow.org/v1alpha1\nkind: TrainJob\n"
	leaders  = "apiVersion: leaderworkerset.x-k8s.io/v1\nkind: LeaderWorkerSet\n"
	cronJob  = "apiVersion: batch/v1\nkind: CronJob\n"
	queues   = "\n---\nkind: List\nitems:\n- kind: LocalQueue\n  metadata: {name: team}\n- kind: Topology\n  spec:\n    levels:\n    - nodeLabel: " +
		"example.com/rack\n"
)

func TestComplete(t *testing.T) {
	for _, c := range []struct {
		name, text string
		// pick is the item to take, and line is the cursor's line afterwards.
		pick, line string
		never      string
	}{
		{"an empty text", "‸", "apiVersion", "apiVersion: ", "spec"},
		{"the version of a kind", "kind: LocalQueue\napiVersion: ‸", "kueue.x-k8s.io/v1beta2", "apiVersion: kueue.x-k8s.io/v1beta2", "batch/v1"},
		{"the kinds of a version", "apiVersion: batch/v1\nkind: J‸", "Job", "kind: Job", "JobSet"},
		{"a half-typed field", jobSet + "spec:\n  suspend: true\n  fail‸\n  network: {}\n", "failurePolicy", "  failurePolicy:\n    ", "suspend"},
		{"a list", jobSet + "spec:\n  ‸", "replicatedJobs", "  replicatedJobs:\n  - ", "template"},
		{"a key that has its value", job + "    repl‸ics: 2", "replicas", "    replicas: 2", "name"},
		{"before a key", pod + "          spec:\n            containers:\n            - na‸image: x", "name", "            - name: \n              image: x", ""},
		{"before a key that the new one starts with", pod + "          spec:\n            containers:\n            - ‸image: x", "imagePullPolicy",
			"            - imagePullPolicy: \n              image: x", ""},
		{"before a label", jobSet + "metadata:\n  labels:\n    kue‸app: x", "kueue.x-k8s.io/queue-name", "    kueue.x-k8s.io/queue-name: \n    app: x", ""},
		{"before a JSON key", `{"kind": "Pod", "spec": {"dns‸containers": []}}`, "dnsPolicy", `{"kind": "Pod", "spec": {"dnsPolicy": , "containers": []}}`, ""},
		{"after a dash", job + "  - ‸", "template", "  - template:\n      ", "suspend"},
		{"before a dash", jobSet + "spec:\n  replicatedJobs:\n    ‸", "name", "    - name: ", "suspend"},
		{"after a list", job + "  ‸", "suspend", "  suspend: ", "replicas"},
		{"an enum", jobSet + "spec:\n  successPolicy:\n    operator: ‸ # which\n", "Any", "    operator: Any # which", "In"},
		{"a boolean", jobSet + "spec: {suspend: ‸}", "true", "spec: {suspend: true}", ""},
		{"values that the schema leaves out", pod + "          spec:\n            restartPolicy: ‸", "Never", "            restartPolicy: Never", "Always"},
		{"brackets left open", jobSet + "spec:\n  network: {subdomain: 日本, ‸\n  suspend: true", "enableDNSHostnames",
			"  network: {subdomain: 日本, enableDNSHostnames: ", "subdomain"},
		{"JSON", `{"apiVersion": "v1", "kind": "Pod", "spec": {"cont‸"}}`, "containers", `{"apiVersion": "v1", "kind": "Pod", "spec": {"containers": }}`, ""},
		{"a JSON value", "{\"kind\": \"Pod\",\r\n\"spec\": {\"dnsPolicy\": ‸}}", "None", `"spec": {"dnsPolicy": "None"}}`, ""},
		{"a label", jobSet + "metadata:\n  labels:\n    kueue‸", "kueue.x-k8s.io/queue-name", "    kueue.x-k8s.io/queue-name: ",
			"kueue.x-k8s.io/podset-required-topology"},
		{"a Pod template's annotation", pod + "          metadata:\n            annotations:\n              ‸", "kueue.x-k8s.io/podset-slice-size",
			"              kueue.x-k8s.io/podset-slice-size: ", "kueue.x-k8s.io/queue-name"},
		{"a Job template's annotation", job + "    template:\n      metadata:\n        annotations: {‸}", "alpha.jobset.sigs.k8s.io/exclusive-topology",
			"        annotations: {alpha.jobset.sigs.k8s.io/exclusive-topology: }", "kueue.x-k8s.io/podset-required-topology"},
		{"text that needs quotes", pod + "          metadata:\n            annotations:\n              kueue.x-k8s.io/podset-unconstrained-topology: ‸", "true",
			`              kueue.x-k8s.io/podset-unconstrained-topology: "true"`, ""},
		{"a queue", jobSet + "metadata:\n  labels:\n    kueue.x-k8s.io/queue-name: '‸" + queues, "team", "    kueue.x-k8s.io/queue-name: 'team'", ""},
		{"a topology level", pod + "          metadata:\n            annotations:\n              kueue.x-k8s.io/podset-required-topology: ‸" + queues,
			"example.com/rack", "              kueue.x-k8s.io/podset-required-topology: example.com/rack", "team"},
		{"an earlier job", job + "    dependsOn:\n    - name: ‸\n  - name: last", "driver", "    - name: driver", "last"},
		{"any job", job + "  successPolicy:\n    targetReplicatedJobs: [‸]", "worker", "    targetReplicatedJobs: [worker]", ""},
		{"a volume", pod + "          spec:\n            containers:\n            - args:\n              - |\n                volumes: " +
			"x\n              volumeMounts:\n              - name: ‸\n            volumes:\n            - name: data", "data", "              - name: data", ""},
		{"a TrainJob's label", trainJob + "metadata:\n  labels:\n    ‸", "kueue.x-k8s.io/queue-name", "    kueue.x-k8s.io/queue-name: ", ""},
		{"a TrainJob's resource", trainJob + "spec: {trainer: {resourcesPerNode: {limits: {‸}}}}", "cpu", "spec: {trainer: {resourcesPerNode: {limits: {cpu: }}}}",
			""},
		{"a runtime", trainJob + "spec: {runtimeRef: {name: ‸}}\n---\nkind: ClusterTrainingRuntime\nmetadata: {name: torch}\n---\nkind: " +
			"TrainingRuntime\nmetadata: {name: own}", "torch", "spec: {runtimeRef: {name: torch}}", "own"},
		{"a leader's annotation", leaders + "spec:\n  leaderWorkerTemplate:\n    leaderTemplate:\n      metadata:\n        annotations: {‸}",
			"kueue.x-k8s.io/podset-group-name", "        annotations: {kueue.x-k8s.io/podset-group-name: }", ""},
		{"a Deployment's restart policy", "apiVersion: apps/v1\nkind: Deployment\nspec:\n  template:\n    spec:\n      restartPolicy: ‸", "Always",
			"      restartPolicy: Always", "Never"},
		{"a CronJob's Job's label", cronJob + "spec:\n  jobTemplate:\n    metadata:\n      labels: {‸}", "kueue.x-k8s.io/queue-name",
			"      labels: {kueue.x-k8s.io/queue-name: }", ""},
		{"a role", "apiVersion: kubeflow.org/v2beta1\nkind: MPIJob\nspec:\n  mpiReplicaSpecs:\n    ‸", "Launcher", "    Launcher:\n      ", "Master"},
		{"a Ray group's field", "apiVersion: ray.io/v1\nkind: RayCluster\nspec:\n  workerGroupSpecs:\n  - num‸", "numOfHosts", "  - numOfHosts: ", ""},
		{"an AppWrapper's component", "kind: AppWrapper\nspec:\n  components:\n  - template:\n      apiVersion: batch/v1\n      kind: Job\n      spec:\n        ‸",
			"parallelism", "        parallelism: ", "components"},
		{"a List's item", "kind: List\nitems:\n- apiVersion: kueue.x-k8s.io/v1beta2\n  kind: LocalQueue\n  spec:\n    ‸", "clusterQueue", "    clusterQueue: ", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			r := at(c.text)
			got := Complete(r)
			find := func(label string) int {
				return slices.IndexFunc(got.Items, func(item Item) bool { return item.Label == label })
			}
			if find(c.pick) < 0 || find(c.never) >= 0 {
				t.Fatalf("want %q and not %q in %+v", c.pick, c.never, got.Items)
			}
			line := []rune(strings.Split(r.Text, "\n")[r.Line-1])
			item := got.Items[find(c.pick)]
			if after := string(line[:got.From-1]) + item.Insert + item.After + string(line[got.To-1:]); after != c.line {
				t.Errorf("got %q, want %q", after, c.line)
			}
		})
	}
}

func TestNothingToComplete(t *testing.T) {
	for _, text := range []string{jobSet + "spec: # ‸", jobSet + "# ‸", cronJob + "metadata: {labels: {‸}}", job + "    name: |\n      a\n\n      ‸\n",
		job + "    unknown:\n      ‸"} {
		if got := Complete(at(text)); got.Items == nil || len(got.Items) > 0 {
			t.Errorf("%q: got %+v", text, got.Items)
		}
	}
}

func TestOutlineIsShallow(t *testing.T) {
	var text strings.Builder
	for i := range 3 * deepest {
		text.WriteString(strings.Repeat(" ", 3*i) + "- a:\n")
	}
	e := outline(text.String())[0]
	for len(e.children) > 0 {
		e = e.children[0]
	}
	if e.depth != deepest {
		t.Errorf("the outline is %d levels deep", e.depth)
	}
}

func TestCompleteFollowsTheRelease(t *testing.T) {
	for version, want := range map[string]bool{"v0.8": false, "v0.12": true} {
		r := at(jobSet + "spec:\n  ‸")
		r.JobSetVersion = version
		if got := slices.ContainsFunc(Complete(r).Items, func(item Item) bool { return item.Label == "volumeClaimPolicies" }); got != want {
			t.Errorf("%s offers volumeClaimPolicies: %v", version, got)
		}
	}
}

func TestNoFieldsOfAProjectThatIsNotInstalled(t *testing.T) {
	r := at(leaders + "spec:\n  ‸")
	installed := Complete(r).Items
	r.Releases = map[string]string{"lws": "none"}
	if absent := Complete(r).Items; len(installed) == 0 || len(absent) > 0 {
		t.Errorf("got %d fields with the project, and %d without", len(installed), len(absent))
	}
}

func TestHover(t *testing.T) {
	for text, want := range map[string]*Info{
		job + "    rep‸licas: 2": {7, 5, 13, "replicas", Doc{Detail: "integer, default 1", Topic: "v1alpha2/JobSet.spec.replicatedJobs.replicas"}},
		pod + "          spec:\n            initContainers:\n            - ‸image: x": {12, 15, 20, "image", Doc{Detail: "string",
			Topic: "v1/Pod.spec.containers.image"}},
		jobSet + "metadata:\n  labels:\n    kueue.x-k8s.io/queue-name: te‸am" + queues: {5, 32, 36, "team", Doc{Detail: "LocalQueue"}},
		jobSet + "metadata:\n  labels:\n    a‸pp: x":                                   nil,
		job + "    unkn‸own: 2":                                                        nil,
		trainJob + "spec:\n  trainer:\n    num‸Nodes: 2": {5, 5, 13, "numNodes", Doc{Detail: "integer",
			Topic: "v1alpha1/TrainJob.spec.trainer.numNodes"}},
	} {
		if got := Hover(at(text)); (got == nil) != (want == nil) || got != nil && *got != *want {
			t.Errorf("%q: got %+v, want %+v", text, got, want)
		}
	}
	if got := Hover(at(jobSet + "metadata:\n  labels:\n    kueue.x-k8s.io/que‸ue-name: a")); got == nil || !strings.Contains(got.Description, "LocalQueue") {
		t.Errorf("a label: got %+v", got)
	}
}

var halfTyped = []string{
	pod + "          spec: {containers: [{name: \"a\", args: [b]}]}" + queues,
	job + "    dependsOn:\n    - name: &a driver # é\n    template:\n      metadata:\n        annotations:\n          a: |\n            b\n",
	`{"kind": "Pod", "metadata": {"labels": {"kueue.x-k8s.io/queue-name": ""}}, "spec": {"volumes": [1, {"name": }]}}`,
}

func FuzzAnyCursor(f *testing.F) {
	for _, text := range halfTyped {
		f.Add(text, 1, 12)
	}
	f.Fuzz(checkCursor)
}

var (
	mutations = flag.Int("mutations", 1000, "how many mutated texts to try")
	seed      = flag.Uint64("seed", 1, "the seed for the mutations")
)

// TestMutatedTexts types or deletes something, and asks near that place, as an editor does.
func TestMutatedTexts(t *testing.T) {
	pieces := []string{"", "\n", "\r\n", "\r", " ", "\t", "- ", ": ", ",", "[", "]", "{", "}", `"`, "'", `\`, " #", "|", "&", "!", "*", ".", "\n---\n", "{{",
		"日", "\nitems:\n- "}
	random := rand.New(rand.NewPCG(*seed, 2))
	for range *mutations {
		runes, place := []rune(halfTyped[random.IntN(len(halfTyped))]), 0
		for range 1 + random.IntN(4) {
			place = random.IntN(len(runes) + 1)
			runes = slices.Replace(runes, place, min(len(runes), place+random.IntN(3)), []rune(pieces[random.IntN(len(pieces))])...)
		}
		r := at(string(slices.Insert(runes, min(len(runes), place+random.IntN(3)), '‸')))
		checkCursor(t, r.Text, r.Line, r.Column)
	}
}

// checkCursor holds that nothing panics, and that what is offered or described lies on the cursor's line.
func checkCursor(t *testing.T, text string, line, column int) {
	r := Request{Text: text, Line: line, Column: column}
	got, info := Complete(r), Hover(r)
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n")
	if line < 1 || line > len(lines) {
		return
	}
	onLine := func(from, to int) bool {
		return 1 <= from && from <= to && to <= utf8.RuneCountInString(lines[line-1])+1
	}
	if len(got.Items) > 0 && !onLine(got.From, got.To) || info != nil && !onLine(info.Column, info.EndColumn) {
		t.Errorf("%q at %d:%d: got the columns %d to %d, and %+v", text, line, column, got.From, got.To, info)
	}
}
