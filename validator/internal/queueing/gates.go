package queueing

import "github.com/jobsetcheck/jobsetcheck/validator/internal/release"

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
