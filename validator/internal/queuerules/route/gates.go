package route

import "github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"

// The feature gates that change what reaches Kueue's scheduler.
const (
	gateClaims                  = "KueueDRAIntegration"
	gateClaimsBeforeV19         = "DynamicResourceAllocation"
	gateRefuseClaims            = "KueueDRARejectWorkloadsWhenDRADisabled"
	gateSelectorAlwaysRespected = "ManagedJobsNamespaceSelectorAlwaysRespected"
)

func (r *resolver) beforeV19() bool { return !r.Input.Cluster.In(kueue.SinceV19) }
