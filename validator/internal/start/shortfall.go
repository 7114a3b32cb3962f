package start

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/admission"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/handover"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/start/nodefit"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// A miss words a shortfall.
type miss struct {
	path rule.Path
	// lacks follows "but" after the closest Nodes, or none stands alone if those are all. advice is a sentence.
	lacks, none, advice string
	// node and nodePath are what a reader should look at.
	node     *corev1.Node
	nodePath rule.Path
	// source is set if another object adds what the Pod asks for.
	source   rule.Place
	fixTitle string
	fix      manifest.Change
}

func (s *placing) report(shortfall *nodefit.Shortfall, written *corev1.Pod) {
	m := s.missOf(shortfall)
	sentence := m.none
	if have := s.describe(shortfall); have != "" {
		sentence = have + ", but " + m.lacks
	}
	pending := "stay Pending"
	if s.Parent == nil {
		pending = "stays Pending"
	}
	if written.Spec.NodeName != "" {
		pending = "cannot run there"
	}
	severity, unless := report.Error, ""
	if !s.Input.Complete || s.Input.Partial {
		severity, unless = report.Warning, " unless the cluster has or adds other Nodes"
	} else if s.doubt != "" || !mustSchedule(s.Pass, written) {
		severity, unless = report.Warning, " unless another controller or scheduler steps in"
	}
	f := s.Reportf(severity, m.path, "%s, so %s %s%s. %s", sentence, admission.Subject(s.Pass), pending, unless, m.advice)
	if s.doubt != "" {
		f.Addf("%s", s.doubt)
	}
	f.DependsOn(append(admission.AmountPaths(s.Pass), handover.NodeSelector, requiredPath, "spec.tolerations", "spec.runtimeClassName")...)
	if m.source.Object != nil {
		f.See(m.source.Object, m.source.Path, "the selector comes from here")
	}
	if m.node != nil {
		f.See(s.nodes.Objects[m.node], m.nodePath, "the closest Node")
	}
	if m.fixTitle != "" {
		f.FixOnCreate(false, m.fixTitle, m.fix)
	}
	// What Kueue or the API server refuses never meets the scheduler.
	f.FollowsFrom(func(other *rule.Finding) bool {
		return other.Rule != f.Rule && (other.Stage != rule.Children || other.Object == f.Object || other.Object == f.Object.Parent)
	})
}

// describe says what the closest Nodes have: "4 Nodes have pool=a100". It is empty if they are only known to be all Nodes.
func (s *placing) describe(shortfall *nodefit.Shortfall) string {
	var has []string
	add := func(words string) {
		if !slices.Contains(has, words) {
			has = append(has, words)
		}
	}
	for _, passed := range shortfall.Passed {
		switch passed.Reason {
		case nodefit.Name:
			add("the name " + phrase.Value(s.demand.NodeName))
		case nodefit.Selector:
			add(passed.Key + "=" + s.demand.Selector[passed.Key])
		case nodefit.Affinity:
			add("the labels that the affinity asks for")
		case nodefit.TopologyKey:
			add("the label " + passed.Key)
		case nodefit.Size:
			if passed.Key != string(corev1.ResourcePods) && len(shortfall.Closest) < len(s.nodes.All) {
				add("enough " + passed.Key)
			}
		}
	}
	switch count := len(shortfall.Closest); {
	case len(has) == 0:
		return ""
	case count == 1:
		return "1 Node has " + phrase.And(has)
	default:
		return fmt.Sprintf("%d Nodes have %s", count, phrase.And(has))
	}
}

func (s *placing) missOf(shortfall *nodefit.Shortfall) miss {
	closest, key := shortfall.Closest, shortfall.Failed.Key
	switch shortfall.Failed.Reason {
	case nodefit.Name:
		return miss{path: "spec.nodeName", none: "No Node is named " + phrase.Value(s.demand.NodeName), advice: "Correct nodeName, or remove it."}
	case nodefit.Selector:
		return s.selectorMiss(closest, key)
	case nodefit.Affinity:
		return miss{
			path: requiredPath, lacks: "none of them matches the node affinity", none: "No Node matches the node affinity", node: closest[0], nodePath: rule.LabelsPath,
			advice: s.affinityHint(closest) + "Change the affinity, or have the cluster's admin add such Nodes.",
		}
	case nodefit.TopologyKey:
		needed := "the label " + key + ", which a topologyKey names"
		return miss{
			path: s.topologyKeyPath(key), lacks: "none of them has " + needed, none: "No Node has " + needed, node: closest[0], nodePath: rule.LabelsPath,
			advice: "Use a label that the Nodes have.",
		}
	case nodefit.Size:
		return s.sizeMiss(closest, corev1.ResourceName(key))
	case nodefit.Cordon:
		return miss{
			path: "spec", lacks: each(closest, "is cordoned"), none: "Every Node is cordoned", node: closest[0], nodePath: "spec.unschedulable",
			advice: "The cluster's admin can undo that with kubectl uncordon.",
		}
	}
	return s.taintMiss(closest)
}

