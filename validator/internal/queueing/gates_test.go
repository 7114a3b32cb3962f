package queueing

import (
	"testing"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
)

// A gate that no release has is silently off, so a slip in a name would not show.
func TestEveryGateIsInARelease(t *testing.T) {
	for _, name := range []string{
		gateBalancedPlacement, gateFungibility, gateMixedProfile, gateOverlappingFlavors, gatePreferredAffinity,
		gateQuotaCheckStrategy, gateSchedulerLibrary, gateSelectorAlwaysRespected, gateVectorizedRequests,
	} {
		if _, known := release.Kueue.Default().Gates()[name]; !known {
			t.Errorf("the default release has no gate %s", name)
		}
	}
}
