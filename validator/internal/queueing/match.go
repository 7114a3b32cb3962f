package queueing

import (
	"fmt"
	"maps"
	"slices"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	scheduling "k8s.io/component-helpers/scheduling/corev1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

var flavorTaintNotTolerated = &rule.Rule{
	ID: "flavor-taint-not-tolerated", Stage: rule.Queue, Releases: anyKueue,
	Summary:  "The only flavors that could serve a pod set have a taint that it does not tolerate.",
	Advice:   "Add a toleration to the Pod template, or to the ResourceFlavor.",
	Explains: []string{"untolerated taint * in flavor"},
}

var flavorSelectorMismatch = &rule.Rule{
	ID: "flavor-selector-mismatch", Stage: rule.Queue, Releases: anyKueue,
	Summary:  "A pod set's nodeSelector or node affinity contradicts the node labels of every flavor that could serve it.",
	Advice:   "Select a flavor's labels, or drop the selector and let Kueue add the flavor's.",
	Explains: []string{"flavor * doesn't match node affinity"},
}

var flavorLabelsConflict = &rule.Rule{
	ID: "flavor-labels-conflict", Stage: rule.Queue, Warning: true, Releases: anyKueue,
	Summary: "A pod set gets flavors from two resource groups that give one node label different values.",
	Advice:  "Put the resources that a Pod needs from one Node in one resource group.",
}

var flavorTopologyMismatch = &rule.Rule{
	ID: "flavor-topology-mismatch", Stage: rule.Queue, Releases: anyKueue,
	Summary: "A pod set and its flavors do not agree on topology-aware scheduling.",
	Advice:  "Give a pod set that asks for a topology exactly one flavor with a topologyName, and others none.",
	Explains: []string{
		"Flavor * does not support TopologyAwareScheduling", "Flavor * supports only TopologyAwareScheduling",
		"no TAS flavor assigned", "more than one TAS flavor assigned", "workload requires Topology, but there is no TAS cache information",
		"Workload no longer fits after processing another workload",
	},
}

var topologyLevelMismatch = &rule.Rule{
	ID: "topology-level-mismatch", Stage: rule.Queue, Releases: anyKueue,
	Summary: "A pod set asks for a level that the flavor's Topology lacks, or for levels in the wrong order.",
	Advice:  "Use the nodeLabel of one of the Topology's levels, with slices at or below the pod set's level.",
	Explains: []string{
		"Flavor * does not contain the requested level", "no requested topology level",
		"podset slice topology * is above the podset topology", "additional slice layer topology * must be at a lower level than",
	},
}

const requiredAffinityPath rule.Path = "affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution"

// mismatch is why a flavor cannot serve a pod set, whatever its quota.
type mismatch struct {
	rule *rule.Rule
	// path is in the workload, and cause is the other end.
	path  rule.Path
	cause rule.Place
	// problem is a few words for the route. clause follows "flavor NAME" in a message, and advice is a sentence.
	problem, clause, advice string
	fixTitle                string
	fix                     manifest.Change
}

// mismatchOf tries a flavor that the input has. The group is the one that it would serve.
func mismatchOf(cq *clusterQueue, group int, f *flavor, set *podSet) *mismatch {
	if m := topologyMismatch(cq, group, f, set); m != nil {
		return m
	}
	if m := taintMismatch(f, set); m != nil {
		return m
	}
	return selectorMismatch(f, set)
}

func topologyMismatch(cq *clusterQueue, group int, f *flavor, set *podSet) *mismatch {
	ask := set.topology
	switch {
	case ask == nil && f.placed && !cq.topologyOnly:
		return &mismatch{
			rule: flavorTopologyMismatch, path: set.specPath.Parent(), cause: rule.Place{Object: f.object, Path: specPath.Child("topologyName")},
			problem: "only for Pods that ask for a topology",
			clause:  "has a Topology and, in a queue that also has flavors without one, serves only Pods that ask for a topology",
			advice:  fmt.Sprintf(`Add an annotation such as %s: "true" to the Pod template.`, kueue.UnconstrainedTopologyAnnotation),
		}
	case f.topologyGone:
		return &mismatch{
			rule: topologyMissing, path: set.askPath(), cause: rule.Place{Object: f.object, Path: specPath.Child("topologyName")},
			problem: "its Topology does not exist", clause: fmt.Sprintf("has the Topology %q, which does not exist", *f.spec.TopologyName),
			advice: "Create it in the manager cluster too.",
		}
	case ask == nil:
	case !f.placed:
		// Such a flavor may still serve a resource that only quota knows of, as "pods" is.
		if slices.ContainsFunc(set.requests.Names(), func(name corev1.ResourceName) bool { return cq.covers(group, name) }) {
			return &mismatch{
				rule: flavorTopologyMismatch, path: ask.path, cause: rule.Place{Object: f.object, Path: rule.NamePath},
				problem: "has no Topology", clause: fmt.Sprintf("has no topologyName, and %s asks for a topology", set.label),
				advice: "Give the flavor a Topology, or remove the request.",
			}
		}
	case ask.aimless:
		return &mismatch{
			rule: topologyLevelMismatch, path: ask.path, cause: rule.Place{Object: f.object, Path: specPath.Child("topologyName")},
			problem: "no level is asked for", clause: fmt.Sprintf(`needs a level, and %s names none: Kueue takes unconstrained "false" as a request all the same`, set.label),
			advice: "Remove it, or make it true.", fixTitle: "Remove it", fix: manifest.Remove(ask.path),
		}
	case f.topology != nil:
		return levelMismatch(f, ask)
	}
	return nil
}

func levelMismatch(f *flavor, ask *topologyAsk) *mismatch {
	for _, level := range ask.levels {
		if slices.Contains(f.levels, level.label) {
			continue
		}
		m := &mismatch{
			rule: topologyLevelMismatch, path: level.path, cause: rule.Place{Object: f.topology, Path: specPath.Child("levels")},
			problem: "lacks the level " + phrase.Shorten(level.label),
			clause:  fmt.Sprintf("has the Topology %q, which lacks the level %s", f.topology.Name, phrase.Value(level.label)),
			advice:  fmt.Sprintf("Use %s.", phrase.Or(phrase.Quoted(f.levels))),
		}
		if near, ok := phrase.Nearest(level.label, f.levels); ok {
			m.advice = fmt.Sprintf("Did you mean %q?", near)
			if !level.layered {
				m.fixTitle, m.fix = fmt.Sprintf("Change to %q", near), manifest.Set(level.path, near)
			}
		}
		return m
	}
	return nil
}

// untolerated returns the index of the first taint that keeps Pods with these tolerations away, or -1.
func untolerated(taints []corev1.Taint, tolerations []corev1.Toleration) int {
	return slices.IndexFunc(taints, func(taint corev1.Taint) bool {
		return taint.Effect != corev1.TaintEffectPreferNoSchedule && !scheduling.TolerationsTolerateTaint(logr.Discard(), tolerations, &taint, true)
	})
}

func taintMismatch(f *flavor, set *podSet) *mismatch {
	i := untolerated(f.spec.NodeTaints, slices.Concat(set.spec.Tolerations, f.spec.Tolerations))
	if i < 0 {
		return nil
	}
	taint := f.spec.NodeTaints[i]
	m := &mismatch{
		rule: flavorTaintNotTolerated, path: set.specPath.Child("tolerations"), cause: rule.Place{Object: f.object, Path: specPath.Child("nodeTaints").Index(i)},
		problem: "taint " + taint.ToString() + " is not tolerated",
		clause:  fmt.Sprintf("has the taint %s, which %s does not tolerate", taint.ToString(), set.label),
		advice:  "Add a toleration to the Pod template, or to the flavor.",
	}
	if len(set.spec.Tolerations) == 0 {
		toleration := map[string]any{"key": taint.Key, "operator": string(corev1.TolerationOpExists), "effect": string(taint.Effect)}
		m.fixTitle, m.fix = "Tolerate "+taint.Key, manifest.Set(m.path, []any{toleration})
	}
	return m
}

// selectorMismatch heeds only the labels that the flavor has: its Nodes may have any others.
func selectorMismatch(f *flavor, set *podSet) *mismatch {
	labelsPath := specPath.Child("nodeLabels")
	for _, key := range slices.Sorted(maps.Keys(set.spec.NodeSelector)) {
		if has, ok := f.spec.NodeLabels[key]; ok && has != set.spec.NodeSelector[key] {
			path := set.specPath.Child("nodeSelector").Key(key)
			return &mismatch{
				rule: flavorSelectorMismatch, path: path, cause: rule.Place{Object: f.object, Path: labelsPath.Key(key)},
				problem: fmt.Sprintf("is for %s=%s", key, has),
				clause:  fmt.Sprintf("is for Nodes with %s=%s, and %s selects %s", key, has, set.label, phrase.Value(set.spec.NodeSelector[key])),
				advice:  "Change the selector, or remove it: Kueue adds the flavor's labels itself.", fixTitle: fmt.Sprintf("Select %q", has), fix: manifest.Set(path, has),
			}
		}
	}
	terms := requiredTerms(set.spec)
	node := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Labels: f.spec.NodeLabels}}
	allows := func(term corev1.NodeSelectorTerm) bool {
		known := slices.DeleteFunc(slices.Clone(term.MatchExpressions), func(e corev1.NodeSelectorRequirement) bool { return !metav1.HasLabel(node.ObjectMeta, e.Key) })
		matches, err := scheduling.MatchNodeSelectorTerms(node, &corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{{MatchExpressions: known}}})
		// A term that does not parse has its own finding.
		return len(known) == 0 || matches || err != nil
	}
	if len(terms) == 0 || slices.ContainsFunc(terms, allows) {
		return nil
	}
	return &mismatch{
		rule: flavorSelectorMismatch, path: set.specPath.Join(requiredAffinityPath), cause: rule.Place{Object: f.object, Path: labelsPath},
		problem: "does not match the node affinity",
		clause:  fmt.Sprintf("is for Nodes with %s, which the node affinity of %s rules out", phrase.Shorten(labels.FormatLabels(f.spec.NodeLabels)), set.label),
		advice:  "Allow the flavor's labels in the affinity.",
	}
}

