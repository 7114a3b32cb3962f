package podrules

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/kubernetes/pkg/apis/core"
	"k8s.io/kubernetes/pkg/apis/core/helper"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/apiserver"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

var amounts = []rule.Path{"resources.requests.*", "resources.limits.*"}

func needsLimit(name string) bool { return !helper.IsOvercommitAllowed(core.ResourceName(name)) }

var resourceNeedsLimit = &rule.Rule{
	ID:      "resource-needs-limit",
	Stage:   rule.Children,
	Summary: "A GPU, TPU, other device or huge page is requested without an equal limit.",
	Advice:  "Set the limit to the same amount, or give only the limit.",
	Explains: []string{
		"Limit must be set for non overcommitable resources",
		"resources.requests: Invalid value: *must be equal to * limit",
	},
	Reword: inPod(func(p *rule.Pass, problem rule.Problem) bool {
		switch {
		case strings.HasPrefix(problem.Detail, "must be equal to"):
			request, limit := apiserver.ResourceSides(problem.Path)
			requested, limited := asWritten(p, request), asWritten(p, limit)
			p.Errorf(request, "%s cannot be overcommitted, so its request (%v) must equal its limit (%v). Make them the same.", request.Last(), requested, limited).
				See(p.Object, limit, "The limit.").
				Fix("Request "+phrase.Value(limited), manifest.Set(request, limited)).Fix("Limit to "+phrase.Value(requested), manifest.Set(limit, requested))
		case strings.HasPrefix(problem.Detail, "Limit must be set"):
			reportMissingLimits(p, problem.Path.Parent().Child("requests"))
		default:
			return false
		}
		return true
	}, "resources.requests.*", "resources.limits"),
}

func reportMissingLimits(p *rule.Pass, requests rule.Path) {
	value, _ := requests.Get(p.Value)
	requested, _ := value.(map[string]any)
	for _, name := range slices.Sorted(maps.Keys(requested)) {
		request, limit := apiserver.ResourceSides(requests.Key(name))
		if needsLimit(name) && !p.Has(limit) {
			amount := asWritten(p, request)
			p.Errorf(request, "%s cannot be overcommitted, so a request needs an equal limit. Add \"%s: %v\" under limits.", name, name, amount).
				SafeFix("Add the limit", manifest.Set(limit, amount))
		}
	}
}

var requestAboveLimit = &rule.Rule{
	ID:       "request-above-limit",
	Stage:    rule.Children,
	Summary:  "A container requests more of a resource than its limit.",
	Advice:   "Raise the limit or lower the request.",
	Explains: []string{"resources.requests: Invalid value: *must be less than or equal to * limit"},
	Reword: inPod(func(p *rule.Pass, problem rule.Problem) bool {
		if !strings.HasPrefix(problem.Detail, "must be less than or equal to") {
			return false
		}
		request, limit := apiserver.ResourceSides(problem.Path)
		requested, limited := asWritten(p, request), asWritten(p, limit)
		if requested == nil {
			p.Errorf(limit, "The Pod's %s limit (%v) is below the %v that its containers request. Raise it, or lower their requests.",
				limit.Last(), limited, problem.BadValue)
			return true
		}
		p.Errorf(request, "The %s request (%v) is above its limit (%v). Raise the limit or lower the request.", request.Last(), requested, limited).
			See(p.Object, limit, "The limit.").
			Fix("Raise the limit to "+phrase.Value(requested), manifest.Set(limit, requested)).
			Fix("Lower the request to "+phrase.Value(limited), manifest.Set(request, limited))
		return true
	}, "resources.requests.*"),
}

var resourceFraction = &rule.Rule{
	ID:       "resource-fraction",
	Stage:    rule.Children,
	Summary:  "A container asks for a fraction of a GPU or another device.",
	Advice:   "Ask for a whole number; share a device through MIG or time slicing.",
	Explains: []string{"resources.*: Invalid value: *must be an integer"},
	Reword: inPod(func(p *rule.Pass, problem rule.Problem) bool {
		if problem.Detail != "must be an integer" {
			return false
		}
		path := problem.Path
		// A request that is not written is a copy of the limit.
		if asWritten(p, path) == nil {
			_, path = apiserver.ResourceSides(path)
		}
		if !sameInLimits(p, path) {
			p.Errorf(path, "%s is given out in whole units, so %v is refused. Ask for a whole number.", path.Last(), asWritten(p, path))
		}
		return true
	}, amounts...),
}

