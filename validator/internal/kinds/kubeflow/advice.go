package kubeflow

import (
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

var roleNotCounted = &rule.Rule{
	ID: "role-not-counted", Stage: rule.Apply, Warning: true, Releases: kueue.AnyRelease,
	Summary: "A queued TFJob has a role that Kueue does not know by that spelling, so its Pods run outside the quota.",
	Advice:  "Spell the roles Chief, Master, PS, Worker and Evaluator.",
}

func checkRolesAreCounted(p *rule.Pass, j job) {
	if j.framework != tensorFlow || !kueue.JobsOf(p)[0].Held(p) {
		return
	}
	for r := range j.unknown() {
		j.suggestRole(p.Warnf(r.path, "Kueue does not count the role %s, so it reserves no quota for its %s, and gives it no flavor's node labels.",
			phrase.Value(r.name), phrase.Count(r.count(), "Pod")), r)
	}
}

var restartPolicyIgnored = &rule.Rule{
	ID: "role-restart-policy-ignored", Stage: rule.Apply, Warning: true,
	Summary:  "A Kubeflow job sets restartPolicy in a Pod template, where the role's own restartPolicy overwrites it.",
	Advice:   "Move restartPolicy up to the role, beside replicas.",
	Explains: []string{"Restart policy in pod template will be overwritten by restart policy in replica spec", "Restart policy in pod template overridden by"},
}

func checkRestartPolicies(p *rule.Pass, j job) {
	for _, r := range j.running() {
		written, used := r.Template.Spec.RestartPolicy, j.restartPolicyOf(r)
		if written == "" || written == used {
			continue
		}
		path, own := r.templatePath().Child("spec", "restartPolicy"), r.path.Child("restartPolicy")
		f := p.Warnf(path, "The Pods get restartPolicy %s, not %s: the operator takes it from the role, and overwrites the template's. Set it beside replicas.",
			phrase.Value(used), phrase.Value(written)).DependsOn(own)
		if r.RestartPolicy == "" && (written == "Never" || written == "OnFailure") {
			f.Fix("Move it to the role", manifest.Move(path, own))
		}
	}
}
