package queueing

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

var (
	withKueue = release.Kueue.Any()
	since19   = release.Kueue.Since(19)
)

// The feature gates that change what Kueue admits.
const (
	gateAdmissionGates          = "AdmissionGatedBy"
	gateBalancedPlacement       = "TASBalancedPlacement"
	gateConcurrentAdmission     = "ConcurrentAdmission"
	gateFungibility             = "FlavorFungibility"
	gateMixedProfile            = "TASProfileMixed"
	gateOverlappingFlavors      = "TASHandleOverlappingFlavors"
	gatePartialAdmission        = "PartialAdmission"
	gatePreferredAffinity       = "TASRespectNodeAffinityPreferred"
	gateQuotaCheckStrategy      = "QuotaCheckStrategy"
	gateSchedulerLibrary        = "SchedulerLibraryIntegration"
	gateSelectorAlwaysRespected = "ManagedJobsNamespaceSelectorAlwaysRespected"
	gateTopology                = "TopologyAwareScheduling"
	gateVectorizedRequests      = "VectorizedResourceRequests"
)

// noteSettings adds to a shortfall the gate or release that it may be owed to.
func (a *assigner) noteSettings(f *rule.Finding, c *choice, short []corev1.ResourceName) {
	if a.Wrote(minParallelismPath) && !a.config.Gate(gatePartialAdmission) {
		f.Addf("Its minimum parallelism counts only with the %s gate.", gatePartialAdmission).Offer(release.SwitchGate(gatePartialAdmission, true))
	}
	crowded := slices.ContainsFunc(c.trials, func(t *trial) bool { return !a.hopeless(c, t, nil) })
	if crowded && len(c.trials) > 1 && !a.config.Gate(gateFungibility) {
		f.Addf("Kueue tries other flavors for the earlier pod sets only with the %s gate.", gateFungibility).Offer(release.SwitchGate(gateFungibility, true))
	}
	for _, t := range a.config.Resources.Transformations {
		if t.MultiplyBy != "" && t.Strategy != replaceInput && slices.Contains(short, t.Input) && !a.Input.Cluster.In(since19) {
			f.Addf("Before v0.19, a transformation's multiplyBy also multiplies the %s that it retains.", t.Input).Offer(a.Input.Cluster.SwitchInto(since19))
		}
	}
}
