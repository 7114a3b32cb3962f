package queuerules

import (
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	utilerrors "k8s.io/apimachinery/pkg/util/errors"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/queuerules/route"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler"
)

const (
	requiredAffinityPath rule.Path = "affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution"
	nodeLabelsPath       rule.Path = "spec.nodeLabels"
	topologyNamePath     rule.Path = "spec.topologyName"
	levelsPath           rule.Path = "spec.levels"
)

// mismatch words why a flavor cannot serve a pod set.
type mismatch struct {
	// path is in the workload, and cause is the other end.
	path  rule.Path
	cause rule.Place
	// problem is a few words for the route. clause follows the flavor's name in a message, and advice is a sentence.
	problem, clause, advice string
	fixTitle                string
	fix                     manifest.Change
}

func (s subject) mismatchOf(t *scheduler.Trial) mismatch {
	f, set := s.FlavorOf(t.Flavor), s.SetOf(t.Mismatch.Set)
	inFlavor := func(path rule.Path) rule.Place { return rule.Place{Object: f.Object, Path: path} }
	switch t.Mismatch.Reason {
	case scheduler.TopologyNotAsked:
		return mismatch{
			path: set.From.TemplatePath, cause: inFlavor(topologyNamePath), problem: "only for Pods that ask for a topology",
			clause: "has a Topology and, in a queue that also has flavors without one, serves only Pods that ask for a topology",
			advice: fmt.Sprintf(`Add an annotation such as %s: "true" to the Pod template.`, kueue.UnconstrainedTopologyAnnotation),
		}
	case scheduler.TopologyGone:
		return mismatch{
			path: set.RequestPath(), cause: inFlavor(topologyNamePath), problem: "its Topology does not exist",
			clause: fmt.Sprintf("has the Topology %q, which does not exist", *f.Spec.TopologyName), advice: "Create it in the manager cluster too.",
		}
	case scheduler.TopologyNotOffered:
		return mismatch{
			path: set.RequestPath(), cause: inFlavor(rule.NamePath), problem: "has no Topology",
			clause: fmt.Sprintf("has no topologyName, and %s asks for a topology", set.Label),
			advice: "Remove the request, or ask the queue's admin for a flavor with a Topology.",
		}
	case scheduler.NoLevelAsked:
		return mismatch{
			path: set.RequestPath(), cause: inFlavor(topologyNamePath), problem: "no level is asked for",
			clause: fmt.Sprintf(`needs a level, and %s names none: Kueue takes unconstrained "false" as a request all the same`, set.Label),
			advice: "Remove it, or make it true.", fixTitle: "Remove it", fix: manifest.Remove(set.RequestPath()),
		}
	case scheduler.LevelMissing:
		return levelMismatch(f, set, t.Mismatch.Level)
	case scheduler.Untolerated:
		return taintMismatch(f, set, t.Mismatch.Taint)
	case scheduler.AffinityInvalid:
		return mismatch{
			path: affinityValuePath(set), cause: inFlavor(nodeLabelsPath), problem: "the node affinity does not parse",
			clause: fmt.Sprintf("has a label on which the node affinity of %s does not parse (%s), and Kueue then tries no other flavor",
				set.Label, parseProblem(t.Mismatch.Err)),
			advice: affinityAdvice,
		}
	case scheduler.SelectorDiffers:
		key := t.Mismatch.Label
		has, path := f.Spec.NodeLabels[key], set.From.SpecPath().Child("nodeSelector").Key(key)
		return mismatch{
			path: path, cause: inFlavor(nodeLabelsPath.Key(key)), problem: fmt.Sprintf("is for %s=%s", key, has),
			clause: fmt.Sprintf("is for Nodes with %s=%s, and %s selects %s", key, has, set.Label, phrase.Value(set.Spec.NodeSelector[key])),
			advice: "Change the selector, or remove it: Kueue adds the flavor's labels itself.", fixTitle: fmt.Sprintf("Select %q", has), fix: manifest.Set(path, has),
		}
	}
	return mismatch{
		path: set.From.SpecPath().Join(requiredAffinityPath), cause: inFlavor(nodeLabelsPath), problem: "does not match the node affinity",
		clause: fmt.Sprintf("is for Nodes with %s, which the node affinity of %s rules out", phrase.Shorten(labels.FormatLabels(f.Spec.NodeLabels)), set.Label),
		advice: "Allow the flavor's labels in the affinity.",
	}
}

const affinityAdvice = "Correct the expression: Gt and Lt compare whole numbers, and other values must be valid as label values."

// parseProblem words the first error of a node selector.
func parseProblem(err error) string {
	if all := utilerrors.Aggregate(nil); errors.As(err, &all) {
		err = utilerrors.Flatten(all).Errors()[0]
	}
	if problem := new(field.Error); errors.As(err, &problem) {
		return phrase.Value(problem.BadValue) + ": " + problem.Detail
	}
	return err.Error()
}

// affinityValuePath is the first expression of a set's required node affinity that does not parse.
func affinityValuePath(set *route.PodSet) rule.Path {
	path := set.From.SpecPath().Join(requiredAffinityPath)
	for t, term := range set.Spec.Affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution.NodeSelectorTerms {
		for e := range term.MatchExpressions {
			alone := []corev1.NodeSelectorTerm{{MatchExpressions: term.MatchExpressions[e : e+1]}}
			if _, err := nodeaffinity.NewNodeSelector(&corev1.NodeSelector{NodeSelectorTerms: alone}); err != nil {
				return path.Child("nodeSelectorTerms").Index(t).Child("matchExpressions").Index(e).Child("values")
			}
		}
	}
	return path
}

func levelMismatch(f *route.Flavor, set *route.PodSet, level scheduler.Level) mismatch {
	m := mismatch{
		path: set.TopologyPath(level.Field), cause: rule.Place{Object: f.TopologyObject, Path: levelsPath},
		problem: "lacks the level " + phrase.Shorten(level.Label),
		clause:  fmt.Sprintf("has the Topology %q, which lacks the level %s", f.TopologyObject.Name, phrase.Value(level.Label)),
		advice:  fmt.Sprintf("Use %s.", phrase.Or(phrase.Quoted(f.Levels()))),
	}
	if near, ok := phrase.Nearest(level.Label, f.Levels()); ok {
		// The layers stand in one list, which no one value replaces.
		if m.advice = fmt.Sprintf("Did you mean %q?", near); level.Field != scheduler.SliceLayersField {
			m.fixTitle, m.fix = fmt.Sprintf("Change to %q", near), manifest.Set(m.path, near)
		}
	}
	return m
}

func taintMismatch(f *route.Flavor, set *route.PodSet, index int) mismatch {
	taint := f.Spec.NodeTaints[index]
	m := mismatch{
		path: set.From.SpecPath().Child("tolerations"), cause: rule.Place{Object: f.Object, Path: specPath.Child("nodeTaints").Index(index)},
		problem: "taint " + taint.ToString() + " is not tolerated",
		clause:  fmt.Sprintf("has the taint %s, which %s does not tolerate", taint.ToString(), set.Label),
		advice:  "Add a toleration to the Pod template, or ask the queue's admin to add one to the flavor.",
	}
	if len(set.Spec.Tolerations) == 0 {
		toleration := map[string]any{"key": taint.Key, "operator": string(corev1.TolerationOpExists), "effect": string(taint.Effect)}
		m.fixTitle, m.fix = "Tolerate "+taint.Key, manifest.Set(m.path, []any{toleration})
	}
	return m
}
