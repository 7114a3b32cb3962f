package kueue

import (
	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// The feature gates that change both what Kueue's webhooks do and what it admits.
const (
	GateTopology            = "TopologyAwareScheduling"
	GatePartialAdmission    = "PartialAdmission"
	GateAdmissionGates      = "AdmissionGatedBy"
	GateConcurrentAdmission = "ConcurrentAdmission"
)

// The feature gates that change only what its webhooks do.
const (
	gateMultiLayerTopology = "TASMultiLayerTopology"
	gateMultiKueue         = "MultiKueue"
	gateDefaultPriority    = "WorkloadPriorityClassDefaulting"
	gateElastic            = "ElasticJobsViaWorkloadSlices"
	gatePrebuiltAnnotation = "WorkloadIdentifierAnnotations"
	gatePriorityBoost      = "PriorityBoost"
	gateStrictOnFlavors    = "RejectUpdatesToCQWithInvalidOnFlavors"
	gateWorkloadMetadata   = "WorkloadValidationForPodSetMetadata"
	gateWorkloadQuantities = "WorkloadValidateResourcesAreNonNegative"
	gateWorkloadSlices     = "TASValidateWorkloadSliceSize"
)

var (
	anyKueue = release.Kueue.Any()
	sinceV19 = release.Kueue.Since(19)
)

// gate reports whether a gate is certainly on. It suits one that makes Kueue refuse more.
func gate(p *rule.Pass, name string) bool {
	all, _ := gateStates(p, name)
	return all
}

// possibleGate reports whether a gate may be on. It suits one that makes Kueue accept more.
func possibleGate(p *rule.Pass, name string) bool {
	_, some := gateStates(p, name)
	return some
}

// underGate says that a finding holds only while a gate is on, and offers to turn it off.
func underGate(name string, f *rule.Finding) *rule.Finding {
	return f.Addf("Kueue checks this while its %s gate is on.", name).Offer(release.SwitchGate(name, false))
}

// newInV19 says that older releases let the input through, and offers to check with one.
func newInV19(p *rule.Pass, f *rule.Finding) *rule.Finding {
	older := p.Input.Cluster.SwitchInto(release.Kueue.Before(19))
	return f.Addf("Kueue %s does not check this.", older.KueueVersion).Offer(older)
}
