package start

import (
	"encoding/json"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/admission"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/handover"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/memo"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/queuerules/route"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/start/nodefit"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

var noNodeFits = &rule.Rule{
	ID: "no-node-fits", Stage: rule.Start,
	Summary: "No Node takes the Pods, for their selector, affinity, size or tolerations, so they stay Pending.",
	Advice:  "Change what the message names, or have the cluster's admin add such Nodes.",
	Explains: []string{
		"0/* nodes are available:", "node(s) didn't match Pod's node affinity/selector", "node(s) had untolerated taint",
		"node(s) were unschedulable", "nodes are available: *Insufficient ", "FailedScheduling",
		"pod didn't trigger scale-up", "node(s) didn't match pod topology spread constraints (missing required label)",
	},
	Check: func(p *rule.Pass) {
		if len(rule.Objects[corev1.Node](p.Input)) > 0 {
			forEachPod(checkNodes)(p)
		}
	},
}

// forEachPod makes a Check that runs on the Pods that an input object is or gets, and that are yet to be scheduled in this cluster.
func forEachPod(check func(*rule.Pass, *corev1.Pod)) func(*rule.Pass) {
	return func(p *rule.Pass) {
		if pod, isPod := p.View.(*corev1.Pod); isPod {
			// A Pod that has a Node, or a phase past Pending, is a picture of the cluster, even if it was written by hand.
			unbound, isNew := pod.Spec.NodeName == "", !p.Stored && len(pod.OwnerReferences) == 0
			if pod.Status.Phase == corev1.PodPending && unbound || pod.Status.Phase == "" && (unbound || isNew) {
				check(p, pod)
			}
			return
		}
		if len(p.Derived()) == 0 || p.Stored && !admission.Unfinished(p.Object) || slices.ContainsFunc(route.Of(p), handover.Elsewhere) {
			return
		}
		for _, o := range p.Derived() {
			if pod, isPod := o.View.(*corev1.Pod); isPod {
				check(p.On(o), pod)
			}
		}
	}
}

// mustSchedule reports whether kube-scheduler certainly gets the Pod as it is, but for what Kueue adds.
// Whoever removes a gate, or resumes a job, may change where its Pods go.
func mustSchedule(p *rule.Pass, pod *corev1.Pod) bool {
	root := p.On(p.Root())
	_, queued := handover.OfPod(p)
	gated := slices.ContainsFunc(pod.Spec.SchedulingGates, func(gate corev1.PodSchedulingGate) bool {
		return !queued || !strings.HasPrefix(gate.Name, kueue.Group+"/")
	})
	suspended := false
	for _, w := range root.Workloads() {
		suspended = suspended || w.Suspended
	}
	own := pod.Spec.SchedulerName == "" || pod.Spec.SchedulerName == corev1.DefaultSchedulerName
	return own && pod.Spec.NodeName == "" && !gated && (queued || !suspended) && !admission.MayBeRunning(p)
}

// A placing is one Pod's search for a Node.
type placing struct {
	*rule.Pass
	nodes *route.Nodes
	// write is nil unless the Pod has what Kueue adds for its flavors.
	write  *handover.Write
	demand nodefit.Demand
	// doubt, if set, is a sentence on why the Pod may get a Node all the same.
	doubt string
}

type shortfalls struct {
	memo.Recent[string, *nodefit.Shortfall]
}

func checkNodes(p *rule.Pass, written *corev1.Pod) {
	s := &placing{Pass: p, nodes: route.NodesOf(p.Input)}
	root := p.On(p.Root())
	if s.nodes.Unreadable {
		root.Skipf(rule.NamePath, "Whether its Pods fit a Node was not checked: some Nodes cannot be read, or are defined twice.")
		return
	}
	if !s.readDemand(written) {
		root.Skipf(rule.NamePath, "Its Pods were not checked against the Nodes in the input: an admission check of its flavor may provide others.")
		return
	}
	p.Conclude(report.Passed)
	key, err := json.Marshal(s.demand)
	utilruntime.Must(err)
	known := rule.IndexMemo(rule.IndexOf[corev1.Node](p.Input), func(*rule.Index) *shortfalls { return &shortfalls{} })
	shortfall := known.Get(string(key), func() *nodefit.Shortfall { return nodefit.Find(s.demand, s.nodes.All) })
	// An affinity that cannot be read has its own finding.
	if shortfall != nil && !hopeless(s.demand.Affinity) {
		s.report(shortfall, written)
	}
}

// readDemand reports whether the Nodes in the input are all that the Pod can get.
func (s *placing) readDemand(written *corev1.Pod) bool {
	pod := admission.Pod(s.Pass)
	w, queued := handover.OfPod(s.Pass)
	switch {
	case !queued || w != nil && w.Done && !s.Stored && !mayGetNodes(w.Handover):
	case w != nil && (w.Admitted && w.Assignment.MayGetNodes() || (!w.Admitted || w.Done) && mayGetNodes(w.Handover)):
		return false
	case w == nil || !w.Admitted || w.Done && len(pod.Spec.SchedulingGates) > 0:
		// The flavor may tolerate any taint.
		pod = pod.DeepCopy()
		pod.Spec.Tolerations = []corev1.Toleration{{Operator: corev1.TolerationOpExists}}
		s.doubt = "The input does not show which flavor Kueue gives it."
	case !w.Done:
		if s.write = w; handover.InTemplate(s.Pass) == nil && len(w.Clashes) == 0 {
			pod = pod.DeepCopy()
			w.MergeInto(&pod.ObjectMeta, &pod.Spec)
		}
		if !w.Certain() || len(w.Queue.Checks) > 0 {
			s.doubt = "Kueue, or one of its admission checks, may send it elsewhere."
		}
	}
	if written.Spec.RuntimeClassName != nil && admission.RuntimeClass(s.Pass) == nil && !s.Stored {
		// So may the class.
		pod = pod.DeepCopy()
		pod.Spec.Tolerations = []corev1.Toleration{{Operator: corev1.TolerationOpExists}}
	}
	s.demand = nodefit.DemandOf(pod)
	return true
}

// mayGetNodes reports whether some flavor of a workload's queue can provide Nodes.
func mayGetNodes(h *handover.Handover) bool {
	return h.Queue != nil && slices.ContainsFunc(h.Queue.Flavors, func(f *route.Flavor) bool { return f.DelayedBy != "" })
}
