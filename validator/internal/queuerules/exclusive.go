package queuerules

import (
	"cmp"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/memo"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/queuerules/route"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/quota"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/topology"
)

var leaderFitsNoNode = &rule.Rule{
	ID: "leader-fits-no-node", Stage: rule.Queue, Warning: true,
	Summary:  "Under exclusive placement, a Job's leader Pod fits none of the Nodes, so its followers are never created.",
	Advice:   "Make the Pod fit a Node that has the topology label, or add such a Node.",
	Explains: []string{"leader pod not yet scheduled", "follower pod node selector not set"},
	Check:    checkLeaders,
}

// leaderFits holds, for each shape of leader Pod, why it fits no Node, or nil.
type leaderFits struct{ memo.Recent[string, *noNode] }

// noNode is why a leader fits no Node, with a resource that some Node has too little of, if there is one.
type noNode struct {
	reasons string
	scarce  corev1.ResourceName
}

// checkLeaders holds without Kueue too.
func checkLeaders(p *rule.Pass) {
	if len(p.Workloads()) == 0 {
		return
	}
	nodes := route.NodesOf(p.Input)
	if len(nodes.All) == 0 || nodes.Unreadable {
		return
	}
	for _, w := range p.Workloads() {
		for i := range w.PodSets {
			if exclusive := w.PodSets[i].Exclusive; exclusive != nil && exclusive.ByLeader {
				checkLeader(p, nodes, route.NewPodSet(p, &w, i), w.Meta.Labels[kueue.QueueLabel] != "")
			}
		}
	}
}

func checkLeader(p *rule.Pass, nodes *route.Nodes, set *route.PodSet, queued bool) {
	if set.Count == 0 || !set.Readable(p.Object) {
		return
	}
	set.Measure(corev1.ResourceRequirements{}, set.Spec.Overhead)
	label, added := set.From.Exclusive.Level, addedTolerations(p.Input, queued, set.Requests)
	known := rule.IndexMemo(rule.IndexOf[corev1.Node](p.Input), func(*rule.Index) *leaderFits { return new(leaderFits) })
	why := known.Get(topology.Shape(set.Spec, label, set.Requests, added), func() *noNode {
		return findNode(nodes.All, label, set.Requests, topology.Excluder(set.Spec, added))
	})
	if why == nil {
		return
	}
	path := set.From.SpecPath()
	if from := requestsFor(set, why.scarce); len(from) > 0 {
		path = from[0].path
	}
	// The start stage finds the same of this Pod. Its error says more than this warning, and its warning less.
	atStart := func(other *rule.Finding) bool {
		return other.Rule.ID == "no-node-fits" && other.Object.MadeFrom(set.From)
	}
	p.Warnf(path, "The leader Pod of %s fits no Node in the input: %s. Unless the cluster has another with the label %s, "+
		"the leader stays Pending, and %s creates no follower until it is scheduled.", set.Label, why.reasons, phrase.Shorten(label), p.Kind.Kind).
		DependsOn(set.From.Exclusive.Paths...).See(nodes.Objects[nodes.All[0]], rule.NamePath, "a Node that it does not fit").
		FollowsFrom(atStart).Replaces(func(other *rule.Finding) bool { return !other.Refuses() && atStart(other) })
}

// findNode returns nil if the leader fits a Node.
func findNode(nodes []*corev1.Node, label string, requests quota.Amounts, excludes func(*corev1.Node) topology.Exclusion) *noNode {
	why, reasons := &noNode{}, map[string]int{}
	for _, node := range nodes {
		reason := exclusion(cmp.Or(unfitForLeader(node, label), excludes(node)))
		if reason == "" {
			name, short := scarce(requests, node)
			if !short {
				return nil
			}
			why.scarce, reason = name, fmt.Sprintf("%s, where it needs %s", spell(name, node.Status.Allocatable), requests[name].Format(name))
		}
		reasons[reason]++
	}
	why.reasons = tally(reasons, "Node")
	return why
}

func unfitForLeader(node *corev1.Node, label string) topology.Exclusion {
	if _, ok := node.Labels[label]; !ok {
		return topology.Exclusion{Reason: topology.NoLabel, Subject: phrase.Shorten(label)}
	}
	if node.Spec.Unschedulable {
		return topology.Exclusion{Reason: topology.Cordoned}
	}
	return topology.Exclusion{}
}

// scarce returns a resource that a Node has too little of. A Node pasted without its status may have any amount.
func scarce(requests quota.Amounts, node *corev1.Node) (corev1.ResourceName, bool) {
	for _, name := range requests.Names() {
		if has := node.Status.Allocatable; len(has) > 0 && requests[name] > quota.AmountOf(name, has[name]) {
			return name, true
		}
	}
	return "", false
}

// addedTolerations are those that a Pod may be given on its way: for the extended resources
// that it requests, as managed clusters do, and by whichever flavor Kueue picks.
func addedTolerations(in *rule.Input, queued bool, requests quota.Amounts) []corev1.Toleration {
	var added []corev1.Toleration
	for _, name := range requests.Names() {
		added = append(added, corev1.Toleration{Key: string(name), Operator: corev1.TolerationOpExists})
	}
	if !queued {
		return added
	}
	flavors := rule.Objects[api.ResourceFlavor](in)
	if len(flavors) == 0 || len(flavors) > mostCandidates {
		return []corev1.Toleration{{Operator: corev1.TolerationOpExists}}
	}
	for _, o := range flavors {
		added = append(added, o.View.(*api.ResourceFlavor).Spec.Tolerations...)
	}
	return added
}