// checkLabelsAgree looks at the flavors of one set, whose labels Kueue merges into one nodeSelector in no fixed order.
func (a *assigner) checkLabelsAgree(set *podSet, flavors []*flavor) {
	if len(flavors) < 2 || set.count == 0 || a.undecided != "" {
		return
	}
	from := map[string]*flavor{}
	for _, f := range flavors {
		if f.object == nil {
			continue
		}
		for _, key := range slices.Sorted(maps.Keys(f.spec.NodeLabels)) {
			if other := from[key]; other != nil && other.spec.NodeLabels[key] != f.spec.NodeLabels[key] {
				path := specPath.Child("nodeLabels").Key(key)
				a.As(flavorLabelsConflict).Warnf(set.parts[0].path.Child("resources"),
					"%s gets the flavors %s (%s=%s) and %s (%[3]s=%[6]s). Kueue puts either value in its nodeSelector, so the Pods may be sent to Nodes that cannot run them. Put the resources that it requests in one resource group of %s.",
					set.label, other.name, key, other.spec.NodeLabels[key], f.name, f.spec.NodeLabels[key], a.cq.Name).
					AtKey().See(other.object, path, "one value").See(f.object, path, "the other")
				return
			}
			from[key] = f
		}
	}
}

func requiredTerms(spec *corev1.PodSpec) []corev1.NodeSelectorTerm {
	if a := spec.Affinity; a != nil && a.NodeAffinity != nil && a.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution != nil {
		return a.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution.NodeSelectorTerms
	}
	return nil
}
