package jobset

import (
	jobsetapi "sigs.k8s.io/jobset/api/jobset/v1alpha2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

var coordinatorUnusable = &rule.Rule{
	ID: "coordinator-label-unusable", Stage: rule.Apply, Warning: true,
	Summary: "A variable reads the coordinator's host name from the Pod's label, but the JobSet has no coordinator, or no host names.",
	Advice:  "Set spec.coordinator, and leave spec.network.enableDNSHostnames on.",
	Check: rule.OnWritten(rule.For(func(p *rule.Pass, js *jobsetapi.JobSet) {
		for s := range p.PodSets() {
			for ref := range s.KeyRefs() {
				switch {
				case ref.Key != jobsetapi.CoordinatorKey || p.Wrote(ref.KeyPath):
				case js.Spec.Coordinator == nil:
					p.Warnf(ref.Path, "%s will be empty: JobSet gives a Pod %s only when spec.coordinator is set. Add spec.coordinator, with the replicatedJob that leads.",
						phrase.Value(ref.Variable), ref.Key).DependsOn("spec.coordinator", ref.KeyPath.Parent())
				case subdomainOf(js) == "" && s.Spec().Subdomain == "":
					p.Warnf(ref.Path, "%s will hold a host name that does not resolve, as spec.network.enableDNSHostnames is false. Set it to true.",
						phrase.Value(ref.Variable)).DependsOn("spec.network", "metadata.name")
				}
			}
		}
	})),
}
