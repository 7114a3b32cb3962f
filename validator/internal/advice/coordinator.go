package advice

import (
	jobset "sigs.k8s.io/jobset/api/jobset/v1alpha2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

var coordinatorUnusable = &rule.Rule{
	ID: "coordinator-label-unusable", Stage: rule.Apply, Warning: true,
	Summary: "A variable reads the coordinator's host name from the Pod's label, but the JobSet has no coordinator, or no host names.",
	Advice:  "Set spec.coordinator, and leave spec.network.enableDNSHostnames on.",
	Check: written(rule.For(func(p *rule.Pass, js *jobset.JobSet) {
		for _, s := range podsOf(p) {
			s.eachKeyRef(p, func(ref keyRef) {
				switch {
				case ref.key != jobset.CoordinatorKey:
				case js.Spec.Coordinator == nil:
					p.Warnf(ref.path, "%s will be empty: JobSet gives a Pod %s only when spec.coordinator is set. Add spec.coordinator, with the replicatedJob that leads.",
						phrase.Value(ref.variable), ref.key).DependsOn("spec.coordinator", s.path.Join(rule.Path(ref.field)))
				case subdomainOf(js) == "" && s.spec.Subdomain == "":
					p.Warnf(ref.path, "%s will hold a host name that does not resolve, as spec.network.enableDNSHostnames is false. Set it to true.",
						phrase.Value(ref.variable)).DependsOn("spec.network", "metadata.name")
				}
			})
		}
	})),
}
