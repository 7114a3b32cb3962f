package queuerules_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

func kueueObject(kind, name, spec string) string {
	return fmt.Sprintf("---\napiVersion: kueue.x-k8s.io/v1beta2\nkind: %s\nmetadata: {name: %s}\nspec: {%s}\n", kind, name, spec)
}

// clusterQueue has the flavors a, b and so on, with these quotas of cpu.
func clusterQueue(name, more string, quotas ...int) string {
	var flavors []string
	for i, quota := range quotas {
		flavors = append(flavors, fmt.Sprintf("{name: %c, resources: [{name: cpu, nominalQuota: %d}]}", 'a'+i, quota))
	}
	return kueueObject("ClusterQueue", name,
		"namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: ["+strings.Join(flavors, ", ")+"]}], "+more)
}

func localQueue(name, clusterQueue string) string {
	return kueueObject("LocalQueue", name, "clusterQueue: "+clusterQueue)
}

var flavors = kueueObject("ResourceFlavor", "a", "") + kueueObject("ResourceFlavor", "b", "")

// job has Pods of 1 cpu.
func job(name, queue string, pods int, annotations string) string {
	return fmt.Sprintf(`---
apiVersion: batch/v1
kind: Job
metadata: {name: %s, labels: {kueue.x-k8s.io/queue-name: %s}, annotations: {%s}}
spec:
  parallelism: %d
  template:
    spec: {restartPolicy: Never, containers: [{name: main, image: train, resources: {requests: {cpu: 1}}}]}
`, name, queue, annotations, pods)
}

func check(texts ...string) validator.Report {
	request := validator.Request{Complete: true}
	for i, text := range texts {
		request.Files = append(request.Files, validator.File{Name: fmt.Sprintf("%d.yaml", i), Text: text})
	}
	return validator.Validate(request)
}

// sketch puts a route on one line.
func sketch(r report.Route) string {
	parts := []string{string(r.Outcome)}
	for _, hop := range r.Hops {
		parts = append(parts, strings.TrimSpace(hop.Name+" "+hop.Problem))
	}
	for _, set := range r.PodSets {
		parts = append(parts, fmt.Sprintf("%d/%d Pods", set.Pods, max(set.Wanted, set.Pods)))
		for _, flavor := range set.Flavors {
			cpu := flavor.Resources[0]
			parts = append(parts, fmt.Sprintf("%s %s of %s+%s %t", flavor.Name, cpu.Demand.Text, cpu.Nominal.Text, cpu.Borrowable.Text, flavor.Assigned))
		}
	}
	return strings.Join(parts, "; ")
}

func TestRoutes(t *testing.T) {
	const inCohort = "cohortName: lab"
	lender := clusterQueue("spare", inCohort, 4)
	for _, c := range []struct{ name, queues, job, want string }{
		{"the first flavor that fits", clusterQueue("pool", "", 3, 4), job("train", "team", 4, ""),
			"passed; team; pool; 4/4 Pods; a 4 of 3+0 false; b 4 of 4+0 true"},
		{"borrowing comes before the next flavor", lender + clusterQueue("pool", inCohort, 3, 4), job("train", "team", 4, ""),
			"passed; team; pool; lab; 4/4 Pods; a 4 of 3+4 true"},
		{"unless the queue says otherwise", lender + clusterQueue("pool", inCohort+", flavorFungibility: {whenCanBorrow: TryNextFlavor}", 3, 4),
			job("train", "team", 4, ""),
			"passed; team; pool; lab; 4/4 Pods; a 4 of 3+4 false; b 4 of 4+0 true"},
		{"partial admission", clusterQueue("pool", "", 7), job("train", "team", 20, `kueue.x-k8s.io/job-min-parallelism: "2"`),
			"passed; team; pool; 7/20 Pods; a 7 of 7+0 true"},
		{"no ClusterQueue", "", job("train", "team", 1, ""), "failed; team; pool does not exist"},
		{"an inactive ClusterQueue", clusterQueue("pool", "", 1, 1, 1), job("train", "team", 1, ""),
			"failed; team; pool inactive; 1/1 Pods; a 1 of 1+0 true"},
	} {
		got := check(flavors + c.queues + localQueue("team", "pool") + c.job)
		if len(got.Routes) != 1 {
			t.Fatalf("%s: %d routes; %v", c.name, len(got.Routes), got.Findings)
		}
		if route := sketch(got.Routes[0]); route != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, route, c.want)
		}
	}
}

func outcomes(r validator.Report) []report.Outcome {
	var all []report.Outcome
	for _, o := range r.Objects {
		if o.Kind == "Job" {
			all = append(all, o.Stages[report.Queue])
		}
	}
	return all
}

