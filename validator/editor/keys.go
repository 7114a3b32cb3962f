package editor

import (
	"slices"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/fieldpath"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/jobset"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
)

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
		if path.EndsWith("spec.resources.requests") && !path.EndsWith("template.spec.resources.requests") && path != "spec.resources.requests" {
			items = listed(Key, "", "storage") // of a claim
		}
	case path.EndsWith("spec.nodeSelector"), path.EndsWith("spec.nodeLabels"):
		for _, label := range c.nodeLabels() {
			items = append(items, Item{Label: label.key.text, Kind: Key, Doc: Doc{Detail: "node label"}})
		}
	}
	return distinct(items)
}

// home says whose metadata is under a path.
func (c *cursor) home(path fieldpath.Path) workload.Home {
	switch kind := c.object.text("kind"); {
	case path == "":
		return map[string]workload.Home{"JobSet": workload.OnJobSet, "Job": workload.OnJob, "Pod": workload.OnPod, "Workload": workload.OnWorkload}[kind]
	case path.Is("spec.replicatedJobs.*.template"):
		return workload.OnJobTemplate
	case path.EndsWith("spec.template"):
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
