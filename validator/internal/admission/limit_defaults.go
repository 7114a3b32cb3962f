package admission

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	corehelper "k8s.io/kubernetes/pkg/apis/core/v1/helper"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/apiserver"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
)

// The two sides of a container's resources.
const (
	requests = "requests"
	limits   = "limits"
)

// A supply is a request or a limit that a container gets from a LimitRange.
type supply struct {
	container *corev1.Container
	// at is the container's resources, and side the map in it.
	at     rule.Path
	side   string
	name   corev1.ResourceName
	amount resource.Quantity
	from   rule.Place
}

func (s supply) path() rule.Path { return s.at.Child(s.side).Key(string(s.name)) }

func (s supply) give() {
	amounts := &s.container.Resources.Requests
	if s.side == limits {
		amounts = &s.container.Resources.Limits
	}
	if *amounts == nil {
		*amounts = corev1.ResourceList{}
	}
	(*amounts)[s.name] = s.amount.DeepCopy()
}

// suppliesFor returns what the LimitRanges give to a Pod's containers. The first that has a default wins.
func suppliesFor(spec *corev1.PodSpec, ranges []*rule.Object) []supply {
	var supplies []supply
	bounds := boundsOf(ranges, corev1.LimitTypeContainer)
	for path, c := range workload.Containers("spec", spec) {
		own := len(supplies)
		offer := func(b bound, side string, defaults, written corev1.ResourceList) {
			for _, name := range slices.Sorted(maps.Keys(defaults)) {
				_, has := written[name]
				// A limit stands in for a missing request, before any default.
				_, limited := c.Resources.Limits[name]
				if !has && !limited && !slices.ContainsFunc(supplies[own:], func(s supply) bool { return s.side == side && s.name == name }) {
					supplies = append(supplies, supply{c, path.Child("resources"), side, name, defaults[name], b.Place})
				}
			}
		}
		for _, b := range bounds {
			offer(b, limits, b.Default, c.Resources.Limits)
			offer(b, requests, b.DefaultRequest, c.Resources.Requests)
		}
	}
	return supplies
}

// disagreeing picks out the LimitRanges that would give a Pod another default than some other would.
func disagreeing(spec *corev1.PodSpec, ranges []*rule.Object) (rivals, others []*rule.Object) {
	offers := make([][]supply, len(ranges))
	amounts, disputed := map[rule.Path]resource.Quantity{}, map[rule.Path]bool{}
	for i := range ranges {
		offers[i] = suppliesFor(spec, ranges[i:i+1])
		for _, s := range offers[i] {
			earlier, offered := amounts[s.path()]
			amounts[s.path()], disputed[s.path()] = s.amount, disputed[s.path()] || offered && !earlier.Equal(s.amount)
		}
	}
	for i, o := range ranges {
		if slices.ContainsFunc(offers[i], func(s supply) bool { return disputed[s.path()] }) {
			rivals = append(rivals, o)
		} else {
			others = append(others, o)
		}
	}
	return rivals, others
}

// storeLimitDefaults gives a Pod that was applied earlier the defaults that it got then, which an update may spell out.
func storeLimitDefaults(p *rule.Pass, pod *corev1.Pod) {
	if p.Parent != nil || !p.Text.Source.Old() {
		return
	}
	var ranges []*rule.Object
	for _, o := range rule.Objects[corev1.LimitRange](p.Input) {
		if o.Old != nil {
			o = o.Old
		}
		if o.Namespace == p.Namespace && (o.Stored || o.Text.Source.Old()) {
			ranges = append(ranges, o)
		}
	}
	if rivals, _ := disagreeing(&pod.Spec, ranges); len(rivals) == 0 {
		for _, s := range suppliesFor(&pod.Spec, ranges) {
			p.Set(s.path(), s.amount.String())
		}
	}
}

// blameDefault words an error of Kubernetes' validation that a Pod has only through a LimitRange's default.
func blameDefault(p *rule.Pass, written *corev1.Pod, problem rule.Problem) bool {
	if !policiesOf(p.Input).present || p.Old != nil || !submitted(p) || !slices.Contains(problem.Path.Steps(), "resources") {
		return false
	}
	supplies := suppliesFor(&written.Spec, sceneOf(p).limitRanges)
	blamed := false
	for _, s := range supplies {
		if f := s.blame(p, problem); f != nil {
			blamed = true
			f.DependsOn(s.at, "spec.resources").See(s.from.Object, s.from.Path, defaultSource)
			followQueue(p, f)
			temper(p, f)
			break
		}
	}
	// Kubernetes has one error for all of a container's missing limits, and some may be the author's to add.
	if blamed && strings.HasPrefix(problem.Detail, limitMissing) {
		amounts := Pod(p)
		for path, c := range workload.Containers("spec", &amounts.Spec) {
			for name := range c.Resources.Requests {
				_, limited := c.Resources.Limits[name]
				if problem.Path.Within(path) && !limited && !corehelper.IsOvercommitAllowed(name) && p.Wrote(path.Child("resources", requests).Key(string(name))) {
					return false
				}
			}
		}
	}
	return blamed
}