// each makes the closest Nodes the subject of words in the singular.
func each(nodes []*corev1.Node, words string) string {
	if len(nodes) == 1 {
		return "it " + words
	}
	return "each " + words
}

func valuesOf(nodes []*corev1.Node, key string) []string {
	seen := map[string]bool{}
	var values []string
	for _, node := range nodes {
		if value, labelled := node.Labels[key]; labelled && !seen[value] {
			seen[value], values = true, append(values, value)
		}
	}
	slices.Sort(values)
	return values
}

func (s *placing) selectorMiss(closest []*corev1.Node, key string) miss {
	want, values := s.demand.Selector[key], valuesOf(closest, key)
	m := miss{path: handover.NodeSelector.Key(key), node: closest[0], nodePath: rule.LabelsPath}
	m.advice = "Change the selector, or have the cluster's admin add such Nodes."
	asked := key + "=" + want
	own := s.Wrote(m.path)
	if flavor := s.write.SelectedBy(key); flavor != nil && !own {
		asked += fmt.Sprintf(", which Kueue adds from ResourceFlavor %q", flavor.Name)
		m.source = rule.Place{Object: flavor.Object, Path: handover.NodeLabelPath(key)}
		m.advice = "The queue's admin must correct the flavor's nodeLabels, or add such Nodes."
		if len(s.View.(*corev1.Pod).Spec.NodeSelector) > 0 || s.demand.Affinity != nil {
			m.advice = "Kueue matches only a flavor's own labels, so select one that rules this flavor out, or have the queue's admin correct its nodeLabels."
		}
	} else if class := admission.RuntimeClass(s.Pass); class != nil && !own && class.Has(admission.ClassSelectorPath(key)) {
		asked += fmt.Sprintf(", which RuntimeClass %q adds", class.Name)
		m.path, m.source = "spec.runtimeClassName", rule.Place{Object: class, Path: admission.ClassSelectorPath(key)}
		m.advice = "Use another class, or have the cluster's admin add such Nodes."
	} else if s.write != nil && len(closest) < len(s.nodes.All) && len(valuesOf(s.nodes.All, key)) > 0 {
		m.advice = "Kueue matches only a flavor's own labels, so it does not see this. Change the selector, or have the queue's admin give each flavor this label."
	}
	if len(values) > 0 {
		asked += fmt.Sprintf(" (only %s)", phrase.And(phrase.Quoted(values)))
	}
	m.lacks, m.none = "none of them has "+asked, "No Node has "+asked
	if len(closest) == 1 {
		m.lacks = "it does not have " + asked
	}
	if near, found := phrase.Nearest(want, values); found && own {
		m.fixTitle, m.fix = fmt.Sprintf("Change to %q", near), manifest.Set(m.path, near)
	}
	return m
}

// affinityHint says what the Nodes have for the first label that the affinity reads, if it reads only one.
func (s *placing) affinityHint(closest []*corev1.Node) string {
	var keys []string
	for _, term := range s.demand.Affinity.NodeSelectorTerms {
		for _, e := range term.MatchExpressions {
			keys = append(keys, e.Key)
		}
	}
	if keys = slices.Compact(keys); len(keys) != 1 {
		return ""
	}
	if values := valuesOf(closest, keys[0]); len(values) > 0 {
		return fmt.Sprintf("For %s, they have %s. ", keys[0], phrase.And(phrase.Quoted(values)))
	}
	return fmt.Sprintf("None has the label %s. ", keys[0])
}

