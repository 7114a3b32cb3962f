package output

import (
	"strconv"
	"strings"
	"testing"

	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

func number(n int) report.Amount { return amount(strconv.Itoa(n), float64(n)) }

// busy is a run in which a job preempts one of two that run, whose name is given.
func busy(name string) Run {
	first := report.WorkloadRef{Name: "job-run-1-abcde", Namespace: "team", Owner: "run-1", Priority: 100}
	victim := report.WorkloadRef{Name: name, Namespace: "team"}
	now := &report.Now{
		State: report.Preempts, Reason: "It takes the place of one.", Victims: []report.WorkloadRef{victim},
		Picture: &report.Picture{
			ClusterQueue: "pool",
			Quotas: []report.QuotaBar{{
				Flavor: "t4", Resource: "gpu", Nominal: number(8), Lent: number(4), Unused: number(4), Free: number(4), Demand: number(8), Missing: number(4),
			}, {
				Flavor: "a100", Resource: "gpu", Nominal: number(16), Held: number(12), Unused: number(4), Free: number(4), Demand: number(8), Missing: number(4),
				Holders: []report.Holding{{Workload: &victim, Amount: number(4), Victim: true}, {Workload: &first, Amount: number(8)}}, Chosen: true,
			}},
			Cohorts: &report.CohortTree{Flavor: "a100", Resource: "gpu", Members: []report.CohortMember{
				{Kind: "Cohort", Name: "all", Quota: number(20), Used: number(20), Own: true, Omitted: 498},
				{Kind: "ClusterQueue", Name: "pool", Depth: 1, Quota: number(16), Used: number(12), Own: true},
				{Kind: "ClusterQueue", Name: name, Depth: 1, Quota: number(4), Used: number(8), Borrowed: number(4)},
			}},
			Topologies: []report.TopologyRoom{{PodSet: "worker", Flavor: "a100", Topology: "hall", Level: "rack", Pods: 2, Required: true, Domains: []report.DomainRoom{
				{Name: name, Capacity: 2, Free: 1}, {Name: "r2", Within: "b1", Capacity: 2, Free: 1, Chosen: true},
			}}},
		},
	}
	running := &report.Now{State: report.Running, Reason: "It was admitted.", Cluster: &report.Condition{Type: "Admitted"}}
	return Run{Report: report.Report{
		Verdict: report.OK,
		Objects: []report.Object{
			{Kind: "Job", Namespace: "team", Name: "run-1", Verdict: report.OK, Now: running},
			{Kind: "JobSet", Namespace: "team", Name: "train", Verdict: report.OK, Now: now},
		},
		Routes: []report.Route{{Object: 1, Outcome: report.Passed, Hops: []report.Hop{{Kind: "ClusterQueue", Name: "pool", At: &report.Range{}}}}},
	}}
}

func TestABusyClusterIsDrawn(t *testing.T) {
	const want = `JobSet team/train: preempts 1
  It takes the place of one.
  Preempts: team/run-2 (priority 0)

  ClusterQueue pool  (# held, x preempted, ~ lent, . unused, + to borrow; ^ this job, ! not free)
    gpu in flavor a100: needs 8, 4 free: 4 by preempting
      [########################xxxxxxxxxxxx............]
                               !!!!!!!!!!!!^^^^^^^^^^^^
      quota 16; 12 held by run-2 (4, preempted), run-1 (8); 4 unused
    gpu in flavor t4: needs 8, 4 free: 4 short
      [~~~~~~~~~~~~~~~~................]
                       ^^^^^^^^^^^^^^^^!!!!!!!!!!!!!!!!
      quota 8; 4 lent; 4 unused

  Topology hall: worker needs room for 2 Pods in one rack of flavor a100
    DOMAIN  USED          FREE
    b1/r2   [#####.....]  1 of 2  goes here
    run-2   [#####.....]  1 of 2  too few

  Cohort: use of gpu in flavor a100
    MEMBER                USED
    Cohort all            [##########]  20 of 20  498 members not shown
      ClusterQueue pool   [########..]  12 of 16  its queue
      ClusterQueue run-2  [#####+++++]  8 of 4    borrows 4

NOW      WORKLOAD        REASON
running  Job team/run-1  It was admitted.

`
	if got := printed(t, "text", busy("run-2")); !strings.HasPrefix(got, want) {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
	if got := printed(t, "text", busy(markup)); strings.ContainsAny(got, "\x1b\r\x00\u202e") {
		t.Errorf("a name acts on the terminal: %q", got)
	}
}

func TestAWaitingJobIsNoPlainOK(t *testing.T) {
	run := busy("run-2")
	run.Objects[1].Now = &report.Now{
		State: report.Waits, Reason: "It is full.", Help: []string{"Ask for 1 Pod."},
		Cluster: &report.Condition{Type: "QuotaReserved", Reason: "Pending", Message: "no room", Disagrees: true},
	}
	for range 500 {
		run.Objects = append(run.Objects, run.Objects[0])
	}
	got := printed(t, "text", run)
	for _, want := range []string{
		"JobSet team/train: waits\n  It is full.\n  Would help: Ask for 1 Pod.\n  But the cluster says: Pending: no room\n",
		"and 491 more", `ok: no error in 501 Jobs and 1 JobSet. JobSet "train" would wait now.`,
	} {
		if !strings.Contains(got, want) {
			t.Errorf("want %q in:\n%s", want, got)
		}
	}
	if run.Failed() {
		t.Error("waiting fails the run")
	}
}