const limitMissing = "Limit must be set"

// blame returns nil unless the supply takes part in the problem.
func (s supply) blame(p *rule.Pass, problem rule.Problem) *rule.Finding {
	says := func(words string) bool { return strings.Contains(problem.Detail, words) }
	inContainer, named := problem.Path.Within(s.at), problem.Path.Last() == string(s.name)
	gives := fmt.Sprintf("LimitRange %q gives the container %s a %s %s of "+
		"%s", s.from.Object.Name, phrase.Value(s.container.Name), s.name, strings.TrimSuffix(s.side, "s"), &s.amount)
	request, limit := apiserver.ResourceSides(s.path())
	switch {
	case inContainer && named && s.side == limits && (says("equal to " + string(s.name) + " limit of")):
		return s.blameLimit(p, request, limit, gives, apiserver.Scalar(problem.BadValue))
	case inContainer && named && s.side == limits && says("pod limits of"):
		own := rule.Path("spec.resources.limits").Key(string(s.name))
		f := p.Errorf(own, "%s, which is above the Pod's own limit of %v. Give the container a limit yourself.", gives, p.WrittenValue(own))
		if p.Wrote(own) && p.Wrote(s.at.Parent()) {
			f.Fix("Give the container the Pod's limit and no request", manifest.Set(limit, p.WrittenValue(own)), manifest.Set(request, zeroUnless(p, request)))
		}
		return f
	case problem.Path.Within("spec.resources") && named && says("aggregate container "+s.side):
		_, total, _ := strings.Cut(problem.Detail, s.side+" of ")
		return p.Errorf(problem.Path, "%s, so the containers come to %s, which is above the Pod's own %s. "+
			"Give the container a lower one yourself, or raise the Pod's.",
			gives, total, apiserver.Scalar(problem.BadValue))
	case inContainer && s.side == requests && says(limitMissing) && !corehelper.IsOvercommitAllowed(s.name) && !hasLimit(p, s):
		return p.Errorf(s.at, "%s and no limit, which a device must have. Set its limit yourself (0 for none), or have the namespace's admin add a default limit.",
			gives).
			Fix(fmt.Sprintf("Ask for no %s", s.name), manifest.Set(limit, int64(0)))
	case inContainer && says("HugePages require") && corehelper.IsHugePageResourceName(s.name):
		return p.Errorf(s.at, "%s, and a container with huge pages must also ask for cpu or memory. Add one of them.", gives)
	case problem.Path.Is(s.path()) && says("must be "):
		return p.Errorf(s.at, "%s, which a Pod cannot have: it %s. Set it yourself, or have the namespace's admin change the default.", gives, problem.Detail)
	}
	return nil
}

func (s supply) blameLimit(p *rule.Pass, request, limit rule.Path, gives, requested string) *rule.Finding {
	relation := "which is less than"
	if !corehelper.IsOvercommitAllowed(s.name) {
		relation = "which must equal"
	}
	f := p.Errorf(request, "%s, %s its request of %s. Set its limit yourself, or change the request.", gives, relation, requested)
	amount := s.container.Resources.Requests[s.name]
	bounds := boundsOf(sceneOf(p).limitRanges, corev1.LimitTypeContainer)
	if p.Wrote(request) && !slices.ContainsFunc(bounds, func(b bound) bool { most, bounded := b.Max[s.name]; return bounded && amount.Cmp(most) > 0 }) {
		f.Fix("Set the limit to "+phrase.Value(p.WrittenValue(request)), manifest.Set(limit, p.WrittenValue(request)))
	}
	return f
}

// zeroUnless returns the request that is written at path, or else 0: a limit alone would be the request too.
func zeroUnless(p *rule.Pass, path rule.Path) any {
	if p.Wrote(path) {
		return p.WrittenValue(path)
	}
	return int64(0)
}

// hasLimit reports whether the supply's container ends up with a limit of the same resource.
func hasLimit(p *rule.Pass, s supply) bool {
	for path, c := range workload.Containers("spec", &Pod(p).Spec) {
		if _, limited := c.Resources.Limits[s.name]; s.at.Parent().Is(path) {
			return limited
		}
	}
	return false
}