func (s *placing) topologyKeyPath(key string) rule.Path {
	spread := s.View.(*corev1.Pod).Spec.TopologySpreadConstraints
	if i := slices.IndexFunc(spread, func(c corev1.TopologySpreadConstraint) bool { return c.TopologyKey == key }); i >= 0 {
		return rule.Path("spec.topologySpreadConstraints").Index(i).Child("topologyKey")
	}
	// A webhook may have made the affinity of an annotation.
	for name, value := range s.View.(*corev1.Pod).Annotations {
		if value == key && strings.Contains(name, "exclusive") {
			return rule.AnnotationsPath.Key(name)
		}
	}
	return "spec.affinity.podAffinity"
}

func (s *placing) sizeMiss(closest []*corev1.Node, name corev1.ResourceName) miss {
	has := func(node *corev1.Node) *resource.Quantity { return new(node.Status.Allocatable[name]) }
	largest := slices.MaxFunc(closest, func(a, b *corev1.Node) int { return has(a).Cmp(*has(b)) })
	m := miss{path: admission.Largest(s.Pass, "requests", name), node: largest, nodePath: rule.Path("status.allocatable").Key(string(name))}
	if name == corev1.ResourcePods {
		m.path, m.lacks, m.none, m.advice = "spec", each(closest, "allows no Pods"), "No Node allows any Pods", "The cluster's admin must add Nodes that do."
		return m
	}
	request, most := s.demand.Requests[name], has(largest)
	asks := fmt.Sprintf("one Pod asks for %s", &request)
	if overhead := admission.Pod(s.Pass).Spec.Overhead[name]; !overhead.IsZero() {
		asks += fmt.Sprintf(", with %s of overhead", &overhead)
	}
	m.advice = "A Pod runs on one Node: ask for less in each, and run more of them."
	switch {
	case most.IsZero():
		m.lacks, m.none = fmt.Sprintf("no %s; %s", name, asks), fmt.Sprintf("No Node has any %s; %s", name, asks)
		m.advice = "Check the resource's name and which Nodes are selected, or have the cluster's admin add Nodes that offer it."
		return m
	case len(closest) == 1:
		m.lacks = fmt.Sprintf("only %s %s; %s", most, name, asks)
	case slices.ContainsFunc(closest, func(node *corev1.Node) bool { return !has(node).Equal(*most) }):
		m.lacks = fmt.Sprintf("at most %s %s each; %s", most, name, asks)
	default:
		m.lacks = fmt.Sprintf("only %s %s each; %s", most, name, asks)
	}
	m.none = fmt.Sprintf("No Node has more than %s %s; %s", most, name, asks)
	return m
}

func (s *placing) taintMiss(closest []*corev1.Node) miss {
	node := closest[0]
	index := s.demand.Untolerated(node)
	taint := node.Spec.Taints[index]
	words := "has the taint " + taint.ToString() + ", which is not tolerated"
	if slices.ContainsFunc(closest, func(other *corev1.Node) bool {
		return !other.Spec.Taints[s.demand.Untolerated(other)].MatchTaint(&taint)
	}) {
		words = "has a taint that is not tolerated, such as " + taint.ToString()
	}
	m := miss{
		path: "spec.tolerations", lacks: each(closest, words), none: "Every Node " + words, node: node, nodePath: rule.Path("spec.taints").Index(index),
		advice: "Add a toleration, if these Nodes are meant for the job.",
	}
	if strings.HasPrefix(taint.Key, "node.kubernetes.io/") {
		m.advice = "Kubernetes sets that taint on a Node that is unhealthy or cordoned, which is for the cluster's admin to fix."
		return m
	}
	// Hosted clusters often run ExtendedResourceToleration, which no object shows.
	_, requested := s.demand.Requests[corev1.ResourceName(taint.Key)]
	if requested && s.nodes.Objects[node].Stored && taint.Effect == corev1.TaintEffectNoSchedule {
		s.doubt = cmp.Or(s.doubt, "Some clusters, such as GKE and EKS, add this toleration to a Pod that requests the resource.")
	}
	toleration := map[string]any{"key": taint.Key, "operator": string(corev1.TolerationOpExists), "effect": string(taint.Effect)}
	m.fixTitle, m.fix = "Tolerate "+taint.Key, manifest.Set(m.path, []any{toleration})
	if written, _ := s.WrittenValue(m.path).([]any); len(written) > 0 {
		m.fix = manifest.Set(m.path.Index(len(written)), toleration)
	}
	return m
}
