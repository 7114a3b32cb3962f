package objectwebhook

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

const (
	nodeLabelsPath   = specPath + ".nodeLabels"
	tolerationsPath  = specPath + ".tolerations"
	topologyNamePath = specPath + ".topologyName"
)

var taintEffects = []string{string(corev1.TaintEffectNoSchedule), string(corev1.TaintEffectPreferNoSchedule), string(corev1.TaintEffectNoExecute)}

var flavorNodeLabels = &rule.Rule{
	ID: "flavor-node-labels", Stage: rule.Apply, Releases: kueue.AnyRelease,
	Summary:  "A ResourceFlavor has an invalid node label, or has a topology and no node label.",
	Advice:   "List at least one valid label that the flavor's Nodes carry.",
	Explains: []string{"at least one nodeLabel is required when topology is set", "vresourceflavor.kb.io*spec.nodeLabels: Invalid value"},
	Check: rule.All(checkTopologyHasLabels, rule.For(func(p *rule.Pass, flavor *api.ResourceFlavor) {
		checkLabels(p, nodeLabelsPath, flavor.Spec.NodeLabels)
		if flavor.Spec.TopologyName != nil {
			kueue.ConfigOf(p).NoteTopologyOff(p, topologyNamePath)
		}
	})),
	Reword: restates(checkTopologyHasLabels, "at least one nodeLabel is required"),
}

var checkTopologyHasLabels = rule.For(func(p *rule.Pass, flavor *api.ResourceFlavor) {
	if flavor.Spec.TopologyName != nil && len(flavor.Spec.NodeLabels) == 0 {
		p.Errorf(topologyNamePath, "A flavor with a topology needs nodeLabels, which choose the Nodes that it covers. "+
			"Add at least one label that those Nodes carry.").
			AtKey().DependsOn(nodeLabelsPath)
	}
})

var flavorTaint = &rule.Rule{
	ID: "flavor-taint-invalid", Stage: rule.Apply, Releases: kueue.AnyRelease,
	Summary: "One of a ResourceFlavor's nodeTaints is not a taint that a Node could have.",
	Advice:  "Give each taint a valid key and one of the three effects, and list each pair of key and effect once.",
	Explains: []string{
		"spec.nodeTaints: Invalid value*supported taint effect values",
		"vresourceflavor.kb.io*spec.nodeTaints[*].key: Invalid value: *: name part must consist of alphanumeric characters",
		"vresourceflavor.kb.io*spec.nodeTaints[",
		"taints must be unique by key and effect pair",
	},
	Check: checkTaints,
	Reword: func(p *rule.Pass, problem rule.Problem) bool {
		return problem.Path.Is("spec.nodeTaints") && restates(checkTaints, "supported taint effect values")(p, problem)
	},
}

var checkTaints = rule.For(func(p *rule.Pass, flavor *api.ResourceFlavor) {
	seen := map[[2]string]rule.Path{}
	for i, taint := range flavor.Spec.NodeTaints {
		path := specPath.Child("nodeTaints").Index(i)
		if taint.Key == "" {
			p.Errorf(path.Child("key"), "This taint has no key. Add the key of the taint that the Nodes have.")
		} else {
			checkLabelKey(p, path.Child("key"), "taint key", taint.Key)
		}
		checkLabelValue(p, path.Child("value"), "taint value", taint.Value)
		if effect := path.Child("effect"); taint.Effect == "" {
			p.Errorf(effect, "This taint has no effect. Add one: %s.", phrase.Or(taintEffects)).Fix("Add effect: NoSchedule", manifest.Set(effect, taintEffects[0]))
		} else {
			checkEffect(p, effect, taint.Effect)
		}
		pair := [2]string{taint.Key, string(taint.Effect)}
		if earlier, found := seen[pair]; !found {
			seen[pair] = path
		} else if taint.Key != "" {
			p.Errorf(path.Child("key"), "An earlier taint already has the key %s and this effect. Remove one.", phrase.Value(taint.Key)).
				DependsOn(path, earlier).See(p.Object, earlier.Child("key"), "the earlier taint").Fix("Remove this taint", manifest.Remove(path))
		}
	}
})

