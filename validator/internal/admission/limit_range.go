package admission

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/validation/field"
	podresource "k8s.io/component-helpers/resource"
	coredefaults "k8s.io/kubernetes/pkg/apis/core/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
)

var limitRangeRefusal = &rule.Rule{
	ID:      "limit-range-refusal",
	Stage:   rule.Apply,
	Summary: "A LimitRange in the namespace refuses the Pods or a claim.",
	Advice:  "Bring the requests and limits within the range, or widen it.",
	Explains: []string{
		"maximum * usage per * is", "minimum * usage per * is", "max limit to request ratio per",
		"Error creating: Pod * is invalid: spec.*resources.requests: Invalid value: *must be less than or equal to * limit",
		"Error creating: Pod * is invalid: *must be less than or equal to pod limits of",
		"Error creating: Pod * is invalid: *must be greater than or equal to aggregate container requests of",
	},
	Check:  inScene(checkLimitRanges),
	Reword: rule.Reword(blameDefault),
}

var limitRangeInvalid = &rule.Rule{
	ID:      "limit-range-invalid",
	Stage:   rule.Apply,
	Summary: "A LimitRange contradicts itself, or gives defaults to something other than containers.",
	Advice:  "Keep min, defaultRequest, default and max in rising order, and put defaults under type Container.",
	Explains: []string{
		"The LimitRange * is invalid", "may not be specified when `type` is 'Pod'", "value * is greater than * value",
		"either minimum or maximum storage value is required",
	},
	Reword: rule.Reword(func(p *rule.Pass, _ *corev1.LimitRange, problem rule.Problem) bool {
		steps := problem.Path.Steps()
		if len(steps) < 4 || !problem.Path.Within(limitsPath) {
			return false
		}
		item := limitsPath.Key(steps[2])
		switch {
		case problem.Type == field.ErrorTypeForbidden:
			p.Errorf(problem.Path, "Only an item of type Container can have %s. Move it to one, or remove it.", problem.Path.Last()).
				AtKey().Fix("Remove "+problem.Path.Last(), manifest.Remove(problem.Path))
		case problem.Type == field.ErrorTypeRequired && problem.Path.Last() == "limits":
			p.Errorf(item.Child("type"), "An item of type PersistentVolumeClaim needs storage under min or max. Add one.").DependsOn(item)
		case strings.Contains(problem.Detail, " than ") || strings.Contains(problem.Detail, "must equal"):
			// The server fills in default from max, and defaultRequest from default or min, so one mistake has several errors.
			key := item.Key(problem.Path.Last())
			reported := rule.Once(p, func(*rule.Pass) contradictions { return contradictions{} })
			if path := writtenBound(p, item, problem.Path); !reported[key] {
				reported[key] = true
				p.Errorf(path, "The amounts for %s contradict each other: %s. Change one of them.", problem.Path.Last(), contradiction(p, item, problem)).
					DependsOn(item)
			}
		default:
			return false
		}
		return true
	}),
}

const limitsPath rule.Path = "spec.limits"

// contradictions holds the resources of a LimitRange's items that have been reported.
type contradictions map[rule.Path]bool

// contradiction names the amounts that are written, where the server's words may be about one that it filled in.
func contradiction(p *rule.Pass, item rule.Path, problem rule.Problem) string {
	if !strings.Contains(problem.Detail, " value ") || !strings.Contains(problem.Detail, "is greater than") {
		return problem.Detail
	}
	var written []string
	for _, bound := range []string{"min", "defaultRequest", "default", "max"} {
		if amount := p.WrittenValue(item.Child(bound).Key(problem.Path.Last())); amount != nil {
			written = append(written, fmt.Sprintf("%s %v", bound, amount))
		}
	}
	return phrase.And(written) + " must be in rising order"
}

// writtenBound returns path, or if the server filled that in, the amount of the same resource that it came from.
func writtenBound(p *rule.Pass, item, path rule.Path) rule.Path {
	for _, bound := range []string{path.Parent().Last(), "default", "min", "max"} {
		if at := item.Child(bound).Key(path.Last()); p.Wrote(at) {
			return at
		}
	}
	return path
}

// A bound is one item of a LimitRange, with its defaults.
type bound struct {
	corev1.LimitRangeItem
	rule.Place
}

func boundsOf(ranges []*rule.Object, kind corev1.LimitType) []bound {
	var bounds []bound
	for _, o := range ranges {
		for i, item := range o.View.(*corev1.LimitRange).Spec.Limits {
			if item.Type == kind {
				b := bound{*item.DeepCopy(), rule.Place{Object: o, Path: limitsPath.Index(i)}}
				coredefaults.SetDefaults_LimitRangeItem(&b.LimitRangeItem)
				bounds = append(bounds, b)
			}
		}
	}
	return bounds
}

// checkLimitRanges does what the LimitRanger plugin does with a new Pod or claim, once it has its defaults.
func checkLimitRanges(p *rule.Pass, s *scene) {
	_, isPod := p.View.(*corev1.Pod)
	claim, isClaim := p.View.(*corev1.PersistentVolumeClaim)
	if !isPod && !isClaim || p.Old != nil {
		return
	}
	if s.limitsUnknown {
		p.On(p.Root()).NotCheckedf(rule.NamePath, "Some LimitRanges of Namespace %q are invalid, cannot be read, or give too many different defaults. "+
			"Those were not applied.", p.Namespace)
	}
	switch {
	case len(s.limitRanges) == 0:
	case isClaim:
		amounts := corev1.ResourceRequirements{Requests: claim.Spec.Resources.Requests}
		holdTo(p, boundsOf(s.limitRanges, corev1.LimitTypePersistentVolumeClaim), "The claim", "spec.resources", amounts)
	default:
		for _, f := range p.Collect(func() { checkPodBounds(p, s) }) {
			followQueue(p, f)
		}
	}
}

