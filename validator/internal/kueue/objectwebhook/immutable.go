package objectwebhook

import (
	"reflect"

	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

var queueObjectImmutable = &rule.Rule{
	ID: "queue-object-immutable", Stage: rule.Apply, Releases: kueue.AnyRelease,
	Summary: "An update changes a field of a LocalQueue, Topology, ResourceFlavor, AdmissionCheck or ClusterQueue that is fixed at creation.",
	Advice:  "Delete the object and create it again, or create another under a new name.",
	Explains: []string{
		"spec.clusterQueue: Invalid value*field is immutable",
		"spec.levels: Invalid value*field is immutable",
		"spec.controllerName: Invalid value*field is immutable",
		"spec.concurrentAdmissionPolicy: Invalid value*field is immutable",
		"immutable when topologyName is set",
	},
	Check:  checkFixedFields,
	Reword: restates(checkFixedFields, "field is immutable", "immutable when topologyName is set"),
}

func checkFixedFields(p *rule.Pass) {
	if p.Old == nil {
		return
	}
	switch view := p.View.(type) {
	case *api.LocalQueue:
		fixedOnceSet(p, specPath.Child("clusterQueue"))
	case *api.AdmissionCheck:
		fixedOnceSet(p, specPath.Child("controllerName"))
	case *api.Topology:
		fixedOnceSet(p, levelsPath)
	case *api.ResourceFlavor:
		// These are CEL rules on spec, which are not evaluated for an update that drops it whole.
		if p.Old.View.(*api.ResourceFlavor).Spec.TopologyName != nil && p.Has(specPath) {
			for _, path := range []rule.Path{topologyNamePath, nodeLabelsPath, tolerationsPath} {
				fixed(p, path, "once the flavor has a topology")
			}
		}
	case *api.ClusterQueue:
		// An update through v1beta1, which lacks the field, shows the webhook neither value.
		if p.APIVersion == v1beta2 && !reflect.DeepEqual(view.Spec.ConcurrentAdmissionPolicy, p.Old.View.(*api.ClusterQueue).Spec.ConcurrentAdmissionPolicy) {
			fixed(p, concurrentPath, "after creation")
		}
	}
}

// fixedOnceSet is CEL's "self == oldSelf", which is not evaluated for a field that is added or removed.
func fixedOnceSet(p *rule.Pass, path rule.Path) {
	if p.Has(path) && p.Old.Has(path) {
		fixed(p, path, "after creation")
	}
}

func fixed(p *rule.Pass, path rule.Path, when string) {
	was, _ := path.Get(p.Old.Value)
	is, _ := path.Get(p.Value)
	if reflect.DeepEqual(was, is) || !p.Old.Readable(path) {
		return
	}
	const advice = "Delete the %s and create it again, or create another under a new name."
	if was == nil {
		p.Errorf(path, "%s cannot be added %s. "+advice, path.Last(), when, p.Kind.Kind).DependsOn(path).Fix("Remove it", manifest.Remove(path))
		return
	}
	p.Errorf(path, "%s cannot change %s (was %s). "+advice, path.Last(), when, phrase.Value(was), p.Kind.Kind).
		DependsOn(path).See(p.Old, path, "the old value").Fix("Restore the old value", manifest.Set(path, was))
}
