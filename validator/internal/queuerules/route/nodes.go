package route

import (
	corev1 "k8s.io/api/core/v1"
	coredefaults "k8s.io/kubernetes/pkg/apis/core/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler"
)

// NodePaths are what placement reads of a Node's metadata and status, but for its conditions.
var NodePaths = []rule.Path{rule.LabelsPath, "status.allocatable", "status.capacity"}

// Nodes is the input's Nodes, as the API server stores them.
type Nodes struct {
	scheduler.Nodes
	// Objects holds where each is defined.
	Objects map[*corev1.Node]*rule.Object
}

// NodesOf reads them once for as long as they stay the same. A Node with definitions that differ counts as unreadable.
func NodesOf(in *rule.Input) *Nodes {
	return rule.IndexMemo(rule.IndexOf[corev1.Node](in), func(index *rule.Index) *Nodes {
		nodes := &Nodes{Objects: map[*corev1.Node]*rule.Object{}}
		nodes.Unreadable = MayHide(index)
		for _, d := range index.Definitions {
			o := d.Distinct[0]
			// Without allocatable, a Node gives all its capacity.
			stored := *o.View.(*corev1.Node)
			coredefaults.SetDefaults_NodeStatus(&stored.Status)
			nodes.All, nodes.Objects[&stored] = append(nodes.All, &stored), o
			nodes.Sized = nodes.Sized || len(stored.Status.Allocatable) > 0
			nodes.Unreadable = nodes.Unreadable || len(d.Distinct) > 1 || !o.Readable(NodePaths...) || !o.Readable(specPath, "status.conditions")
		}
		return nodes
	})
}