// sameInLimits reports whether path is a request that its limit repeats, so that one finding serves both.
func sameInLimits(p *rule.Pass, path rule.Path) bool {
	request, limit := apiserver.ResourceSides(path)
	return path.Is(request) && request.Text(p.Value) == limit.Text(p.Value)
}

var (
	containerResources = []string{string(corev1.ResourceCPU), string(corev1.ResourceMemory), string(corev1.ResourceEphemeralStorage)}
	// shorthands are what people write for a resource, in lower case.
	shorthands = map[string]string{
		"gpu": "nvidia.com/gpu", "gpus": "nvidia.com/gpu", "tpu": "google.com/tpu", "cpus": "cpu", "cores": "cpu",
		"mem": "memory", "ram": "memory", "storage": "ephemeral-storage", "disk": "ephemeral-storage",
	}
)

var resourceName = &rule.Rule{
	ID:      "resource-name",
	Stage:   rule.Children,
	Summary: "A container asks for a resource by a name that Kubernetes does not know, or a Pod for one that only a container can have.",
	Advice:  "Use cpu, memory, ephemeral-storage, hugepages-SIZE, or a name with its vendor's domain, such as nvidia.com/gpu.",
	Explains: []string{
		"must be a standard resource type or fully qualified",
		"must be a standard resource for containers",
	},
	Reword: inPod(func(p *rule.Pass, problem rule.Problem) bool {
		name := problem.Path.Last()
		// Only the Pod's own resources have a closed list of names.
		podLevel := problem.Type == field.ErrorTypeNotSupported
		if !podLevel && (problem.Type != field.ErrorTypeInvalid || apiserver.Scalar(problem.BadValue) != name || strings.Contains(name, "/")) {
			return false
		}
		request, limit := apiserver.ResourceSides(problem.Path)
		if problem.Path.Is(request) && p.Has(limit) {
			return true
		}
		if podLevel {
			p.Errorf(problem.Path, "A Pod's own resources can be only cpu, memory and huge pages. Move %s to the resources of a container.", phrase.Value(name)).AtKey()
			return true
		}
		f := p.Errorf(problem.Path, "%s is not a resource that a container can ask for.", phrase.Value(name)).AtKey()
		meant, known := shorthands[strings.ToLower(name)]
		if !known {
			meant, known = phrase.Nearest(name, append([]string{"nvidia.com/gpu"}, containerResources...))
		}
		if !known {
			f.Addf("Use %s, or a name with its vendor's domain, such as nvidia.com/gpu.", strings.Join(containerResources, ", "))
			return true
		}
		f.Addf("Did you mean %q?", meant)
		if changes := renameResource(p, problem.Path, meant); changes != nil {
			f.Fix("Change to "+phrase.Value(meant), changes...)
		}
		return true
	}, amounts...),
}

// renameResource renames a resource's request and limit, or returns nil where that would make another mistake.
func renameResource(p *rule.Pass, path rule.Path, name string) []manifest.Change {
	request, limit := apiserver.ResourceSides(path)
	newRequest, newLimit := apiserver.ResourceSides(path.Parent().Key(name))
	switch {
	case p.Has(newRequest) || p.Has(newLimit):
		return nil
	case !p.Has(request):
		return []manifest.Change{manifest.Move(limit, newLimit)}
	case p.Has(limit) && needsLimit(name) && !sameInLimits(p, request):
		return nil
	case p.Has(limit):
		return []manifest.Change{manifest.Move(request, newRequest), manifest.Move(limit, newLimit)}
	case needsLimit(name):
		return []manifest.Change{manifest.Move(request, newRequest), manifest.Set(newLimit, asWritten(p, request))}
	}
	return []manifest.Change{manifest.Move(request, newRequest)}
}
