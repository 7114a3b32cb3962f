package queueing

import "github.com/jobsetcheck/jobsetcheck/validator/internal/release"

var (
	anyKueue = release.Kueue.Any()
	sinceV19 = release.Kueue.Since(19)
)

// The feature gates that change only what Kueue admits.
const (
	gateBalancedPlacement       = "TASBalancedPlacement"
	gateFungibility             = "FlavorFungibility"
	gateMixedProfile            = "TASProfileMixed"
	gateOverlappingFlavors      = "TASHandleOverlappingFlavors"
	gatePreferredAffinity       = "TASRespectNodeAffinityPreferred"
	gateQuotaCheckStrategy      = "QuotaCheckStrategy"
	gateSchedulerLibrary        = "SchedulerLibraryIntegration"
	gateSelectorAlwaysRespected = "ManagedJobsNamespaceSelectorAlwaysRespected"
	gateVectorizedRequests      = "VectorizedResourceRequests"
)
