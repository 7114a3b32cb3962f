package route

import (
	"slices"
	"testing"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler"
)

// A gate that no release has is silently off, so a slip in a name would not show.
func TestEveryGateIsInARelease(t *testing.T) {
	for _, name := range []string{
		scheduler.GateBalancedPlacement, scheduler.GateConcurrentAdmission, scheduler.GateFungibility, scheduler.GateMixedProfile,
		scheduler.GateNonBorrowingFirst, scheduler.GateOverlappingFlavors, scheduler.GatePreferredAffinity, scheduler.GatePrioritySorting,
		scheduler.GateQuotaCheckStrategy, scheduler.GateSchedulerLibrary, scheduler.GateTimestampBuffer, scheduler.GateTopology,
		scheduler.GateVectorizedRequests, scheduler.GateWithinNominal,
		gateSelectorAlwaysRespected, GateClaims, gateClaimsBeforeV18, gateRefuseClaims,
	} {
		if !slices.ContainsFunc(release.Kueue.Releases(), func(r release.Release) bool { _, known := r.Gates()[name]; return known }) {
			t.Errorf("no release has the gate %s", name)
		}
	}
}
