package queuerules

import (
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

var resourceClaimUnsupported = &rule.Rule{
	ID: "resource-claim-unsupported", Stage: rule.Queue, Releases: kueue.AnyRelease,
	Summary:  "A queued workload's Pods name a ResourceClaim, where Kueue takes only a ResourceClaimTemplate.",
	Advice:   "Use resourceClaimTemplateName, or run the job outside Kueue.",
	Explains: []string{"feature does not support use of resource claims", "DRA resource claims not supported"},
	Check:    onDemand(checkClaims),
}

func checkClaims(s subject) {
	for _, set := range s.Sets {
		for i, claim := range set.Spec.ResourceClaims {
			if claim.ResourceClaimName != nil && s.HeedsClaims() {
				s.refusef(true, s.here(set.From.SpecPath().Child("resourceClaims").Index(i).Child("resourceClaimName")),
					"The Pods of %s share the ResourceClaim %s, and %s admits no workload that names one. Use resourceClaimTemplateName, or run it outside Kueue.",
					set.Label, phrase.Value(*claim.ResourceClaimName), s.Input.Cluster.Of(release.Kueue)).AtKey()
			}
		}
	}
}
