// Package operator holds what the kinds that a controller or an operator runs have in common:
// how their Pods, Jobs and Services are built, and the rules that they share.
package operator

import (
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/podrules"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/schema"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
)

// Package holds the shared rules.
var Package = rule.Package{Rules: []*rule.Rule{NameRefused, servicePortInvalid}}

// InController returns a pass for what an operator finds only once the object is stored, where another kind's webhook refuses it.
func InController(p *rule.Pass) *rule.Pass {
	later := *p
	later.Stage = rule.Children
	return &later
}

// Elsewhere reports whether a managedBy field hands the object to another controller than own.
func Elsewhere(managedBy *string, own string) bool { return managedBy != nil && *managedBy != own }

// SkipElsewhere is Elsewhere, and says so if the children are then not checked.
func SkipElsewhere(p *rule.Pass, path rule.Path, managedBy *string, own string) bool {
	if Elsewhere(managedBy, own) {
		p.Skipf(path, "The %s is managed by %s, so the Pods that it gets were not checked.", p.Kind.Kind, phrase.Value(*managedBy))
	}
	return Elsewhere(managedBy, own)
}

// AddPlan shows what a workload creates, if every name and amount in it is known.
// An object that another creates is only a step on that one's way.
func AddPlan(p *rule.Pass, w workload.Workload) {
	if p.Parent != nil {
		return
	}
	needed := []rule.Path{rule.NamePath, rule.GenerateNamePath}
	if w.Copies != nil {
		needed = append(needed, w.Copies.Path)
	}
	for i := range w.PodSets {
		set := &w.PodSets[i]
		needed = append(append(needed, set.CountPaths...), set.SpecPath().Child("resources"))
		for path := range set.Containers() {
			needed = append(needed, path.Child("resources"))
		}
	}
	if len(w.PodSets) > 0 && p.Readable(needed...) {
		p.AddPlan(w.Plan())
	}
}

// NotNegative reports a number below zero.
func NotNegative[N int32 | int64](p *rule.Pass, path rule.Path, number *N) {
	if number != nil && *number < 0 {
		p.Errorf(path, "%s is %d, but cannot be negative.", path.Last(), *number).Fix("Remove "+path.Last(), manifest.Remove(path))
	}
}

// NameRefused gets its checks from CheckName.
var NameRefused = &rule.Rule{
	ID: "operator-name-invalid", Stage: rule.Apply,
	Summary: "The name is valid in Kubernetes, but is too long for the kind's operator, or is not a DNS label.",
	Advice:  "Use a shorter name of lower-case letters, digits and hyphens that starts with a letter.",
	Explains: []string{
		"name should be no more than * characters", "name should be a valid DNS1035 label",
		"metadata.name: Invalid value: *: should match: ", "will not able to create pod and service with invalid DNS label",
		"metadata.name must match RFC 1035 DNS label format", "metadata.name must be no more than 63 characters",
	},
	// A schema's rule about the name stands at the top of the object.
	Reword: func(p *rule.Pass, problem rule.Problem) bool {
		return problem.Origin == schema.OriginCEL && strings.HasPrefix(problem.Detail, "metadata.name must") &&
			len(p.Collect(func() { CheckName(p, "its schema", validation.DNS1035LabelMaxLength) })) > 0
	},
}

// CheckName holds the object's name to a DNS-1035 label of a length. who is the operator, as a message calls it.
func CheckName(p *rule.Pass, who string, longest int) {
	var f *rule.Finding
	switch name := p.Name; {
	case len(name) > longest:
		f = p.Errorf(rule.NamePath, "The name has %d characters, and %s takes at most %d for this %s. Shorten it by %d.",
			len(name), who, longest, p.Kind.Kind, len(name)-longest)
	// A name that no object can have has its own finding.
	case len(validation.IsDNS1035Label(name)) > 0 && len(validation.IsDNS1123Subdomain(name)) == 0:
		f = p.Errorf(rule.NamePath, "The name %s is not a DNS label, so %s refuses it. Start with a letter, and use no dots.", phrase.Value(name), who)
	default:
		return
	}
	// The names that are made from it fail too.
	f.Replaces(func(other *rule.Finding) bool {
		return other.Object != p.Object && (other.Rule == podrules.GeneratedName || other.Object.Written(other.Path).Is(p.Written(rule.NamePath)))
	})
}

var servicePortInvalid = &rule.Rule{
	ID: "service-port-invalid", Stage: rule.Children,
	Summary: "An operator lists a container's ports in a Service, where each needs a name and a number of its own.",
	Advice:  "Name each port, and do not repeat the number or the name of one that the operator adds.",
	Explains: []string{
		"Service * is invalid: *spec.ports[*].name: Required value", "Service * is invalid: *spec.ports[*]: Duplicate value",
		"Service * is invalid: *spec.ports[*].name: Duplicate value",
	},
	Reword: rewordPort,
}

func rewordPort(p *rule.Pass, problem rule.Problem) bool {
	if p.Parent == nil || p.Kind.Kind != "Service" || !problem.Path.Within("spec.ports[*]") {
		return false
	}
	const start = "The operator lists this port in the Service %s, beside its own"
	switch named := problem.Path.Last() == "name"; {
	case problem.Type == field.ErrorTypeRequired && named:
		p.Errorf(problem.Path, start+", and a Service with several ports needs a name for each. Name the port.", phrase.Value(p.Name))
	case problem.Type == field.ErrorTypeDuplicate && named:
		p.Errorf(problem.Path, start+", and another port there has the same name. Remove or rename one.", phrase.Value(p.Name))
	case problem.Type == field.ErrorTypeDuplicate:
		number, _ := rule.Path("spec.ports").Key(problem.Path.Steps()[2]).Child("port").Get(p.Value)
		p.Errorf(problem.Path, start+", and another port there has the number %v. Remove this one, or use another number.", phrase.Value(p.Name), number)
	default:
		return false
	}
	return true
}
