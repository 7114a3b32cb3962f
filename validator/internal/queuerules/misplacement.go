package queuerules

import (
	"fmt"
	"maps"
	"slices"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/queuerules/route"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/topology"
)

// misplacement words why topology-aware scheduling fails.
type misplacement struct {
	path rule.Path
	// problem is a few words for the route.
	problem, message, advice string
	related                  []rule.Related
}

func see(o *rule.Object, path rule.Path, message string) rule.Related {
	return rule.Related{Place: rule.Place{Object: o, Path: path}, Message: message}
}

func (s subject) misplacement() misplacement {
	m := s.Decision.Misplaced
	set := s.SetOf(m.Workers)
	if m.Reason == scheduler.NotOneFlavor {
		return s.notOneFlavor(set, m.Flavors)
	}
	switch f := s.FlavorOf(m.Flavor); m.Reason {
	case scheduler.NothingRequested:
		return misplacement{
			path: set.ResourcesPath(), problem: "nothing is requested",
			message: fmt.Sprintf("%s gets flavor %q, which has a Topology, but requests nothing: Kueue never finds room on a Node for such a Pod.", set.Label, f.Name),
			advice:  "Request some resource, however little.",
			related: []rule.Related{see(f.Object, topologyNamePath, "the flavor's Topology")},
		}
	case scheduler.LevelsMisordered:
		return misplacement{
			path: set.TopologyPath(m.Inner.Field), problem: "levels in the wrong order",
			message: fmt.Sprintf("%s asks for slices by %s inside one %s, but in Topology %q that is not a lower level.",
				set.Label, m.Inner.Label, m.Outer.Label, f.TopologyObject.Name),
			advice:  fmt.Sprintf("Its levels, from the highest, are %s.", phrase.And(f.Levels())),
			related: []rule.Related{see(f.TopologyObject, levelsPath, "the levels")},
		}
	case scheduler.AffinityUnparsed:
		return misplacement{
			path: affinityValuePath(set), problem: "the node affinity does not parse", advice: affinityAdvice,
			message: fmt.Sprintf("The node affinity of %s does not parse (%s), so Kueue cannot place it in flavor %q.", set.Label, parseProblem(m.Err), f.Name),
		}
	case scheduler.NoNodes:
		return s.noNodes(m.Unit, f)
	default:
		return s.noRoom(m, f)
	}
}

func (s subject) notOneFlavor(set *route.PodSet, flavors []*scheduler.Flavor) misplacement {
	m, queue := misplacement{path: set.RequestPath()}, fmt.Sprintf("ClusterQueue %q", s.Queue.Name)
	if len(flavors) > 1 {
		var names []string
		for _, f := range flavors {
			names = append(names, f.Name)
			m.related = append(m.related, see(s.Queue.Object, s.FlavorOf(f).Path.Child("name"), "a flavor with a Topology"))
		}
		m.problem = "several flavors with a Topology"
		m.message = fmt.Sprintf("%s gets the flavors %s, which each have a Topology, and Kueue can place Pods by only one.",
			set.Label, phrase.And(phrase.Quoted(names)))
		m.advice = fmt.Sprintf("Ask the queue's admin to put the resources that it requests in one resource group of %s.", queue)
		return m
	}
	m.problem, m.related = "no flavor with a Topology", []rule.Related{see(s.Queue.Object, rule.NamePath, "the ClusterQueue")}
	m.advice = "Request a resource that a flavor with a Topology covers."
	switch {
	case len(s.Queue.Spec.ResourceGroups) == 0:
		m.message = fmt.Sprintf("%s has no resource groups, so it has no flavor to give %s, and admits nothing.", queue, set.Label)
		m.problem, m.advice = "no flavor", "Ask the queue's admin to give it a resource group."
	case set.Topology == nil:
		m.message = fmt.Sprintf("Every flavor of %s has a Topology, so Kueue must place each Pod, but %s requests nothing that would give it a flavor.",
			queue, set.Label)
	default:
		m.message = fmt.Sprintf("%s asks for a topology, but requests nothing that would give it a flavor with one in %s.", set.Label, queue)
	}
	return m
}

