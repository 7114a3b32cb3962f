package jobset

import (
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	jobsetapi "sigs.k8s.io/jobset/api/jobset/v1alpha2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/need"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// afterLeader makes a Check for the followers whose leader is scheduled. Node is nil if the input lacks the leader's.
func afterLeader(check func(p *rule.Pass, f follower, leader, node *rule.Object)) func(*rule.Pass) {
	return forFollower(func(p *rule.Pass, f follower) {
		leader, pod := f.leader()
		if leader == nil || pod.Spec.NodeName == "" {
			return
		}
		check(p, f, leader, rule.Lookup[corev1.Node](p, "", pod.Spec.NodeName))
	})
}

func hasLabel(node *rule.Object, key string) bool {
	_, ok := node.View.(*corev1.Node).Labels[key]
	return ok
}

func checkedAsWritten(leader *rule.Object) string {
	return fmt.Sprintf("The leader's Node, %s, is not in the input, so the follower was checked as written; with that Node, JobSet would add the selector itself.",
		phrase.Value(leader.View.(*corev1.Pod).Spec.NodeName))
}

var leaderNodeLabelMissing = &rule.Rule{
	ID:       "leader-node-label-missing",
	Stage:    rule.Apply,
	Summary:  "A follower Pod is refused because its leader's Node lacks the label that exclusive placement is keyed on.",
	Advice:   "Label the Nodes, or key exclusive-topology on a label that they have.",
	Explains: []string{"node does not have topology label"},
	Check: afterLeader(func(p *rule.Pass, f follower, _, node *rule.Object) {
		if node == nil || hasLabel(node, f.topologyKey) || !node.Readable(rule.LabelsPath) {
			return
		}
		finding := p.Errorf(rule.AnnotationsPath.Key(jobsetapi.ExclusiveKey), "The leader's Node, %s, has no label %s, so JobSet cannot tell where its "+
			"followers go. Label the Nodes, or use a label that they have.",
			phrase.Value(node.Name), phrase.Value(f.topologyKey)).See(node, rule.LabelsPath, "the Node's labels")
		if near, ok := phrase.Nearest(f.topologyKey, slices.Sorted(maps.Keys(node.View.(*corev1.Node).Labels))); ok {
			finding.Addf("It has %q.", near)
		}
	}),
}

var followerSelectorMissing = &rule.Rule{
	ID:       "follower-selector-missing",
	Stage:    rule.Apply,
	Summary:  "A follower Pod has no node selector, though its leader is scheduled.",
	Advice:   "Check that JobSet's mutating Pod webhook runs, and that it can read the leader's Node.",
	Explains: []string{selectorNotSet},
	Check: afterLeader(func(p *rule.Pass, f follower, leader, node *rule.Object) {
		if node == nil && len(f.Spec.NodeSelector) == 0 {
			p.Errorf(nodeSelectorPath, "The leader is scheduled, but this follower has no nodeSelector. It needs %s, with the value on the leader's Node. %s",
				phrase.Value(f.topologyKey), checkedAsWritten(leader)).
				See(leader, nodeNamePath, "the leader's Node")
		}
	}),
}

var followerSelectorKeyMissing = &rule.Rule{
	ID:       "follower-selector-key-missing",
	Stage:    rule.Apply,
	Summary:  "A follower Pod's node selector lacks the topology key, though its leader is scheduled.",
	Advice:   "Check that JobSet's mutating Pod webhook runs, and that nothing after it replaces the selector.",
	Explains: []string{"follower pod node selector for topology domain not found. missing selector:"},
	Check: afterLeader(func(p *rule.Pass, f follower, leader, node *rule.Object) {
		switch _, selected := f.Spec.NodeSelector[f.topologyKey]; {
		case node != nil || len(f.Spec.NodeSelector) == 0:
		case selected:
			p.Needs(need.Nodes)
			p.NotCheckedf(nodeSelectorPath, "The leader's Node is not in the input, so the follower was checked as written: "+
				"whether that Node has the label %s was not checked.", phrase.Value(f.topologyKey))
		default:
			p.Errorf(nodeSelectorPath, "The leader is scheduled, but this follower's nodeSelector lacks %s. Add it, with the value on the leader's Node. %s",
				phrase.Value(f.topologyKey), checkedAsWritten(leader)).
				DependsOn(nodeSelectorPath).See(leader, nodeNamePath, "the leader's Node")
		}
	}),
}
