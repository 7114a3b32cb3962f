package route

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/quota"
)

// Devices are those of one request in a ResourceClaimTemplate.
type Devices struct {
	// Path is where the Pod names the Template.
	Path            rule.Path
	Template, Class string
	// Resource is what the Configuration maps the class to.
	Resource corev1.ResourceName
	Amount   quota.Amount
}

// RefusedClaim is an entry of a Pod's resourceClaims for which Kueue sets the workload aside.
type RefusedClaim struct {
	Reason ClaimReason
	Set    *PodSet
	// Path is where the Pod gives the Name of the claim or its template.
	Path rule.Path
	Name string
	// Detail is the setting or the device class, and Cause is where the template has it.
	Detail string
	Cause  rule.Place
}

// ClaimReason is a kind of RefusedClaim.
type ClaimReason int

// The reasons.
const (
	// ClaimShared is for a ResourceClaim that the Pods name, in place of a template.
	ClaimShared ClaimReason = iota + 1
	// ClaimsOff is for any claim while GateClaims is off.
	ClaimsOff
	ClaimUncountable
	ClassUnmapped
)

// resolveClaims charges a set for the devices that it claims. Kueue adds them after its exclusions and transformations.
func (r *resolver) resolveClaims(set *PodSet) {
	counted := r.Config.Gate(GateClaims) || r.Config.Gate(gateClaimsBeforeV18)
	if !counted && !r.Config.Gate(gateRefuseClaims) {
		return
	}
	list := set.From.SpecPath().Child("resourceClaims")
	for i, claim := range set.Spec.ResourceClaims {
		switch path := list.Index(i).Child("resourceClaimTemplateName"); {
		case claim.ResourceClaimName != nil:
			r.refuse(RefusedClaim{Reason: ClaimShared, Set: set, Path: list.Index(i).Child("resourceClaimName"), Name: *claim.ResourceClaimName})
		case claim.ResourceClaimTemplateName == nil:
		case !counted:
			r.refuse(RefusedClaim{Reason: ClaimsOff, Set: set, Path: path, Name: *claim.ResourceClaimTemplateName})
		default:
			r.resolveTemplate(RefusedClaim{Set: set, Path: path, Name: *claim.ResourceClaimTemplateName})
		}
	}
	if len(set.Devices) > 0 {
		charged := quota.Amounts{}
		charged.Add(set.Charged, 1)
		for _, devices := range set.Devices {
			charged[devices.Resource] = charged[devices.Resource].Plus(devices.Amount)
		}
		set.Charged = charged
	}
}

func (r *resolver) refuse(claim RefusedClaim) {
	r.RefusedClaims, claim.Set.UnknownClaims = append(r.RefusedClaims, claim), true
}

// resolveTemplate takes a claim that has no Reason yet.
func (r *resolver) resolveTemplate(claim RefusedClaim) {
	var template *rule.Object
	if len(rule.Objects[ResourceClaimTemplate](r.Input)) == 0 {
		// Templates are kept with jobs, so even a complete queue set-up does not show that there is none.
		r.lacks(r.here(claim.Path), "ResourceClaimTemplate", claim.Name, nil)
	} else {
		ref := follow[ResourceClaimTemplate](r, r.Object, claim.Path, r.Namespace, claim.Name)
		r.ClaimTemplates, template = append(r.ClaimTemplates, ref), ref.Target
	}
	if template == nil {
		claim.Set.UnknownClaims = true
		return
	}
	for i, request := range template.View.(*ResourceClaimTemplate).Spec.Spec.Devices.Requests {
		claim.Cause = rule.Place{Object: template, Path: requestsPath.Index(i)}
		if why := r.resolveRequest(claim, &request); why != "" {
			claim.Set.UnknownClaims = true
			r.skipf(claim.Path, "The devices of ResourceClaimTemplate %s are not counted, as %s.", phrase.Value(claim.Name), why)
		}
	}
}

// resolveRequest charges or refuses one request, or else says why it can do neither.
func (r *resolver) resolveRequest(claim RefusedClaim, request *deviceRequest) string {
	exact, path := request.exact(claim.Cause.Path)
	setting, settingPath := request.unsupported(claim.Cause.Path)
	mapping := r.Config.Resources.MappingOf(exact.DeviceClassName)
	switch {
	case setting != "" && r.beforeV19():
		return "it has " + setting
	case setting != "":
		claim.Reason, claim.Detail, claim.Cause.Path = ClaimUncountable, setting, settingPath
		r.refuse(claim)
	case exact.DeviceClassName == "" || exact.Count < 0 || !slices.Contains([]string{"", "ExactCount"}, exact.AllocationMode):
		return "one of its requests is not valid"
	case mapping == nil && r.Config.Source.Object == nil && !Complete(r.Input):
		return "the input lacks Kueue's Configuration, which must have the class " + phrase.Value(exact.DeviceClassName) + " under deviceClassMappings"
	case mapping == nil:
		claim.Reason, claim.Detail, claim.Cause.Path = ClassUnmapped, exact.DeviceClassName, path.Child("deviceClassName")
		r.refuse(claim)
	case len(mapping.Sources) > 0:
		return "their mapping has sources, which Kueue reads from the cluster's ResourceSlices"
	default:
		amount := quota.AmountOf(mapping.Name, *resource.NewQuantity(cmp.Or(exact.Count, 1), resource.DecimalSI))
		claim.Set.Devices = append(claim.Set.Devices, Devices{claim.Path, claim.Name, exact.DeviceClassName, mapping.Name, amount})
		if len(exact.Selectors) > 0 {
			r.skipf(claim.Path, "Whether enough devices match the selectors of ResourceClaimTemplate %s, as Kueue demands, is not checked.", phrase.Value(claim.Name))
		}
	}
	return ""
}
