package kueue

// The feature gates that change what Kueue's webhooks do.
const (
	gateTopology           = "TopologyAwareScheduling"
	gateMultiLayerTopology = "TASMultiLayerTopology"
	gatePartialAdmission   = "PartialAdmission"
	gateMultiKueue         = "MultiKueue"
	gateDefaultPriority    = "WorkloadPriorityClassDefaulting"
)
