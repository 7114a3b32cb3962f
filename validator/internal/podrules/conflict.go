package podrules

import (
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/apiserver"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

var podFieldConflict = &rule.Rule{
	ID:      "pod-field-conflict",
	Stage:   rule.Apply,
	Summary: "A Pod sets a field that Kubernetes forbids there, or beside another that it sets.",
	Advice:  "Remove one of the settings that the message names, or add the one that is missing.",
	Explains: []string{
		"nodeName: Forbidden: cannot be set until all schedulingGates have been cleared",
		"ephemeralContainers: Forbidden",
		"Forbidden: HugePages require cpu or memory",
		"to false and*privileged* to true",
		"Forbidden: Bidirectional mount propagation is available only to privileged containers",
		"ShareProcessNamespace and HostPID cannot both be enabled",
		"must be one of the names in pod.spec.resourceClaims",
		"must provide `dnsConfig` when `dnsPolicy` is None",
	},
	Reword: inPod(func(p *rule.Pass, problem rule.Problem) bool {
		switch {
		case strings.HasPrefix(problem.Detail, "HugePages require"):
			p.Errorf(problem.Path, "A container that asks for huge pages must also ask for cpu or memory. Add one of them.").AtKey()
		case problem.Type == field.ErrorTypeRequired && problem.Path.Last() == "dnsConfig":
			p.Errorf(problem.Path.Parent().Child("dnsPolicy"), "With dnsPolicy: None the Pod has no name server. Add dnsConfig with nameservers, or remove dnsPolicy.")
		case problem.Type == field.ErrorTypeNotFound && problem.Path.EndsWith("resources.claims[*].name"):
			_, spec := apiserver.PodSpec(p)
			p.Errorf(problem.Path, "The Pod has no resource claim named %s. Add it under resourceClaims, or correct the name.", phrase.Value(problem.BadValue)).
				DependsOn(spec.Child("resourceClaims"))
		case problem.Type == field.ErrorTypeForbidden:
			p.Errorf(problem.Path, "Kubernetes does not allow %s here: %s.", problem.Path.Name(), problem.Detail).AtKey()
		case strings.HasPrefix(problem.Detail, "cannot set `allowPrivilegeEscalation` to false"):
			p.Errorf(problem.Path.Child("allowPrivilegeEscalation"),
				"A container that is privileged or has CAP_SYS_ADMIN cannot set allowPrivilegeEscalation to false. Remove one of the two.")
		case strings.HasPrefix(problem.Detail, "ShareProcessNamespace and HostPID"):
			_, spec := apiserver.PodSpec(p)
			p.Errorf(spec.Child("shareProcessNamespace"), "A Pod cannot have both shareProcessNamespace and hostPID. Remove one of the two.")
		default:
			return false
		}
		return true
	}, "*"),
}