func (s subject) noNodes(u *scheduler.Unit, f *route.Flavor) misplacement {
	nodes := s.Decision.Snapshot.Nodes.Of(u.Flavor)
	skipped := nodes.Unusable
	if len(skipped) == 0 {
		skipped = nodes.Foreign
	}
	m := misplacement{
		path: s.SetOf(u.Workers).RequestPath(), problem: "has no Node",
		message: fmt.Sprintf("Flavor %q has no Node to place %s on: Kueue skips %s.", f.Name, s.Labels(u.Sets()...), tallyExcluded(skipped, "Node")),
		advice:  fmt.Sprintf("A Node must be Ready, with the flavor's nodeLabels and a label for each level of Topology %q.", f.TopologyObject.Name),
		related: []rule.Related{see(f.Object, nodeLabelsPath, "the flavor's labels"), see(f.TopologyObject, levelsPath, "the levels")},
	}
	if nodes.Example != nil {
		m.related = append(m.related, see(route.NodesOf(s.Input).Objects[nodes.Example], rule.NamePath, "a Node that is skipped"))
	}
	return m
}

func (s subject) noRoom(from *scheduler.Misplacement, f *route.Flavor) misplacement {
	request, shortfall, nodes := from.Request, from.Shortfall, s.Decision.Snapshot.Nodes.Of(from.Flavor)
	m := misplacement{
		path: s.SetOf(from.Workers).RequestPath(), problem: fmt.Sprintf("room for %d of %s", shortfall.Pods, phrase.Count(request.Count, "Pod")),
		advice:  "Make the Pods fewer or smaller, or ask the cluster's admin for more Nodes.",
		related: []rule.Related{see(f.TopologyObject, levelsPath.Index(request.Level), "the level")},
	}
	where := fmt.Sprintf("the Nodes of flavor %q hold", f.Name)
	if request.Mode == topology.Required {
		where = fmt.Sprintf("the roomiest in flavor %q, %s, holds", f.Name, phrase.Value(shortfall.Domain))
		m.advice = "Require a higher level, only prefer this one, or make the Pods fewer or smaller."
	}
	holds := fmt.Sprint(shortfall.Pods)
	if shortfall.Pods == 0 {
		holds, m.advice = "none", "Change the Pods to suit the Nodes, or ask the cluster's admin for Nodes that suit them."
	}
	if slices.ContainsFunc(slices.Collect(maps.Keys(shortfall.Excluded)), func(why topology.Exclusion) bool { return why.Reason == topology.Tainted }) {
		m.advice = "If the Pods may run on tainted Nodes, add the toleration to the Pod template or the flavor: " +
			"Kueue does not see one that is added to Pods later. " + m.advice
	}
	if shortfall.NoLeader {
		holds, m.problem = "no Pod of "+s.Labels(from.Leader), "no room for "+s.Labels(from.Leader)
	}
	if from.Crowded {
		holds += " once the pod sets before it are placed"
	}
	m.message = fmt.Sprintf("%s; %s %s.", s.NeedsRoom(from.Unit), where, holds)
	noun := "Node"
	if !nodes.ByHost {
		noun = "domain"
	}
	if len(shortfall.Excluded) > 0 {
		m.message += fmt.Sprintf(" No Pod fits on %s.", tallyExcluded(shortfall.Excluded, noun))
	}
	if len(nodes.Unusable) > 0 {
		m.message += fmt.Sprintf(" Kueue skips %s.", tallyExcluded(nodes.Unusable, "Node"))
	}
	return m
}

// exclusion says in a few words why a Node takes no Pod, or returns "".
func exclusion(why topology.Exclusion) string {
	return exclusions[why.Reason] + why.Subject
}

var exclusions = map[topology.Reason]string{
	topology.NoLabel: "no label ", topology.Cordoned: "cordoned", topology.NotReady: "not Ready", topology.Tainted: "taint ",
	topology.NotSelected: "outside the nodeSelector or node affinity", topology.TooLittle: "too little ",
}

func tallyExcluded(counts map[topology.Exclusion]int, noun string) string {
	worded := map[string]int{}
	for why, count := range counts {
		worded[exclusion(why)] = count
	}
	return tally(worded, noun)
}

// tally lists counts of things by reason: "1 Node (cordoned) and 2 Nodes (not Ready)".
func tally(counts map[string]int, noun string) string {
	var items []string
	for _, reason := range slices.Sorted(maps.Keys(counts)) {
		items = append(items, fmt.Sprintf("%s (%s)", phrase.Count(counts[reason], noun), reason))
	}
	return phrase.And(items)
}
