package queueing

import (
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/queueing/placement"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

var topologyNoNodes = &rule.Rule{
	ID: "topology-no-nodes", Stage: rule.Queue, Releases: anyKueue,
	Summary:  "No ready Node has both the flavor's node labels and a label for each level of its Topology.",
	Advice:   "Label the Nodes, or correct the flavor's nodeLabels or the Topology's levels.",
	Explains: []string{"no topology domains at level"},
}

var topologyNoRoom = &rule.Rule{
	ID: "topology-no-room", Stage: rule.Queue, Releases: anyKueue,
	Summary:  "The Nodes have no domain big enough for a pod set, even when idle.",
	Advice:   "Ask for a higher level, prefer it in place of requiring it, or make the Pods fewer or smaller.",
	Explains: []string{"topology * allows to fit only * out of", "topology * doesn't allow to fit"},
}

// misplacement is why topology-aware scheduling fails for pod sets that have their quota.
type misplacement struct {
	rule *rule.Rule
	sets []*podSet
	// flavor is the one at fault, if one is.
	flavor *flavor
	path   rule.Path
	// problem is a few words for the route.
	problem, message, advice string
	related                  []rule.Related
	// crowded is set if the Pods would fit but for the workload's earlier pod sets.
	crowded bool
}

// askPath is the set's topology request or, without one, what its first container requests.
func (s *podSet) askPath() rule.Path {
	if s.topology != nil {
		return s.topology.path
	}
	return s.parts[0].path.Child("resources")
}

func see(o *rule.Object, path rule.Path, message string) rule.Related {
	return rule.Related{Place: rule.Place{Object: o, Path: path}, Message: message}
}

func (a *assigner) reportMisplacement(at *attempt) *rule.Finding {
	m := at.misplaced
	if a.undecided != "" {
		a.Skipf(m.path, "%s may not be placed (%s). That is not checked, as %s.", setNames(m.sets), m.problem, a.undecided)
		return nil
	}
	f := a.refusef(m.rule, !a.mayFit, a.here(m.path), "%s", m.message)
	if a.mayFit {
		f.Addf("It is never admitted unless the cluster has more than the input shows.")
	}
	for _, related := range m.related {
		f.See(related.Object, related.Path, "%s", related.Message)
	}
	return f.Addf("%s", m.advice)
}

func (a *assigner) wrongFlavorCount(set *podSet, flavors []*flavor) *misplacement {
	m := &misplacement{rule: flavorTopologyMismatch, sets: []*podSet{set}, path: set.askPath()}
	if len(flavors) > 1 {
		var names []string
		for _, f := range flavors {
			names = append(names, f.name)
			m.related = append(m.related, see(a.cq.Object, f.path.Child("name"), "a flavor with a Topology"))
		}
		m.problem = "several flavors with a Topology"
		m.message = fmt.Sprintf("%s gets the flavors %s, which each have a Topology, and Kueue can place Pods by only one.", set.label, phrase.And(names))
		m.advice = fmt.Sprintf("Put the resources that it requests in one resource group of %s.", a.cq.Name)
		return m
	}
	m.problem, m.related = "no flavor with a Topology", []rule.Related{see(a.cq.Object, rule.NamePath, "the ClusterQueue")}
	m.advice = "Request a resource that a flavor with a Topology covers."
	switch {
	case len(a.cq.groups) == 0:
		m.message = fmt.Sprintf("%s has no resource groups, so it has no flavor to give %s, and admits nothing.", a.cq.Name, set.label)
		m.problem, m.advice = "no flavor", "Give the ClusterQueue a resource group."
	case set.topology == nil:
		m.message = fmt.Sprintf("Every flavor of %s has a Topology, so Kueue must place each Pod, but %s requests nothing that would give it a flavor.", a.cq.Name, set.label)
	default:
		m.message = fmt.Sprintf("%s asks for a topology, but requests nothing that would give it a flavor with one in %s.", set.label, a.cq.Name)
	}
	return m
}

// nothingToPlace is for a set that has its flavor through "pods" or its group. The scheduler's last
// look at an assignment finds that a Node holds no Pod that requests nothing.
func nothingToPlace(set *podSet, f *flavor) *misplacement {
	return &misplacement{
		rule: flavorTopologyMismatch, sets: []*podSet{set}, flavor: f, path: set.parts[0].path.Child("resources"), problem: "nothing is requested",
		message: fmt.Sprintf("%s gets flavor %s, which has a Topology, but requests nothing: Kueue never finds room on a Node for such a Pod.", set.label, f.name),
		advice:  "Request some resource, however little.",
		related: []rule.Related{see(f.object, specPath.Child("topologyName"), "the flavor's Topology")},
	}
}

func wrongOrder(p party, inner, outer askedLevel) *misplacement {
	return &misplacement{
		rule: topologyLevelMismatch, sets: p.sets(), flavor: p.flavor, path: inner.path, problem: "levels in the wrong order",
		message: fmt.Sprintf("%s asks for slices by %s inside one %s, but in Topology %q that is not a lower level.", p.workers.label, inner.label, outer.label, p.flavor.topology.Name),
		advice:  fmt.Sprintf("Its levels, from the highest, are %s.", phrase.And(p.flavor.levels)),
		related: []rule.Related{see(p.flavor.topology, specPath.Child("levels"), "the levels")},
	}
}

func noNodes(p party, nodes *nodeSet) *misplacement {
	passedOver := nodes.unusable
	if len(passedOver) == 0 {
		passedOver = nodes.foreign
	}
	m := &misplacement{
		rule: topologyNoNodes, sets: p.sets(), flavor: p.flavor, path: p.workers.askPath(), problem: "has no Node",
		message: fmt.Sprintf("Flavor %s has no Node to place %s on: Kueue passes over %s.", p.flavor.name, setNames(p.sets()), tally(passedOver, "Node")),
		advice:  fmt.Sprintf("A Node must be Ready, with the flavor's nodeLabels and a label for each level of Topology %q.", p.flavor.topology.Name),
		related: []rule.Related{see(p.flavor.object, specPath.Child("nodeLabels"), "the flavor's labels"), see(p.flavor.topology, specPath.Child("levels"), "the levels")},
	}
	if nodes.nearest != nil {
		m.related = append(m.related, see(nodes.nearest, rule.NamePath, "a Node that is passed over"))
	}
	return m
}

func noRoom(p party, nodes *nodeSet, request placement.Request, shortfall *placement.Shortfall, crowded bool) *misplacement {
	m := &misplacement{
		rule: topologyNoRoom, sets: p.sets(), flavor: p.flavor, path: p.workers.askPath(), crowded: crowded,
		problem: fmt.Sprintf("room for %d of %s", shortfall.Pods, phrase.Count(request.Count, "Pod")),
		advice:  "Make the Pods fewer or smaller, or add Nodes.",
		related: []rule.Related{see(p.flavor.topology, specPath.Child("levels").Index(request.Level), "the level")},
	}
	need := fmt.Sprintf("%s needs room for %s", p.workers.label, p.workers.pods(request.Count))
	if size := podSize(request); size != "" {
		need += " of " + size
	}
	if p.leader != nil {
		need += ", with " + p.leader.label + ","
	}
	where := fmt.Sprintf("the Nodes of flavor %s hold", p.flavor.name)
	if request.Mode == placement.Required {
		need += " in one " + p.flavor.levels[request.Level]
		where = fmt.Sprintf("the roomiest in flavor %s, %s, holds", p.flavor.name, phrase.Value(shortfall.Domain))
		m.advice = "Require a higher level, only prefer this one, or make the Pods fewer or smaller."
	}
	for _, slice := range request.Slices {
		if slice.Size > 1 {
			need += fmt.Sprintf(", each %d in one %s", slice.Size, p.flavor.levels[slice.Level])
		}
	}
	holds := fmt.Sprint(shortfall.Pods)
	if shortfall.Pods == 0 {
		holds, m.advice = "none", "Change the Pods to suit the Nodes, or add Nodes that suit them."
	}
	for reason := range shortfall.Excluded {
		if strings.HasPrefix(reason, taintReason) {
			m.advice = "If the Pods may run on tainted Nodes, add the toleration to the Pod template or the flavor: Kueue does not see one that is added to Pods later. " + m.advice
			break
		}
	}
	if shortfall.NoLeader {
		holds, m.problem = "no Pod of "+p.leader.label, "no room for "+p.leader.label
	}
	if crowded {
		holds += " once the pod sets before it are placed"
	}
	m.message = fmt.Sprintf("%s; %s %s.", need, where, holds)
	noun := "Node"
	if !nodes.ByHost {
		noun = "domain"
	}
	if len(shortfall.Excluded) > 0 {
		m.message += fmt.Sprintf(" No Pod fits on %s.", tally(shortfall.Excluded, noun))
	}
	if len(nodes.unusable) > 0 {
		m.message += fmt.Sprintf(" Kueue passes over %s.", tally(nodes.unusable, "Node"))
	}
	return m
}

// podSize is "3 cpu and 2Gi memory".
func podSize(request placement.Request) string {
	var sizes []string
	for _, name := range request.Pod.Names() {
		if name != corev1.ResourcePods && request.Pod[name] > 0 {
			sizes = append(sizes, request.Pod[name].Format(name)+" "+string(name))
		}
	}
	return phrase.And(sizes)
}
