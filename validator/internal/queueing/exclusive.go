package queueing

import (
	"cmp"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/queueing/quota"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

var leaderFitsNoNode = &rule.Rule{
	ID: "leader-fits-no-node", Stage: rule.Queue, Warning: true,
	Summary:  "Under exclusive placement, a Job's leader Pod fits none of the Nodes, so its followers are never created.",
	Advice:   "Make the Pod fit a Node that has the topology label, or add such a Node.",
	Explains: []string{"leader pod not yet scheduled", "follower pod node selector not set"},
	Check:    checkLeaders,
}

func checkLeaders(p *rule.Pass) {
	fleet := fleetOf(p.Input)
	if len(fleet.nodes) == 0 || fleet.blurred {
		return
	}
	for from := range p.PodSets() {
		if from.Exclusive == nil || !from.Exclusive.ByLeader {
			continue
		}
		set, label := newPodSet(from), from.Exclusive.Level
		if set.count == 0 || !set.legible(p.Object) {
			continue
		}
		requests := quota.AmountsOf(set.podRequests(corev1.ResourceRequirements{}, set.spec.Overhead))
		added := addedTolerations(p.Input, p.Workloads()[0].Meta.Labels[kueue.QueueLabel], requests)
		m := fleet.misfits.get(shapeOf(set.spec, label, requests, added), func() *misfit { return fleet.misfit(label, requests, excluder(set.spec, added)) })
		if m == nil {
			continue
		}
		path := set.specPath
		if from := set.requestsFor(m.scarce); len(from) > 0 {
			path = from[0].path
		}
		p.Warnf(path, "The leader Pod of %s fits no Node in the input: %s. Unless the cluster has another with the label %s, the leader stays Pending, and JobSet creates no follower until it is scheduled.",
			set.label, m.reasons, phrase.Shorten(label)).
			DependsOn(from.Exclusive.Paths...).
			See(fleet.nodes[0].object, rule.NamePath, "a Node that it does not fit")
	}
}

// misfit is why a leader fits no Node, with a resource that some Node has too little of, if there is one.
type misfit struct {
	reasons string
	scarce  corev1.ResourceName
}

// misfit returns nil if the leader fits a Node.
func (f *fleet) misfit(label string, requests quota.Amounts, excludes func(*corev1.Node) string) *misfit {
	m, reasons := &misfit{}, map[string]int{}
	for _, n := range f.nodes {
		reason := cmp.Or(unfitForLeader(n.Node, label), excludes(n.Node))
		if reason == "" {
			name, short := scarce(requests, n.Node)
			if !short {
				return nil
			}
			m.scarce, reason = name, fmt.Sprintf("%s, where it needs %s", spell(name, n.Status.Allocatable), requests[name].Format(name))
		}
		reasons[reason]++
	}
	m.reasons = tally(reasons, "Node")
	return m
}

func unfitForLeader(node *corev1.Node, label string) string {
	if _, ok := node.Labels[label]; !ok {
		return "no label " + phrase.Shorten(label)
	}
	if node.Spec.Unschedulable {
		return "cordoned"
	}
	return ""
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
func addedTolerations(in *rule.Input, queue string, requests quota.Amounts) []corev1.Toleration {
	var added []corev1.Toleration
	for _, name := range requests.Names() {
		added = append(added, corev1.Toleration{Key: string(name), Operator: corev1.TolerationOpExists})
	}
	if queue == "" {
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