func checkEffect(p *rule.Pass, path rule.Path, effect corev1.TaintEffect) bool {
	known := slices.Contains(taintEffects, string(effect))
	if !known {
		p.Errorf(path, "%s is not a taint effect.", phrase.Value(string(effect))).Suggest(string(effect), taintEffects)
	}
	return known
}

var flavorToleration = &rule.Rule{
	ID: "flavor-toleration-invalid", Stage: rule.Apply, Releases: kueue.AnyRelease,
	Summary: "One of a ResourceFlavor's tolerations has a key, operator, value or effect that Kueue refuses.",
	Advice:  "Use Equal with a key and a value, or Exists with no value, and leave out fields that would be empty.",
	Explains: []string{
		"spec.tolerations: Invalid value*supported taint effect values",
		"spec.tolerations: Invalid value*supported toleration values",
		"spec.tolerations: Invalid value*operator must be Exists when 'key' is empty, which means 'match all values and all keys'",
		"spec.tolerations: Invalid value*a value must be empty when 'operator' is 'Exists'",
		"spec.tolerations: Invalid value*effect must be 'NoExecute' when 'tolerationSeconds' is set",
		"vresourceflavor.kb.io*spec.tolerations[",
	},
	Check: checkTolerations,
	Reword: func(p *rule.Pass, problem rule.Problem) bool {
		return problem.Path.Is(tolerationsPath) &&
			restates(checkTolerations, "supported taint effect values",
				"supported toleration values", "must be Exists", "value must be empty", "must be 'NoExecute'")(p, problem)
	},
}

// Unlike a Pod, a flavor tells an empty field from an absent one.
var checkTolerations = rule.For(func(p *rule.Pass, flavor *api.ResourceFlavor) {
	for i, toleration := range flavor.Spec.Tolerations {
		path := tolerationsPath.Index(i)
		if toleration.Key != "" {
			checkLabelKey(p, path.Child("key"), "toleration key", toleration.Key)
		}
		checkOperator(p, path, toleration)
		switch effect := path.Child("effect"); {
		case toleration.Effect == "" && p.Has(effect):
			p.Errorf(effect, "A flavor's toleration cannot have an empty effect. To match every effect, leave the field out.").
				SafeFix("Remove the effect", manifest.Remove(effect))
		case toleration.Effect != "" && !checkEffect(p, effect, toleration.Effect):
		case toleration.TolerationSeconds != nil && toleration.Effect != corev1.TaintEffectNoExecute:
			seconds := path.Child("tolerationSeconds")
			p.Errorf(seconds, `tolerationSeconds needs "effect: NoExecute". Set that effect, or remove the seconds.`).
				AtKey().DependsOn(effect).Fix("Remove tolerationSeconds", manifest.Remove(seconds))
		}
	}
})

func checkOperator(p *rule.Pass, path rule.Path, toleration corev1.Toleration) {
	operator, value := path.Child("operator"), path.Child("value")
	exists := toleration.Operator == corev1.TolerationOpExists
	switch {
	case p.Has(operator) && !exists && toleration.Operator != corev1.TolerationOpEqual:
		p.Errorf(operator, "%s is not an operator that a flavor's toleration can have.", phrase.Value(string(toleration.Operator))).
			Suggest(string(toleration.Operator), []string{string(corev1.TolerationOpEqual), string(corev1.TolerationOpExists)})
	case !exists && !p.Has(path.Child("key")):
		p.Errorf(operator, `A toleration without a key matches every taint, and needs "operator: Exists". Set that, or add a key.`).DependsOn(path)
	case exists && p.Has(value):
		p.Errorf(value, "Exists matches any value, so the toleration cannot have one, even an empty one. Remove the value, or use Equal.").
			Fix("Remove the value", manifest.Remove(value))
	}
}
