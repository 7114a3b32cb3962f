package admission

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/admission/policy"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/handover"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/memo"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

type (
	policyView  = admissionv1.ValidatingAdmissionPolicy
	bindingView = admissionv1.ValidatingAdmissionPolicyBinding
)

var policyRefusal = &rule.Rule{
	ID:      "admission-policy-refusal",
	Stage:   rule.Apply,
	Summary: "A ValidatingAdmissionPolicy denies the object, or one that a controller creates for it, or warns of it.",
	Advice:  "Change the object as the policy's message says, or ask the cluster's admin for an exception.",
	Explains: []string{
		"ValidatingAdmissionPolicy '*' with binding '*' denied request:", "ValidatingAdmissionPolicy '*' denied request:",
		"Validation failed for ValidatingAdmissionPolicy '*' with binding '*':", "no params found for policy binding",
	},
	Check: inScene(func(p *rule.Pass, s *scene) {
		if len(rule.Objects[bindingView](p.Input)) > 0 && sendsRequest(p) {
			s.holdToPolicies(newRequest(p, s))
			s.noteWorkloadPolicies(p)
		}
	}),
}

var policyUnbound = &rule.Rule{
	ID:      "admission-policy-missing",
	Stage:   rule.Apply,
	Warning: true,
	Summary: "A ValidatingAdmissionPolicyBinding names a policy that does not exist, so it does nothing.",
	Advice:  "Correct policyName, or create the policy.",
	Check: rule.For(func(p *rule.Pass, binding *bindingView) {
		index, name := rule.IndexOf[policyView](p.Input), binding.Spec.PolicyName
		switch _, near := phrase.Nearest(name, index.Names[""]); {
		case name == "" || index.Find("", name) != nil:
		case !p.Stored && (near || allKnown[policyView](p.Input)):
			p.Warnf("spec.policyName", "ValidatingAdmissionPolicy %s is not in the input. Unless the cluster has it, this binding does nothing.", phrase.Value(name)).
				Suggest(name, index.Names[""])
		default:
			p.NotCheckedf("spec.policyName", "ValidatingAdmissionPolicy %s is not in the input, so nothing was checked against it.", phrase.Value(name))
		}
	}),
}

// CheckUpdate holds a controller's update of the pass's input object against the policies. change edits a copy of the stored object.
func CheckUpdate(p *rule.Pass, subject string, change func(stored map[string]any)) {
	if len(rule.Objects[bindingView](p.Input)) > 0 && p.Checked() {
		emptyScene.holdToPolicies(newUpdate(p, subject, change))
	}
}

// A bond is a policy under one of its bindings.
type bond struct {
	policy, binding *rule.Object
	spec            *admissionv1.ValidatingAdmissionPolicyBindingSpec
}

func (b bond) String() string {
	if b.policy.Name == b.binding.Name {
		return fmt.Sprintf("ValidatingAdmissionPolicy %q", b.policy.Name)
	}
	return fmt.Sprintf("ValidatingAdmissionPolicy %q (binding %q)", b.policy.Name, b.binding.Name)
}

type compiledPolicies struct {
	memo.Map[*rule.Object, *policy.Policy]
}

func (b bond) compiled(in *rule.Input) *policy.Policy {
	all := rule.Memo(in, func(*rule.Input) *compiledPolicies { return &compiledPolicies{} })
	return all.Get(b.policy, func() *policy.Policy { return policy.Compile(&b.policy.View.(*policyView).Spec) })
}

// bonds lists the scene's bindings whose policy is in the input.
func (s *scene) bonds(p *rule.Pass) (bonds []bond) {
	for _, definitions := range rule.IndexOf[bindingView](p.Input).Definitions {
		b := bond{binding: s.held(p, p.Pick(definitions))}
		if b.binding == nil {
			continue
		}
		b.spec = &b.binding.View.(*bindingView).Spec
		if b.policy = s.held(p, rule.Lookup[policyView](p, "", b.spec.PolicyName)); b.policy != nil {
			bonds = append(bonds, b)
		}
	}
	return bonds
}

func (s *scene) holdToPolicies(r *request) {
	for _, b := range s.bonds(r.Pass) {
		r.holdTo(b)
	}
}

// noteWorkloadPolicies lists the policies that would see a queued job's Workload, which is not built.
func (s *scene) noteWorkloadPolicies(p *rule.Pass) {
	target := policy.Target{
		Operation: admissionv1.Create, Resource: schema.GroupVersionResource{Group: kueue.Group, Version: "v1beta2", Resource: "workloads"},
		OtherVersions: []string{"v1beta1"}, Namespace: p.Namespace,
	}
	for _, b := range s.bonds(p) {
		if target.Version(b.policy.View.(*policyView).Spec.MatchConstraints) != "" && target.Version(b.spec.MatchResources) != "" && len(handover.Of(p)) > 0 {
			p.NotCheckedf(rule.NamePath, "%s was not checked against the Workload that Kueue creates for this %s.", b, p.Kind.Kind)
		}
	}
}

func (r *request) holdTo(b bond) {
	constraints := b.policy.View.(*policyView).Spec.MatchConstraints
	version := r.target.Version(constraints)
	if version == "" || r.target.Version(b.spec.MatchResources) == "" {
		return
	}
	if !usable(r.Pass, b.policy) || !usable(r.Pass, b.binding) || len(b.compiled(r.Input).Errors) > 0 {
		r.undecided(b, "it or its binding is invalid, or cannot be read")
		return
	}
	selection := r.selectedBy(constraints, b.spec.MatchResources)
	switch {
	case !selection.selected && selection.dependsOn == "":
		return
	case version != r.target.Resource.Version:
		r.undecided(b, "it reads the object as "+version)
		return
	}
	for _, params := range r.paramsOf(b, selection) {
		outcome := r.evaluate(b.compiled(r.Input), params)
		if len(outcome.Failures) > 0 && !selection.selected {
			outcome = policy.Outcome{Unknown: selection.dependsOn}
		}
		if outcome.Unknown != "" {
			r.undecided(b, "it depends on "+outcome.Unknown)
		}
		for _, failure := range outcome.Failures {
			if f := r.reportFailure(b, failure, selection); params != nil {
				f.See(params, rule.NamePath, "its parameters")
			}
		}
	}
}

func (r *request) undecided(b bond, why string) {
	r.On(r.Root()).NotCheckedf(rule.NamePath, "%s was not fully checked against %s: %s.", b, r.subject, why)
}

func (r *request) reportFailure(b bond, failure policy.Failure, selection selection) *rule.Finding {
	severity, verb := report.Error, "denies"
	switch actions := b.spec.ValidationActions; {
	case failure.Denies || slices.Contains(actions, admissionv1.Deny):
	case slices.Contains(actions, admissionv1.Warn):
		severity, verb = report.Warning, "warns of"
	default:
		severity, verb = report.Warning, "records in the audit log"
	}
	const longest = 300
	message := []rune(strings.TrimSuffix(failure.Message, "."))
	said := ": " + string(message[:min(len(message), longest)]) + "."
	if failure.Broken {
		said = ", as its expression ends in an error" + said + " Set the field that it reads, or have the cluster's admin test for it with has()."
	}
	f := r.Reportf(severity, cmp.Or(failure.Read.Canonical(), rule.NamePath), "%s %s %s%s", b, verb, r.subject, said).
		See(b.policy, failure.Expression, "the expression")
	return selection.qualify(f)
}
