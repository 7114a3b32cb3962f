package objectwebhook

import (
	"k8s.io/utils/ptr"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
)

func workloadKind() *rule.Kind {
	k := kind[api.Workload]("Workload", convertWorkload)
	k.Workloads = rule.Adapter(adaptWorkload)
	return k
}

func adaptWorkload(_ *rule.Pass, view *api.Workload) workload.Workload {
	w := workload.Workload{
		Meta: &view.ObjectMeta, MetaPath: "metadata", Home: workload.OnWorkload, PodSetsPath: podSetsPath, PodSetNoun: "pod set",
		Submitted: &workload.Submitted{
			Queue: string(view.Spec.QueueName), QueuePath: specPath.Child("queueName"),
			Inactive: !ptr.Deref(view.Spec.Active, true), ActivePath: specPath.Child("active"),
		},
	}
	for i := range view.Spec.PodSets {
		set, path := &view.Spec.PodSets[i], podSetsPath.Index(i)
		w.PodSets = append(w.PodSets, workload.PodSet{
			Name: string(set.Name), Path: path, Template: &set.Template, TemplatePath: path.Child("template"),
			Replicas: 1, PerReplica: set.Count, SizePaths: []rule.Path{path.Child("count")}, CountPaths: []rule.Path{path.Child("count")},
			MinCount: set.MinCount, MinCountPath: path.Child("minCount"),
			Topology: set.TopologyRequest, TopologyPath: path.Child("topologyRequest"),
		})
	}
	return w
}
