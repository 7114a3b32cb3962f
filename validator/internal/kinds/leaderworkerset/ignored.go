package leaderworkerset

import (
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

var settingIgnored = &rule.Rule{
	ID: "lws-setting-ignored", Stage: rule.Apply, Warning: true,
	Summary: "A LeaderWorkerSet has a setting that its controller does not read in that place, or drops.",
	Advice:  "Move the setting to where the message says, or remove it.",
	Check:   rule.For(func(p *rule.Pass, lws *leaderWorkerSet) { checkExclusivePlace(p, lws); checkClaimFields(p, lws) }),
}

func checkExclusivePlace(p *rule.Pass, lws *leaderWorkerSet) {
	for _, key := range []string{exclusiveKey, subGroupExclusiveKey} {
		right := rule.AnnotationsPath.Key(key)
		if p.Has(right) {
			continue
		}
		places := []rule.Path{rule.LabelsPath}
		// On a template, the key for subgroups works, as the Pod webhook alone reads it.
		if key == exclusiveKey && lws.size() > 1 {
			places = append(places, leaderTemplatePath.Join(rule.AnnotationsPath), workerTemplatePath.Join(rule.AnnotationsPath))
		}
		for _, place := range places {
			if path := place.Key(key); p.Has(path) {
				f := p.Warnf(path, "The controller reads %s only from the LeaderWorkerSet's own annotations, so here it does not keep Pods in one domain. Move it there.",
					strings.TrimPrefix(key, keyPrefix)).AtKey()
				if key == exclusiveKey || lws.Spec.Group.SubGroupPolicy != nil {
					f.Fix("Move it to metadata.annotations", manifest.Move(path, right))
				}
			}
		}
	}
}

// droppedFromClaims are the fields of a claim template that the controller does not copy to its StatefulSets.
var droppedFromClaims = []rule.Path{
	rule.LabelsPath, rule.AnnotationsPath, "spec.selector", "spec.volumeName", "spec.dataSource", "spec.dataSourceRef", "spec.volumeAttributesClassName",
}

func checkClaimFields(p *rule.Pass, lws *leaderWorkerSet) {
	for i := range lws.Spec.Group.VolumeClaimTemplates {
		for _, dropped := range droppedFromClaims {
			path := claimsPath.Index(i).Join(dropped)
			if entries, isMap := p.WrittenValue(path).(map[string]any); p.Wrote(path) && (!isMap || len(entries) > 0) {
				p.Warnf(path, "The claims get no %s: the controller copies only a template's name, accessModes, storageClassName, volumeMode and resources. "+
					"Remove it, or create the claims yourself.", path.Last()).AtKey().Fix("Remove "+path.Last(), manifest.Remove(path))
			}
		}
	}
}
