package editor

import (
	"slices"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/fieldpath"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/jobset"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
)

// roles holds the keys of the replica specs of Kubeflow's jobs.
var roles = map[string][]string{
	"pytorchReplicaSpecs": {"Master", "Worker"},
	"tfReplicaSpecs":      {"Chief", "PS", "Worker", "Evaluator"},
	"jaxReplicaSpecs":     {"Worker"},
	"xgbReplicaSpecs":     {"Master", "Worker"},
	"paddleReplicaSpecs":  {"Master", "Worker"},
	"mpiReplicaSpecs":     {"Launcher", "Worker"},
}

// mapKeys returns the keys that are usual in the map at a path.
func (c *cursor) mapKeys(path fieldpath.Path) []Item {
	var items []Item
	switch {
	case path.EndsWith("metadata.labels"), path.EndsWith("metadata.annotations"):
		home := c.home(path.Parent().Parent())
		for _, key := range c.metadataKeys(path) {
			if key.Home&home != 0 {
				items = append(items, Item{Label: key.Name, Kind: Key, Doc: Doc{Description: key.Description}})
			}
		}
	case path.EndsWith("resources.limits"), path.EndsWith("resources.requests"):
		items = c.resources(Key)
		if path.EndsWith("spec.resources.requests") && c.schemaAt(path.Parent().Parent().Child("containers")) == nil {
			items = listed(Key, "", "storage") // of a claim
		}
	case path.EndsWith("resourcesPerNode.limits"), path.EndsWith("resourcesPerNode.requests"):
		items = c.resources(Key)
	case path.Parent() == "spec" && roles[path.Last()] != nil:
		items = listed(Key, "role", roles[path.Last()]...)
	case path.EndsWith("spec.nodeSelector"), path.EndsWith("spec.nodeLabels"):
		for _, label := range c.nodeLabels() {
			items = append(items, Item{Label: label.key.text, Kind: Key, Doc: Doc{Detail: "node label"}})
		}
	}
	return distinct(items)
}

// ownHomes lists the kinds whose own metadata is not read as that of any other job. Kueue reads none on a CronJob or a ReplicaSet.
var ownHomes = map[string]workload.Home{
	"JobSet": workload.OnJobSet, "Job": workload.OnJob, "Pod": workload.OnPod, "Workload": workload.OnWorkload, "Deployment": workload.OnDeployment,
	"CronJob": 0, "ReplicaSet": 0,
}

// home says whose metadata is under a path.
func (c *cursor) home(path fieldpath.Path) workload.Home {
	kind := c.object.text("kind")
	own, special := ownHomes[kind]
	switch {
	case path == "" && special:
		return own
	case path == "" && slices.ContainsFunc(validator.Kinds(), func(k validator.Kind) bool { return k.Kind == kind && k.RunsPods }):
		return workload.OnOtherJob
	case path == "spec.jobTemplate" && kind == "CronJob":
		return workload.OnJob
	case path.EndsWith("spec.replicatedJobs.*.template"):
		return workload.OnJobTemplate
	case path != "" && c.schemaAt(path.Child("spec").Child("containers")) != nil:
		return workload.OnPodTemplate
	}
	return 0
}

// metadataKeys returns the labels, or the annotations, that the cluster's controllers know.
func (c *cursor) metadataKeys(path fieldpath.Path) []workload.Key {
	keys := slices.Clone(jobset.Keys)
	if c.cluster.Of(release.Kueue).Installed() {
		keys = slices.Concat(kueue.Keys, keys)
	}
	return slices.DeleteFunc(keys, func(key workload.Key) bool {
		return (!key.Label || path.Last() != "labels") && (!key.Annotation || path.Last() != "annotations")
	})
}

// metadataKey describes the label or annotation at a path.
func (c *cursor) metadataKey(path fieldpath.Path) (Doc, bool) {
	holder, name := path.Split()
	for _, key := range c.metadataKeys(holder) {
		if key.Name == name {
			return Doc{Detail: holder.Last()[:len(holder.Last())-len("s")], Description: key.Description}, true
		}
	}
	return Doc{}, false
}

// resources returns the resources that the input's ClusterQueues cover, and the common ones.
func (c *cursor) resources(kind Kind) []Item {
	covered := c.named("ClusterQueue", "spec", "resourceGroups", "*", "coveredResources", "*")
	for i := range covered {
		covered[i].Kind = kind
	}
	covered = slices.DeleteFunc(covered, func(item Item) bool { return kind == Key && item.Label == "pods" })
	return append(covered, listed(kind, "", "cpu", "memory", "nvidia.com/gpu", "google.com/tpu", "amd.com/gpu", "ephemeral-storage")...)
}

// nodeLabels returns the labels of the input's ResourceFlavors and Nodes.
func (c *cursor) nodeLabels() (labels []*entry) {
	for _, object := range c.objects {
		switch kind := object.text("kind"); {
		case object == c.object:
		case kind == "ResourceFlavor":
			labels = append(labels, object.all("spec", "nodeLabels", "*")...)
		case kind == "Node":
			labels = append(labels, object.all("metadata", "labels", "*")...)
		}
	}
	return labels
}