func TestOverlays(t *testing.T) {
	base := flavors + localQueue("team", "pool") + clusterQueue("pool", "cohortName: lab", 2)
	small, large := clusterQueue("spare", "cohortName: lab", 1), clusterQueue("spare", "cohortName: lab", 6)
	got := outcomes(check(base,
		small+job("train", "team", 4, ""),
		large+job("train", "team", 4, ""),
		job("fits-both", "team", 3, "")+job("fits-one", "team", 4, "")+job("fits-neither", "team", 9, "")))
	if want := []report.Outcome{report.Failed, report.Passed, report.Passed, report.Skipped, report.Failed}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestOverlaysUnderNestedCohorts(t *testing.T) {
	base := flavors + localQueue("team", "pool") + clusterQueue("pool", "cohortName: lab", 1) + clusterQueue("steady", "cohortName: shop", 1) +
		kueueObject("Cohort", "lab", "parentName: campus") + kueueObject("Cohort", "shop", "parentName: campus") +
		kueueObject("Cohort", "annex", "parentName: campus")
	got := outcomes(check(base,
		clusterQueue("spare", "cohortName: annex", 2)+job("train", "team", 4, ""),
		clusterQueue("spare", "cohortName: annex", 1)+job("train", "team", 4, ""),
		clusterQueue("spare", "cohortName: elsewhere", 9)+job("train", "team", 3, "")+job("small", "team", 2, "")))
	if want := []report.Outcome{report.Passed, report.Failed, report.Failed, report.Passed}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestJobsOfOneShapeDoNotShareTheirNodes(t *testing.T) {
	const node = `---
apiVersion: v1
kind: Node
metadata: {name: n1, labels: {kubernetes.io/hostname: n1}}
status: {allocatable: {cpu: 2, pods: 9}, conditions: [{type: Ready, status: "True"}]}
`
	setUp := node + kueueObject("Topology", "hosts", "levels: [{nodeLabel: kubernetes.io/hostname}]") +
		kueueObject("ResourceFlavor", "a", "topologyName: hosts, nodeLabels: {kubernetes.io/hostname: n1}") + clusterQueue("pool", "", 9) + localQueue("team", "pool")
	choosy := strings.Replace(job("choosy", "team", 2, ""), "restartPolicy", "nodeSelector: {disk: ssd}, restartPolicy", 1)
	got := outcomes(check(setUp + job("one", "team", 2, "") + job("two", "team", 2, "") + job("larger", "team", 3, "") + choosy))
	if want := []report.Outcome{report.Passed, report.Passed, report.Failed, report.Failed}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestEachFileHasItsOwnConfiguration(t *testing.T) {
	const config = "apiVersion: config.kueue.x-k8s.io/v1beta2\nkind: Configuration\n"
	const excluding = config + "resources: {excludeResourcePrefixes: [cpu]}\n"
	got := outcomes(check(flavors+localQueue("team", "pool")+clusterQueue("pool", "", 2),
		excluding+job("free", "team", 4, ""),
		config+job("charged", "team", 4, ""),
		job("either", "team", 4, "")+job("small", "team", 2, "")+job("lost", "elsewhere", 1, "")))
	if want := []report.Outcome{report.Passed, report.Failed, report.Skipped, report.Passed, report.Failed}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestKueueMeetsALimitRangeBeforeThePodsDo(t *testing.T) {
	for item, want := range map[string]report.Verdict{
		"type: Container, min: {cpu: 2}":                  report.NeverAdmitted,
		"type: Container, max: {cpu: 2}":                  report.OK,
		"type: Container, maxLimitRequestRatio: {cpu: 2}": report.ChildrenFail, // Kueue does not mind that there is no limit.
		"type: Pod, max: {cpu: 2}":                        report.ChildrenFail,
	} {
		limitRange := "---\napiVersion: v1\nkind: LimitRange\nmetadata: {name: sizes}\nspec: {limits: [{" + item + "}]}\n"
		got := check(flavors + localQueue("team", "pool") + clusterQueue("pool", "", 2) + limitRange + job("train", "team", 1, ""))
		if got.Verdict != want || len(got.Findings) > 1 {
			t.Errorf("%s: got %s with %v, want %s", item, got.Verdict, got.Findings, want)
		}
	}
}

func TestBrokenQueueFailsEveryJobWithOneFinding(t *testing.T) {
	got := check(clusterQueue("pool", "", 4) + localQueue("team", "pool") + job("one", "team", 1, "") + job("two", "team", 1, ""))
	if len(got.Findings) != 1 || !slices.Equal(outcomes(got), []report.Outcome{report.Failed, report.Failed}) {
		t.Errorf("got %v with %v", outcomes(got), got.Findings)
	}
}

// BenchmarkQueues shows, as time per queue, whether one large cohort costs more than its share.
func BenchmarkQueues(b *testing.B) {
	for _, n := range []int{20, 200, 2000} {
		var text strings.Builder
		text.WriteString(flavors)
		for i := range n {
			name := fmt.Sprintf("q%d", i)
			text.WriteString(clusterQueue(name, "cohortName: lab", 2, 2) + localQueue(name, name) + job(name, name, 4, ""))
		}
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				if got := check(text.String()); got.Verdict != report.OK {
					b.Fatal(got.Verdict)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*n), "µs/queue")
		})
	}
}

func TestACohortTreePastTheLimitIsNotChecked(t *testing.T) {
	for _, cohortOfQueue := range []string{"c1", "c100"} {
		for levels, want := range map[int]report.Verdict{100: report.NeverAdmitted, 101: report.OK} {
			text := flavors + clusterQueue("pool", "cohortName: "+cohortOfQueue, 1) + localQueue("team", "pool") + job("train", "team", 2, "")
			for i := 1; i < levels; i++ {
				text += kueueObject("Cohort", fmt.Sprint("c", i+1), fmt.Sprint("parentName: c", i))
			}
			got := check(text)
			said := slices.ContainsFunc(got.NotChecked, func(n report.NotChecked) bool { return strings.Contains(n.Reason, "100 deep") })
			if got.Verdict != want || said != (want == report.OK) {
				t.Errorf("a queue in %s of %d levels: got %s, with %v", cohortOfQueue, levels, got.Verdict, got.NotChecked)
			}
		}
	}
}
