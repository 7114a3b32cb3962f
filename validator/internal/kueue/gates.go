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
	GateMultiLayerTopology = "TASMultiLayerTopology"
	GateMultiKueue         = "MultiKueue"
	GateDefaultPriority    = "WorkloadPriorityClassDefaulting"
	GateElastic            = "ElasticJobsViaWorkloadSlices"
	gatePrebuiltAnnotation = "WorkloadIdentifierAnnotations"
	GatePriorityBoost      = "PriorityBoost"
	GateStrictOnFlavors    = "RejectUpdatesToCQWithInvalidOnFlavors"
	GateWorkloadMetadata   = "WorkloadValidationForPodSetMetadata"
	GateWorkloadQuantities = "WorkloadValidateResourcesAreNonNegative"
	GateWorkloadSlices     = "TASValidateWorkloadSliceSize"
)

// The releases that rules commonly hold for.
var (
	AnyRelease = release.Kueue.Any()
	SinceV18   = release.Kueue.Since(18)
	SinceV19   = release.Kueue.Since(19)
)

// Gate reports whether a gate is on in the Kueue that the object being checked meets.
func Gate(p *rule.Pass, name string) bool { return ConfigOf(p).Gate(name) }

// UnderGate says that a finding holds only while a gate is on, and offers to turn it off.
func UnderGate(name string, f *rule.Finding) *rule.Finding {
	return f.Addf("Kueue checks this while its %s gate is on.", name).Offer(release.SwitchGate(name, false))
}

// NewInV18 says that older releases let the input through, and offers to check with one.
func NewInV18(p *rule.Pass, f *rule.Finding) *rule.Finding {
	older := p.Input.Cluster.SwitchInto(release.Kueue.Before(18))
	return f.Addf("Kueue %s does not check this.", older.KueueVersion).Offer(older)
}

// topologyDependents are the gates that Kueue does not start with while GateTopology is off, in one release or another.
var topologyDependents = []string{
	"ElasticJobsViaWorkloadSlicesWithTAS", "TASBalancedPlacement", "TASFailedNodeReplacement", "TASFailedNodeReplacementFailFast",
	"TASHandleOverlappingFlavors", GateMultiLayerTopology, "TASProfileMixed", "TASRecomputeAssignmentWithinSchedulingCycle",
	"TASReplaceNodeDueToNotReadyOverFixedTime", "TASReplaceNodeOnNodeTaints", "TASReplaceNodeOnPodTermination", "TASRespectNodeAffinityPreferred",
}

// NoteTopologyOff says, where topology is set to no effect, which other gates a Kueue that runs so must have off.
func (c *Config) NoteTopologyOff(p *rule.Pass, path rule.Path) {
	if c.Gate(GateTopology) {
		return
	}
	if on := slices.DeleteFunc(slices.Clone(topologyDependents), func(name string) bool { return !c.Gate(name) }); len(on) > 0 {
		p.NotCheckedf(path, "Topology is not checked, as the %s gate is off. "+
			"Kueue does not start that way while gates that build on it are on, so these were taken as off too: %s.",
			GateTopology, strings.Join(on, ", "))
	}
}
