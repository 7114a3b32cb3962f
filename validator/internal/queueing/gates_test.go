package queueing

import (
	"slices"
	"testing"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
)

// A gate that no release has is silently off, so a slip in a name would not show.
func TestEveryGateIsInARelease(t *testing.T) {
	for _, name := range []string{
		gateBalancedPlacement, gateFungibility, gateMixedProfile, gateOverlappingFlavors, gatePreferredAffinity,
		gateQuotaCheckStrategy, gateSchedulerLibrary, gateSelectorAlwaysRespected, gateVectorizedRequests,
		gateClaims, gateClaimsBeforeV19, gateRefuseClaims,
	} {
		if !slices.ContainsFunc(release.Kueue.Releases(), func(r release.Release) bool { _, known := r.Gates()[name]; return known }) {
			t.Errorf("no release has the gate %s", name)
		}
	}
}
