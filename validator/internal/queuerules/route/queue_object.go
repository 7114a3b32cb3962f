package route

import (
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// queueObject returns how to follow the references of one of Kueue's own objects, or nil if it has none.
func queueObject(o *rule.Object) func(*resolver) {
	switch view := o.View.(type) {
	case *api.LocalQueue:
		return func(r *resolver) { r.followLocalQueue(r.Object) }
	case *api.ClusterQueue:
		return func(r *resolver) {
			if r.Readable(specPath) {
				r.resolveQueue(r.Object)
			}
		}
	case *api.ResourceFlavor:
		if view.Spec.TopologyName != nil {
			return func(r *resolver) { r.doubtIfUnused(); r.topologyOf(r.Object) }
		}
	case *api.AdmissionCheck:
		return func(r *resolver) { r.doubtIfUnused(); r.resolveParameters(r.Object) }
	case *api.Cohort:
		return func(r *resolver) { r.doubtIfUnused(); r.ancestors(r.Name) }
	}
	return nil
}

// doubtIfUnused is for an object that ClusterQueues may need. One that none uses holds nothing up, so it draws no error.
func (r *resolver) doubtIfUnused() {
	if stops, used := rule.Memo(r.Input, findNeeds)[[2]string{r.Kind.Kind, r.Name}]; !used {
		r.Doubt = "No ClusterQueue in the input uses this " + r.Kind.Kind + " yet."
	} else if !stops {
		r.Doubt = "Queues with a MultiKueue check, as those in the input are, are the exception: they lose only this flavor."
	}
}

// needs has the kind and name of each object that some ClusterQueue uses. Its value says whether a fault in the object stops a queue.
type needs map[[2]string]bool

func findNeeds(in *rule.Input) needs {
	found, cohorts := needs{}, map[string]bool{}
	for _, o := range rule.Objects[api.ClusterQueue](in) {
		spec := &o.View.(*api.ClusterQueue).Spec
		local := !dispatches(in, spec)
		for _, group := range spec.ResourceGroups {
			for _, flavor := range group.Flavors {
				key := [2]string{"ResourceFlavor", string(flavor.Name)}
				found[key] = found[key] || local
			}
		}
		for _, check := range admissionChecks(spec) {
			found[[2]string{"AdmissionCheck", string(check.Name)}] = true
		}
		markUpwards(in, parentOf(o), cohorts)
	}
	for name := range cohorts {
		found[[2]string{"Cohort", name}] = true
	}
	return found
}
