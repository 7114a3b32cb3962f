package objectwebhook

import (
	"slices"

	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

const finalizersPath rule.Path = "metadata.finalizers"

// defaultQueueObject is the mutating webhooks for Kueue's own kinds, which run on create alone.
func defaultQueueObject(p *rule.Pass) {
	if p.Old != nil || !p.Input.Cluster.In(kueue.AnyRelease) {
		return
	}
	switch view := p.View.(type) {
	case *api.ClusterQueue:
		if addFinalizer(p, view.Finalizers) && p.APIVersion == v1beta1 {
			roundTrip(p, view)
		}
	case *api.ResourceFlavor:
		addFinalizer(p, view.Finalizers)
	case *api.Workload:
		for i, set := range view.Spec.PodSets {
			if set.MinCount != nil && !kueue.Gate(p, kueue.GatePartialAdmission) {
				podSetsPath.Index(i).Child("minCount").Delete(p.Value)
				p.Mutated = true
			}
		}
	}
}

func addFinalizer(p *rule.Pass, finalizers []string) bool {
	missing := !slices.Contains(finalizers, api.ResourceInUseFinalizerName)
	if missing {
		p.Append(finalizersPath, api.ResourceInUseFinalizerName)
	}
	return missing
}

// omittedWhenEmpty are the ClusterQueue's text fields that Go leaves out when they are "".
var omittedWhenEmpty = []rule.Path{
	"spec.cohort", "spec.queueingStrategy",
	"spec.flavorFungibility.whenCanBorrow", "spec.flavorFungibility.whenCanPreempt",
	"spec.preemption.reclaimWithinCohort", "spec.preemption.withinClusterQueue", "spec.preemption.borrowWithinCohort.policy",
}

// roundTrip does to a patched v1beta1 ClusterQueue what its trip to v1beta2 and back does, before the
// schema sees it. The conversion goes through Go types, which drop empty values and write required ones as zero.
func roundTrip(p *rule.Pass, cq *api.ClusterQueue) {
	for _, path := range omittedWhenEmpty {
		if value, _ := path.Get(p.Value); value == "" {
			path.Delete(p.Value)
		}
	}
	if strategy := cq.Spec.AdmissionChecksStrategy; strategy != nil {
		// A plain list replaces the strategy.
		if p.Has(admissionChecksPath.Index(0)) {
			strategyPath.Delete(p.Value)
		} else {
			for i := range strategy.AdmissionChecks {
				p.Default(strategyPath.Child("admissionChecks").Index(i).Child("name"), "")
			}
		}
	}
	if cq.Spec.AdmissionScope != nil {
		p.Default(specPath.Child("admissionScope", "admissionMode"), "")
	}
	for i, rg := range cq.Spec.ResourceGroups {
		for j, flavor := range rg.Flavors {
			for k := range flavor.Resources {
				p.Default(flavorPath(i, j).Child("resources").Index(k).Child("nominalQuota"), "0")
			}
		}
	}
}
