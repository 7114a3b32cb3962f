package objectwebhook

import (
	corev1 "k8s.io/api/core/v1"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

const levelsPath = specPath + ".levels"

var topologyLevels = &rule.Rule{
	ID: "topology-levels-invalid", Stage: rule.Apply, Releases: kueue.AnyRelease,
	Summary:  "A Topology lists a level twice, or has kubernetes.io/hostname above another level.",
	Advice:   "List each level once, from the widest to the narrowest.",
	Explains: []string{"can only be used at the lowest level of topology", "spec.levels: Invalid value*must be unique"},
	Check:    checkLevels,
	Reword:   restates(checkLevels, "lowest level of topology", "must be unique"),
}

var checkLevels = rule.For(func(p *rule.Pass, topology *api.Topology) {
	levels := topology.Spec.Levels
	labelPath := func(i int) rule.Path { return levelsPath.Index(i).Child("nodeLabel") }
	seen := map[string]int{}
	for i, level := range levels {
		if earlier, found := seen[level.NodeLabel]; !found {
			seen[level.NodeLabel] = i
		} else if level.NodeLabel != "" {
			p.Errorf(labelPath(i), "The level %s is listed twice. Remove one.", phrase.Value(level.NodeLabel)).See(p.Object, labelPath(earlier), "first listed here")
		}
	}
	host, found := seen[corev1.LabelHostname]
	last := len(levels) - 1
	if !found || levels[last].NodeLabel == corev1.LabelHostname {
		return
	}
	changes := []manifest.Change{manifest.Set(labelPath(last), corev1.LabelHostname)}
	for i := host; i < last; i++ {
		changes = append(changes, manifest.Set(labelPath(i), levels[i+1].NodeLabel))
	}
	p.Errorf(labelPath(host), "%s must be the last level, but %s follows it. List the levels from the widest to the narrowest.",
		corev1.LabelHostname, phrase.Value(levels[host+1].NodeLabel)).DependsOn(levelsPath).Fix("Make it the last level", changes...)
})
