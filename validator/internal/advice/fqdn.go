package advice

import (
	"cmp"
	"fmt"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/utils/ptr"
	jobset "sigs.k8s.io/jobset/api/jobset/v1alpha2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/children/controller"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// longestFQDN is the most that Linux takes for a host name.
const longestFQDN = 64

var fqdnTooLong = &rule.Rule{
	ID: "fqdn-too-long", Stage: rule.Apply, Warning: true,
	Summary:  "With setHostnameAsFQDN, a Pod's full host name is longer than the 64 characters that the kubelet can set.",
	Advice:   "Shorten the names or the subdomain, or remove setHostnameAsFQDN.",
	Explains: []string{"failed to construct FQDN from pod hostname and cluster domain"},
	Check: written(func(p *rule.Pass) {
		for _, s := range podsOf(p) {
			if ptr.Deref(s.spec.SetHostnameAsFQDN, false) && !s.spec.HostNetwork && s.spec.HostnameOverride == nil {
				checkFQDN(p, s)
			}
		}
	}),
}

func checkFQDN(p *rule.Pass, s pods) {
	subdomain := s.spec.Subdomain
	if js, ok := p.View.(*jobset.JobSet); ok {
		subdomain = cmp.Or(subdomainOf(js), subdomain)
	}
	host := longestHost(p.Name, s)
	fqdn := fmt.Sprintf("%s.%s.%s.svc.cluster.local", host, subdomain, p.Namespace)
	if host == "" || subdomain == "" || len(fqdn) <= longestFQDN {
		return
	}
	path := s.path.Child("spec", "setHostnameAsFQDN")
	f := p.Warnf(path, "The host name would be %q, %d characters with the usual cluster domain. The kubelet starts no Pod whose host name is over %d. Shorten its parts by %d, or remove setHostnameAsFQDN.",
		fqdn, len(fqdn), longestFQDN, len(fqdn)-longestFQDN).
		DependsOn("metadata.name", "metadata.generateName", "metadata.namespace", "spec.network", s.path.Child("spec", "subdomain"))
	if s.replicated != nil {
		f.DependsOn(s.path.Parent().Parent().Parent().Child("name"))
	}
	offer(f, false, "Remove setHostnameAsFQDN", manifest.Remove(path))
}

// longestHost returns the longest host name among the Pods, or "" if there is no Pod.
func longestHost(name string, s pods) string {
	if s.replicated != nil {
		if s.replicated.Replicas < 1 {
			return ""
		}
		name = fmt.Sprintf("%s-%s-%d", name, s.replicated.Name, s.replicated.Replicas-1)
	}
	switch {
	case s.job != nil && s.indexed():
		name = fmt.Sprintf("%s-%d", name, max(0, s.indexes()-1))
	case s.spec.Hostname != "":
		name = s.spec.Hostname
	case s.job != nil:
		name += "-" + rule.RandomSuffix
	}
	return name[:min(len(name), validation.DNS1123LabelMaxLength)]
}

// subdomainOf returns the name of the JobSet's headless Service, or "" if it has none.
func subdomainOf(js *jobset.JobSet) string {
	if !controller.HasHostNames(js) {
		return ""
	}
	return controller.Subdomain(js)
}
