package kueue

import (
	"slices"
	"strings"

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

// topologyDependents are the gates that Kueue does not start with while GateTopology is off, in one release or another.
var topologyDependents = []string{
	"ElasticJobsViaWorkloadSlicesWithTAS", "TASBalancedPlacement", "TASFailedNodeReplacement", "TASFailedNodeReplacementFailFast",
	"TASHandleOverlappingFlavors", gateMultiLayerTopology, "TASProfileMixed", "TASRecomputeAssignmentWithinSchedulingCycle",
	"TASReplaceNodeDueToNotReadyOverFixedTime", "TASReplaceNodeOnNodeTaints", "TASReplaceNodeOnPodTermination", "TASRespectNodeAffinityPreferred",
}

// noteTopologyOff says, where topology is set to no effect, which other gates a Kueue that runs so must have off.
func (c *Config) noteTopologyOff(p *rule.Pass, path rule.Path) {
	if c.Gate(GateTopology) {
		return
	}
	if on := slices.DeleteFunc(slices.Clone(topologyDependents), func(name string) bool { return !c.Gate(name) }); len(on) > 0 {
		p.NotCheckedf(path, "Topology is not checked, as the %s gate is off. Kueue does not start that way while gates that build on it are on, so these were taken as off too: %s.",
			GateTopology, strings.Join(on, ", "))
	}
}
