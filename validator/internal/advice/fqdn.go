package advice

import (
	"fmt"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/utils/ptr"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
)

// longestFQDN is the most that Linux takes for a host name.
const longestFQDN = 64

var fqdnTooLong = &rule.Rule{
	ID: "fqdn-too-long", Stage: rule.Apply, Warning: true,
	Summary:  "With setHostnameAsFQDN, a Pod's full host name is longer than the 64 characters that the kubelet can set.",
	Advice:   "Shorten the names or the subdomain, or remove setHostnameAsFQDN.",
	Explains: []string{"failed to construct FQDN from pod hostname and cluster domain"},
	Check: rule.OnWritten(func(p *rule.Pass) {
		for s := range podSetsOf(p) {
			if s.Host != nil && ptr.Deref(s.Spec().SetHostnameAsFQDN, false) && !s.Spec().HostNetwork && s.Spec().HostnameOverride == nil {
				checkFQDN(p, s)
			}
		}
	}),
}

func checkFQDN(p *rule.Pass, s *workload.PodSet) {
	longest := s.Host()
	host, subdomain := longest.Name[:min(len(longest.Name), validation.DNS1123LabelMaxLength)], longest.Subdomain
	fqdn := fmt.Sprintf("%s.%s.%s.svc.cluster.local", host, subdomain, p.Namespace)
	if host == "" || subdomain == "" || len(fqdn) <= longestFQDN {
		return
	}
	path := s.SpecPath().Child("setHostnameAsFQDN")
	f := p.Warnf(path, "The host name would be %q, %d characters with the usual cluster domain. The kubelet starts no Pod whose host name is over %d. "+
		"Shorten its parts by %d, or remove setHostnameAsFQDN.",
		fqdn, len(fqdn), longestFQDN, len(fqdn)-longestFQDN).
		DependsOn("metadata.name", "metadata.generateName", "metadata.namespace", s.SpecPath().Child("subdomain")).DependsOn(longest.Paths...)
	f.FixOnCreate(false, "Remove setHostnameAsFQDN", manifest.Remove(path))
}
