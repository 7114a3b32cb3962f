package leaderworkerset

import (
	"fmt"
	"math"

	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/apps"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue/jobwebhook"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// applyDefaults is both projects' mutating webhooks.
func applyDefaults(p *rule.Pass, _ *leaderWorkerSet) {
	if p.Has("spec") {
		p.Default("spec.rolloutStrategy.type", "RollingUpdate")
		p.Default(rollingPath, map[string]any{"maxUnavailable": int64(1), "maxSurge": int64(0), "partition": int64(0)})
		p.Default("spec.networkConfig.subdomainPolicy", "Shared")
	}
	// The webhook replaces an empty value before the schema can refuse it.
	for path, policy := range map[rule.Path]string{groupPath + ".restartPolicy": "RecreateGroupOnPodRestart", "spec.rolloutStrategy.type": "RollingUpdate"} {
		if value, _ := path.Get(p.Value); value == "" {
			p.Set(path, policy)
		}
	}
	if p.Input.Cluster.In(release.Kueue.Since(18)) {
		jobwebhook.DefaultServing(p, kueue.QueueLabel, kueue.PriorityClassLabel)
	} else {
		jobwebhook.DefaultServing(p, kueue.PriorityClassLabel)
	}
}

var nameInvalid = &rule.Rule{
	ID: "lws-name-invalid", Stage: rule.Apply,
	Summary:  "A LeaderWorkerSet's name cannot be that of a Service.",
	Advice:   "Start the name with a letter, and use only lower-case letters, digits and hyphens.",
	Explains: []string{`"vleaderworkerset.kb.io" denied the request: *metadata.name: Invalid value`},
	Check: rule.For(func(p *rule.Pass, _ *leaderWorkerSet) {
		// A name that no object can have has its own finding.
		if len(validation.IsDNS1035Label(p.Name)) == 0 || len(validation.IsDNS1123Subdomain(p.Name)) > 0 {
			return
		}
		const reason = "A LeaderWorkerSet's name is also its Service's, so"
		if len(p.Name) > validation.DNS1035LabelMaxLength {
			p.Errorf(rule.NamePath, "%s it cannot have %d characters. Use at most 50, to leave room for what its Pods' labels add.", reason, len(p.Name))
			return
		}
		f := p.Errorf(rule.NamePath, "%s it must start with a letter and hold no dot, unlike %s.", reason, phrase.Value(p.Name))
		if fixed := phrase.AsName(p.Name); p.Wrote(rule.NamePath) && len(validation.IsDNS1035Label(fixed)) == 0 {
			f.Fix("Change to "+fixed, manifest.Set(rule.NamePath, fixed))
		}
	}),
}

// mostQueuedGroups is Kueue's bound on replicas.
const mostQueuedGroups = 1_000_000

var countInvalid = &rule.Rule{
	ID: "lws-count-invalid", Stage: rule.Apply,
	Summary: "A LeaderWorkerSet's size is below 1, or its replicas are negative or too many.",
	Advice:  "Count the leader in size, and give the number of groups in replicas.",
	Explains: []string{
		"size must be equal or greater than 1", "replicas must be equal or greater than 0",
		"the product of replicas and worker replicas must not exceed", "invalid LeaderWorkerSet replicas",
	},
	Check: rule.For(func(p *rule.Pass, lws *leaderWorkerSet) {
		if lws.size() < 1 {
			p.Errorf(sizePath, "size counts a group's leader as well as its workers, so it cannot be %d. Use 1 for a leader alone.", lws.size()).
				Fix("Change to 1", manifest.Set(sizePath, int64(1)))
		}
		switch groups := lws.replicas(); {
		case groups < 0:
			p.Errorf(replicasPath, "replicas is the number of groups, so it cannot be %d. Use 0 or more.", groups)
		case int64(groups)*int64(lws.size()) > math.MaxInt32:
			p.Errorf(replicasPath, "%d groups of %d are more than the %d Pods that a LeaderWorkerSet can have. Lower replicas or size.", groups, lws.size(),
				math.MaxInt32)
		case groups > mostQueuedGroups && kueue.WholeJobsOf(p)[0].Watched():
			p.Errorf(replicasPath, "Kueue refuses a LeaderWorkerSet of more than %d groups, and this has %d. Lower replicas.", mostQueuedGroups, groups)
		}
	}),
}

func checkRollout(p *rule.Pass, lws *leaderWorkerSet) {
	rolling := lws.Spec.RolloutStrategy.Rolling
	if rolling == nil || rolling.MaxUnavailable == nil || rolling.MaxSurge == nil {
		return
	}
	if rolling.Partition < 0 {
		p.Errorf(rollingPath+".partition", "partition is the index of the first group to update, so it cannot be %d. Use 0 or more.", rolling.Partition)
	}
	unavailable, unavailableOK := checkBound(p, "maxUnavailable", rolling.MaxUnavailable, lws.replicas(), false)
	surge, surgeOK := checkBound(p, "maxSurge", rolling.MaxSurge, lws.replicas(), true)
	if unavailableOK && surgeOK && unavailable == 0 && surge == 0 && lws.replicas() > 0 {
		cause := "maxUnavailable and maxSurge are both 0"
		if share := rolling.MaxUnavailable.StrVal; share != "" {
			cause = fmt.Sprintf("%s of %s rounds down to 0, and maxSurge is 0", phrase.Shorten(share), phrase.Count(lws.replicas(), "replica"))
		}
		apps.ReportNoProgress(p, rollingPath+".maxUnavailable", cause).DependsOn(replicasPath)
	}
}

// checkBound returns how many groups a count or a percentage comes to, if it is valid.
func checkBound(p *rule.Pass, name string, bound *intstr.IntOrString, replicas int32, roundUp bool) (groups int, valid bool) {
	var shown any = bound.IntVal
	valid = bound.IntVal >= 0
	if bound.Type == intstr.String {
		percent, err := intstr.GetScaledValueFromIntOrPercent(bound, 100, false)
		shown, valid = bound.StrVal, err == nil && percent <= 100 && len(validation.IsValidPercent(bound.StrVal)) == 0
	}
	if !valid {
		apps.ReportBound(p, rollingPath.Child(name), shown)
		return 0, false
	}
	groups, err := intstr.GetScaledValueFromIntOrPercent(bound, int(replicas), roundUp)
	return groups, err == nil
}
