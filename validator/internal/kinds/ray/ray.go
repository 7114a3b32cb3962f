// Package ray is KubeRay's RayCluster, with the RayJob and the RayService, each of which creates one.
package ray

import (
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/operator"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
)

const (
	group      = "ray.io"
	controller = "ray.io/kuberay-operator"
	// A RayCluster's name leaves room for its head Service's, and an owner's name for the RayCluster's random end.
	longestClusterName = 53
	longestOwnerName   = longestClusterName - len("-"+rule.RandomSuffix)

	gateDeletionPolicy     = "RayJobDeletionPolicy"
	gateIncrementalUpgrade = "RayServiceIncrementalUpgrade"
	gateMultiHostIndexing  = "RayMultiHostIndexing"

	managedByPath rule.Path = "spec.managedBy"
)

// Package holds the kinds and their rules.
var Package = rule.Package{
	Kinds: []*rule.Kind{
		kind[rayCluster]("RayCluster", "ray.io/raycluster", longestClusterName, clusterChildren),
		kind[rayJob]("RayJob", "ray.io/rayjob", longestOwnerName, jobChildren),
		kind[rayService]("RayService", "ray.io/rayservice", longestOwnerName, serviceChildren),
	},
	Rules: []*rule.Rule{
		startParamsMissing, clusterSource, clusterKept, autoscalingNotElastic, groupsRefused,
		groupInvalid, optionsConflict, jobInvalid, deletionInvalid, serviceInvalid, replicasMiscounted,
	},
}

func kind[T any](name, framework string, longestName int, children func(*rule.Pass, *T) []*rule.Object) *rule.Kind {
	return &rule.Kind{
		GroupKind:   schema.GroupKind{Group: group, Kind: name},
		Integration: workload.Integration{Framework: framework, Elastic: true, PodsAfterAdmission: true},
		NewView:     rule.View[T],
		Default:     prepare,
		Workloads:   adapt,
		Children:    func(p *rule.Pass) []*rule.Object { return children(p, p.View.(*T)) },
		Checks: map[*rule.Rule]func(*rule.Pass){operator.NameRefused: func(p *rule.Pass) {
			// The name of an owner's RayCluster is sound if the owner's is.
			if !createdByRay(p) && !operator.Elsewhere(p.View.(object).manager(), controller) {
				operator.CheckName(operator.InController(p), "KubeRay", longestName)
			}
		}},
	}
}

// createdByRay reports whether the object is the RayCluster of a RayJob or a RayService.
func createdByRay(p *rule.Pass) bool { return p.Parent != nil && p.Parent.Kind.Group == group }

// inOperator makes a Check of what KubeRay validates, which it does only for the objects that it manages.
func inOperator[T any](check func(*rule.Pass, *T)) func(*rule.Pass) {
	return rule.For(func(p *rule.Pass, view *T) {
		if !operator.Elsewhere(p.View.(object).manager(), controller) {
			check(p, view)
		}
	})
}
