package jobset

import (
	"maps"
	"slices"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	jobsetapi "sigs.k8s.io/jobset/api/jobset/v1alpha2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/fieldpath"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// jobDefaults are the webhook's defaults inside a replicated job.
var jobDefaults = map[rule.Path]any{
	"template.spec.completionMode":              string(batchv1.IndexedCompletion),
	"template.spec.template.spec.restartPolicy": string(corev1.RestartPolicyOnFailure),
}

func (c jobChange) dropsDefault() bool {
	value, defaulted := jobDefaults[c.Path]
	return defaulted && c.New == nil && c.Old == value
}

var reapplyDropsDefaults = &rule.Rule{
	ID:      "reapply-drops-defaults",
	Stage:   rule.Apply,
	Summary: "Applying a file again is refused, even unchanged, because it leaves out values that JobSet filled in at creation.",
	Advice:  "Spell out completionMode, restartPolicy, the failure rules' names and the claims' retentionPolicy and empty status.",
	Explains: []string{
		"spec.replicatedJobs: Invalid value: * field is immutable", `"replicas":*}]: field is immutable`,
		"spec.failurePolicy.rules[*].name: Required value", "spec.volumeClaimPolicies: Invalid value: * Value is immutable",
	},
	Releases: release.JobSet.Since(defaultsOnUpdate.Until),
	Check: rule.OnUpdate(func(p *rule.Pass, old, js *jobsetapi.JobSet) {
		byJob := map[int][]fieldpath.Difference{}
		for _, change := range jobChanges(p, old, js) {
			if change.dropsDefault() {
				change.Path = jobPath(change.newIndex).Join(change.Path)
				byJob[change.newIndex] = append(byJob[change.newIndex], change.Difference)
			}
		}
		for _, i := range slices.Sorted(maps.Keys(byJob)) {
			reportDropped(p, byJob[i]...)
		}
		dropped := func(path rule.Path, value string) {
			if path.Text(p.Old.Value) == value && path.Text(p.Value) == "" {
				reportDropped(p, fieldpath.Difference{Path: path, Old: value})
			}
		}
		for i := range failureRules(js) {
			dropped(failureRulesPath.Index(i).Child("name"), defaultRuleName(i))
		}
		for i := range js.Spec.VolumeClaimPolicies {
			dropped(claimPoliciesPath.Index(i).Child("retentionPolicy", "whenDeleted"), string(jobsetapi.RetentionPolicyDelete))
		}
		// The webhook's patch also wrote each claim's empty status, and the schema compares claims to the letter.
		before, _ := claimPoliciesPath.Get(p.Old.Value)
		after, _ := claimPoliciesPath.Get(p.Value)
		for _, d := range claimPoliciesPath.Diff(before, after) {
			if fields, isMap := d.Old.(map[string]any); isMap && len(fields) == 0 && d.New == nil {
				reportDropped(p, d)
			}
		}
	}),
}

func reportDropped(p *rule.Pass, defaults ...fieldpath.Difference) {
	var lines []string
	var changes []manifest.Change
	for _, d := range defaults {
		if p.Readable(d.Path) {
			lines, changes = append(lines, d.Path.Last()+": "+strings.Trim(phrase.Value(d.Old), `"`)), append(changes, manifest.Set(d.Path, d.Old))
		}
	}
	if len(changes) > 0 {
		p.Errorf(changes[0].Path, "JobSet filled in %s at creation and does not on update, so applying this file would remove what is immutable. "+
			"Spell out the defaults.", phrase.And(phrase.Quoted(lines))).
			SafeFix("Spell out the defaults", changes...)
	}
}
