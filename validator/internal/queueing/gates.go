package queueing

import "github.com/jobsetcheck/jobsetcheck/validator/internal/release"

var (
	anyKueue = release.Kueue.Any()
	sinceV19 = release.Kueue.Since(19)
)

// The feature gates that change only what Kueue admits.
const (
	gateBalancedPlacement       = "TASBalancedPlacement"
	gateClaims                  = "KueueDRAIntegration"
	gateClaimsBeforeV19         = "DynamicResourceAllocation"
	gateFungibility             = "FlavorFungibility"
	gateMixedProfile            = "TASProfileMixed"
	gateOverlappingFlavors      = "TASHandleOverlappingFlavors"
	gatePreferredAffinity       = "TASRespectNodeAffinityPreferred"
	gateQuotaCheckStrategy      = "QuotaCheckStrategy"
	gateRefuseClaims            = "KueueDRARejectWorkloadsWhenDRADisabled"
	gateSchedulerLibrary        = "SchedulerLibraryIntegration"
	gateSelectorAlwaysRespected = "ManagedJobsNamespaceSelectorAlwaysRespected"
	gateVectorizedRequests      = "VectorizedResourceRequests"
)
