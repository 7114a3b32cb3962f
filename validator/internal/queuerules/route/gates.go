package route

import "github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"

// GateClaims is the feature gate under which Kueue counts the devices that Pods claim.
const GateClaims = "KueueDRAIntegration"

// The other feature gates that change what reaches Kueue's scheduler.
const (
	gateClaimsBeforeV18         = "DynamicResourceAllocation"
	gateRefuseClaims            = "KueueDRARejectWorkloadsWhenDRADisabled"
	gateSelectorAlwaysRespected = "ManagedJobsNamespaceSelectorAlwaysRespected"
)

func (r *resolver) beforeV19() bool { return !r.Input.Cluster.In(kueue.SinceV19) }
