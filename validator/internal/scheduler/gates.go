package scheduler

// The feature gates of Kueue that change what it admits.
const (
	GateBalancedPlacement    = "TASBalancedPlacement"
	GateConcurrentAdmission  = "ConcurrentAdmission"
	GateFungibility          = "FlavorFungibility"
	GateMixedProfile         = "TASProfileMixed"
	GateNonBorrowingFirst    = "FairSharingPrioritizeNonBorrowing"
	GateOverlappingFlavors   = "TASHandleOverlappingFlavors"
	GatePreferredAffinity    = "TASRespectNodeAffinityPreferred"
	GatePreserveScanProgress = "FlavorFungibilityPreserveScanProgress"
	GatePrioritySorting      = "PrioritySortingWithinCohort"
	GateQuotaCheckStrategy   = "QuotaCheckStrategy"
	GateSchedulerLibrary     = "SchedulerLibraryIntegration"
	GateTimestampBuffer      = "SchedulerTimestampPreemptionBuffer"
	GateTopology             = "TopologyAwareScheduling"
	GateVectorizedRequests   = "VectorizedResourceRequests"
	GateWithinNominal        = "FairSharingPreemptWithinNominal"
)