// followQueue makes way for Kueue, which holds a queued job to the LimitRanges before any Pod is tried, though more loosely.
func followQueue(p *rule.Pass, f *rule.Finding) {
	if heldBack(p) {
		f.FollowsFrom(func(other *rule.Finding) bool { return other.Rule.ID == "limit-range-violated" })
	}
}

func checkPodBounds(p *rule.Pass, s *scene) {
	pod, bounds := Pod(p), boundsOf(s.limitRanges, corev1.LimitTypeContainer)
	readable := p.Readable("spec.resources")
	refusals := p.Collect(func() {
		for path, container := range workload.Containers("spec", &pod.Spec) {
			at := path.Child("resources")
			readable = readable && p.Readable(at)
			holdTo(p, bounds, "The container "+phrase.Value(container.Name), at, container.Resources)
		}
	})
	if readable && len(refusals) == 0 && len(pod.Spec.Containers) > 0 {
		at, options := rule.Path("spec.containers"), podresource.PodResourcesOptions{ExcludeOverhead: true}
		if pod.Spec.Resources != nil {
			at = "spec.resources"
		}
		totals := corev1.ResourceRequirements{Requests: podresource.PodRequests(pod, options), Limits: podresource.PodLimits(pod, options)}
		holdTo(p, boundsOf(s.limitRanges, corev1.LimitTypePod), "The Pod as a whole", at, totals)
	}
}

// holdTo reports each way in which the amounts under a path break the bounds.
func holdTo(p *rule.Pass, bounds []bound, subject string, at rule.Path, amounts corev1.ResourceRequirements) {
	for _, b := range bounds {
		bounded := corev1.ResourceList{}
		for _, list := range []corev1.ResourceList{b.Min, b.Max, b.MaxLimitRequestRatio} {
			maps.Copy(bounded, list)
		}
		for _, name := range slices.Sorted(maps.Keys(bounded)) {
			side, has, allows := b.breach(name, amounts)
			if side == "" {
				continue
			}
			path := at
			for _, written := range []string{requests, limits, side} {
				if amount := at.Child(written).Key(string(name)); p.Wrote(amount) {
					path = amount
				}
			}
			f := p.Errorf(path, "%s has %s, but LimitRange %q %s. Change one of the two.", subject, has, b.Object.Name, allows).
				DependsOn(at).See(b.Object, b.Path, "the LimitRange")
			// Validation comes first, and has its own finding for a request above the default limit.
			f.FollowsFrom(func(other *rule.Finding) bool {
				return other.Rule == f.Rule && other.Place == f.Place && len(other.Related) > 0 && other.Related[0].Message == defaultSource
			})
		}
	}
}

const defaultSource = "the default comes from here"

// breach says how the amounts of a resource break the bound, and whether in their requests or their limits. If they do not, side is "".
func (b bound) breach(name corev1.ResourceName, amounts corev1.ResourceRequirements) (side, has, allows string) {
	request, requested := amounts.Requests[name]
	limit, limited := amounts.Limits[name]
	least, hasLeast := b.Min[name]
	most, hasMost := b.Max[name]
	ratio, hasRatio := b.MaxLimitRequestRatio[name]
	describe := func(noun string, all corev1.ResourceList) string {
		if amount, given := all[name]; given {
			return fmt.Sprintf("a %s %s of %s", name, noun, &amount)
		}
		return fmt.Sprintf("no %s %s", name, noun)
	}
	isClaim := b.Type == corev1.LimitTypePersistentVolumeClaim
	switch {
	case hasLeast && (!requested || request.Cmp(least) < 0):
		return requests, describe("request", amounts.Requests), "asks for at least " + least.String()
	case hasLeast && limited && limit.Cmp(least) < 0:
		return limits, describe("limit", amounts.Limits), "asks for at least " + least.String()
	case hasMost && request.Cmp(most) > 0:
		return requests, describe("request", amounts.Requests), "allows at most " + most.String()
	case isClaim && hasMost && !requested:
		return requests, describe("request", amounts.Requests), "asks for a request of at most " + most.String()
	case isClaim:
		// A claim's limits are not read, so it has no ratio.
	case hasMost && (!limited || limit.Cmp(most) > 0):
		return limits, describe("limit", amounts.Limits), "asks for a limit of at most " + most.String()
	case hasRatio && (request.IsZero() || limit.IsZero() || aboveRatio(request, limit, ratio)):
		return limits, describe("request", amounts.Requests) + " and " + describe("limit", amounts.Limits),
			"asks for both, with a limit of at most " + ratio.String() + " times the request"
	}
	return "", "", ""
}

// aboveRatio computes in the server's own floating point, where a ratio that is just met may round up.
func aboveRatio(request, limit, ratio resource.Quantity) bool {
	if max(request.Value(), limit.Value(), ratio.Value()) > resource.MaxMilliValue {
		return limit.AsApproximateFloat64()/request.AsApproximateFloat64() > ratio.AsApproximateFloat64()
	}
	return float64(float64(limit.MilliValue())/float64(request.MilliValue())*1000) > float64(ratio.MilliValue())
}
