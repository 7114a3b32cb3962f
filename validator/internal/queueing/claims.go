package queueing

import (
	"slices"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

var resourceClaimUnsupported = &rule.Rule{
	ID: "resource-claim-unsupported", Stage: rule.Queue, Releases: anyKueue,
	Summary:  "A queued workload's Pods name a ResourceClaim, where Kueue takes only a ResourceClaimTemplate.",
	Advice:   "Use resourceClaimTemplateName, or run the job outside Kueue.",
	Explains: []string{"feature does not support use of resource claims", "DRA resource claims not supported"},
}

func hasClaims(set *podSet) bool { return len(set.spec.ResourceClaims) > 0 }

func (q *inquiry) checkClaims(set *podSet) {
	if !hasClaims(set) {
		return
	}
	path, before := set.specPath.Child("resourceClaims"), len(q.refusals)
	heeded := slices.ContainsFunc([]string{gateClaims, gateClaimsBeforeV19, gateRefuseClaims}, q.config.Gate)
	for i, claim := range set.spec.ResourceClaims {
		if heeded && claim.ResourceClaimName != nil {
			q.refusef(resourceClaimUnsupported, true, q.here(path.Index(i).Child("resourceClaimName")),
				"The Pods of %s share the ResourceClaim %s, and %s admits no workload that names one. Use resourceClaimTemplateName, or run it outside Kueue.",
				set.label, phrase.Value(*claim.ResourceClaimName), q.Input.Cluster.Of(release.Kueue)).AtKey()
		}
	}
	if len(q.refusals) == before {
		q.Skipf(path, "Device claims are not checked: Kueue may charge them to quota, or refuse them.")
	}
}
