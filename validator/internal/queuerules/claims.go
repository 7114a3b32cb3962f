package queuerules

import (
	"fmt"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/queuerules/route"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

var resourceClaimUnsupported = &rule.Rule{
	ID: "resource-claim-unsupported", Stage: rule.Queue, Releases: kueue.AnyRelease,
	Summary: "A queued workload's Pods claim devices in a way that Kueue cannot count, such as by naming a ResourceClaim.",
	Advice:  "Use a ResourceClaimTemplate that asks for an exact count of one class, or run the job outside Kueue.",
	Explains: []string{
		"feature does not support use of resource claims", "DRA resource claims not supported", "Workload uses DRA resources but the * feature gate is not enabled",
		"FirstAvailable device selection is not supported", "AdminAccess is not supported", "AllocationMode 'All' is not supported",
	},
	Check: onDemand(checkClaims),
}

var claimTemplateMissing = &rule.Rule{
	ID: "resource-claim-template-missing", Stage: rule.Queue, Releases: kueue.AnyRelease,
	Summary:  "A queued workload's Pods name a ResourceClaimTemplate that their namespace does not have.",
	Advice:   "Correct the name, or create the template.",
	Explains: []string{"failed to get claim spec for ResourceClaimTemplate * not found"},
	Check: referencesTo("ResourceClaimTemplate", func(s subject, ref *route.Reference) {
		s.reportReference(ref, fmt.Sprintf("Kueue cannot count the devices, and does not admit this %s", s.Kind.Kind))
	}),
}

var deviceClassUnmapped = &rule.Rule{
	ID: "device-class-unmapped", Stage: rule.Queue, Releases: kueue.AnyRelease,
	Summary:  "A queued workload claims devices of a class that Kueue's Configuration maps to no quota.",
	Advice:   "Have Kueue's admin add the class to deviceClassMappings, and give the ClusterQueue a quota under the mapping's name.",
	Explains: []string{"DeviceClass * is not mapped in DRA configuration"},
	Check:    onDemand(checkDeviceClasses),
}

func checkClaims(s subject) {
	for _, claim := range s.RefusedClaims {
		at, name, version := s.here(claim.Path), phrase.Value(claim.Name), s.Input.Cluster.Of(release.Kueue)
		switch claim.Reason {
		case route.ClaimShared:
			s.refusef(true, at, "The Pods of %s share the ResourceClaim %s, and %s admits no workload that names one. "+
				"Use resourceClaimTemplateName, or run it outside Kueue.", claim.Set.Label, name, version).AtKey()
		case route.ClaimsOff:
			s.refusef(true, at, "The Pods of %s claim devices, and Kueue admits no such workload while its %s gate is off. "+
				"Ask Kueue's admin to turn it on, or run the job outside Kueue.", claim.Set.Label, route.GateClaims).Offer(release.SwitchGate(route.GateClaims, true))
		case route.ClaimUncountable:
			s.refusef(true, at, "ResourceClaimTemplate %s has %s, which %s cannot count, so it does not admit this %s. "+
				"Ask for an exact count of one device class, without that setting.", name, claim.Detail, version, s.Kind.Kind).
				See(claim.Cause.Object, claim.Cause.Path, "the request")
		}
	}
}

func checkDeviceClasses(s subject) {
	var mapped []string
	for _, mapping := range s.Config.Resources.DeviceClassMappings {
		mapped = append(mapped, resourceNames(mapping.DeviceClassNames)...)
	}
	for _, claim := range s.RefusedClaims {
		if claim.Reason != route.ClassUnmapped {
			continue
		}
		has := "maps none"
		if s.Config.Source.Object == nil {
			has = "is not in the input, and maps none by default"
		} else if len(mapped) > 0 {
			has = "maps only " + phrase.And(phrase.Quoted(mapped))
		}
		f := s.refusef(true, s.here(claim.Path), "ResourceClaimTemplate %s asks for devices of DeviceClass %s. Kueue admits only the classes under "+
			"deviceClassMappings, and its Configuration %s. Ask Kueue's admin to map the class to a resource that the ClusterQueue covers.",
			phrase.Value(claim.Name), phrase.Value(claim.Detail), has)
		s.seeConfig(f.See(claim.Cause.Object, claim.Cause.Path, "the class"))
	}
}
