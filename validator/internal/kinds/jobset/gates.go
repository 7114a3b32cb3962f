package jobset

import (
	"k8s.io/apimachinery/pkg/api/equality"
	jobsetapi "sigs.k8s.io/jobset/api/jobset/v1alpha2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

const (
	gateInPlaceRestart = "InPlaceRestart"
	gateRestartJob     = "RestartJob"
	gateElastic        = "ElasticJobSet"
	gateActiveDeadline = "JobSetActiveDeadlineSeconds"
	gateScheduling     = "JobSetWorkloadAwareSchedulingAPI"
)

var featureGateOff = &rule.Rule{
	ID:      "feature-gate-off",
	Stage:   rule.Apply,
	Summary: "The JobSet uses a feature whose gate is off in JobSet's controller.",
	Advice:  "Do without it, or turn the gate on in the controller's configuration and check with that gate.",
	Explains: []string{
		"cannot be set when * feature gate is disabled",
		"failure policy actions are not allowed when RestartJob feature gate is disabled",
	},
	Releases: release.JobSet.Since(11),
	Check: rule.For(func(p *rule.Pass, js *jobsetapi.JobSet) {
		needs := func(path rule.Path, what any, gate string) {
			was := any(nil)
			if p.Old != nil {
				was, _ = path.Get(p.Old.Value)
			}
			if is, _ := path.Get(p.Value); is != nil && !p.Input.Cluster.Gate(gate) && !equality.Semantic.DeepEqual(was, is) {
				p.Errorf(path, "%s needs the %s gate, which is off. Do without it, or turn the gate on in JobSet's configuration.", what, gate).
					Offer(release.SwitchGate(gate, true))
			}
		}
		if p.Old == nil {
			if restartsInPlace(js) {
				needs(failurePolicyPath.Child("restartStrategy"), jobsetapi.InPlaceRestart, gateInPlaceRestart)
			}
			for i, failureRule := range failureRules(js) {
				if restartsOneJob(failureRule) && p.Input.Cluster.HasGate(gateRestartJob) {
					needs(failureRulesPath.Index(i).Child("action"), failureRule.Action, gateRestartJob)
				}
			}
		}
		if !p.Input.Cluster.In(release.JobSet.Since(13)) {
			return
		}
		// These fields are newer than the view's Go type.
		const schedulingPath rule.Path = "spec.scheduling"
		needs("spec.activeDeadlineSeconds", "activeDeadlineSeconds", gateActiveDeadline)
		needs(schedulingPath, "scheduling", gateScheduling)
		if p.Wrote(schedulingPath) && p.Input.Cluster.Gate(gateScheduling) {
			p.NotCheckedf(schedulingPath, "spec.scheduling was checked against its schema alone: "+
				"the webhook's rules for it, and the Workload and PodGroups that it creates, were not.")
		}
	}),
}
