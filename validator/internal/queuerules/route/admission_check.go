package route

import (
	"slices"

	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

const checksPath rule.Path = "spec.admissionChecksStrategy.admissionChecks"

// Check is one of a ClusterQueue's admission checks. Its Controller is empty if the input lacks it.
type Check struct {
	Name, Controller string
	Path             rule.Path
	// LeftOut lists the flavors that a MultiKueue check does not apply to.
	LeftOut []string
	// Clashes is a MultiKueue check that this one cannot be used beside.
	Clashes *Check
}

func (c *Check) multiKueue() bool { return c.Controller == api.MultiKueueControllerName }

// delaysPlacement reports whether Pods may be placed only after the check, on Nodes that do not exist yet.
func (c *Check) delaysPlacement() bool {
	return c.Controller == "" || c.multiKueue() || c.Controller == api.ProvisioningRequestControllerName
}

func (c *Check) stopsQueue() bool { return len(c.LeftOut) > 0 || c.Clashes != nil }

func admissionChecks(spec *api.ClusterQueueSpec) []api.AdmissionCheckStrategyRule {
	if spec.AdmissionChecksStrategy == nil {
		return nil
	}
	return spec.AdmissionChecksStrategy.AdmissionChecks
}

// dispatches reports whether a ClusterQueue may have a MultiKueue check, with which it stays active when a Topology is missing.
func dispatches(in *rule.Input, spec *api.ClusterQueueSpec) bool {
	return slices.ContainsFunc(admissionChecks(spec), func(named api.AdmissionCheckStrategyRule) bool {
		check := rule.IndexOf[api.AdmissionCheck](in).Find("", string(named.Name))
		return check != nil && slices.ContainsFunc(check.Distinct, func(o *rule.Object) bool {
			return o.View.(*api.AdmissionCheck).Spec.ControllerName == api.MultiKueueControllerName
		})
	})
}

func (r *resolver) resolveChecks(cq *ClusterQueue) {
	for i, named := range admissionChecks(cq.Spec) {
		check := &Check{Name: string(named.Name), Path: checksPath.Index(i)}
		if o := follow[api.AdmissionCheck](r, cq.Object, check.Path.Child("name"), "", check.Name).Target; o != nil {
			check.Controller = o.View.(*api.AdmissionCheck).Spec.ControllerName
			r.resolveParameters(o)
			r.skipf(rule.NamePath, "AdmissionCheck %q is up to its controller, %s: whether that runs and lets workloads through is not checked.",
				check.Name, phrase.Shorten(check.Controller))
		}
		for _, f := range cq.Flavors {
			applies := len(named.OnFlavors) == 0 || slices.Contains(named.OnFlavors, api.ResourceFlavorReference(f.Name))
			if applies {
				f.Checks = append(f.Checks, check.Name)
			}
			switch {
			case applies && f.DelayedBy == "" && check.delaysPlacement():
				f.DelayedBy = check.Name
			case !applies && check.multiKueue():
				check.LeftOut = append(check.LeftOut, f.Name)
			}
		}
		cq.Checks = append(cq.Checks, check)
	}
	if first := slices.IndexFunc(cq.Checks, (*Check).multiKueue); first >= 0 {
		for _, check := range cq.Checks {
			if check.Name != cq.Checks[first].Name && check.Controller != "" && check.delaysPlacement() {
				check.Clashes = cq.Checks[first]
			}
		}
	}
}

// Parameters is the configuration of an AdmissionCheck. It is followed for the two controllers that come with Kueue.
type Parameters struct {
	Check *rule.Object
	// WantedKind is set if the check has no parameters of the kind that its controller needs.
	WantedKind string
	Reference  *Reference
	// NoWorkers is set if none of the clusters exists that a MultiKueueConfig lists.
	NoWorkers bool
}

// Broken reports whether the check certainly cannot become active.
func (p *Parameters) Broken() bool { return p.WantedKind != "" || p.NoWorkers || p.Reference.Broken() }

func (r *resolver) resolveParameters(check *rule.Object) {
	switch controller := check.View.(*api.AdmissionCheck).Spec.ControllerName; {
	case !check.Readable(specPath):
	case controller == api.ProvisioningRequestControllerName:
		followParameters[api.ProvisioningRequestConfig](r, check)
	case controller == api.MultiKueueControllerName:
		if p := followParameters[api.MultiKueueConfig](r, check); p.Reference != nil && p.Reference.Target != nil {
			clusters := p.Reference.Target.View.(*api.MultiKueueConfig).Spec.Clusters
			p.NoWorkers = len(clusters) > 0 && !slices.ContainsFunc(clusters, func(name string) bool { return !absent[api.MultiKueueCluster](r.Input, name) })
		}
	}
}

func followParameters[T any](r *resolver, check *rule.Object) *Parameters {
	p, kind, named := &Parameters{Check: check}, rule.IndexOf[T](r.Input).Kind, check.View.(*api.AdmissionCheck).Spec.Parameters
	if named == nil || named.Kind != kind || named.APIGroup != api.SchemeGroupVersion.Group {
		p.WantedKind = kind
	} else {
		p.Reference = follow[T](r, check, specPath.Child("parameters", "name"), "", named.Name)
	}
	r.Parameters = append(r.Parameters, p)
	return p
}
