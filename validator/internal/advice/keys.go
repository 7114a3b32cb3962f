package advice

import (
	"slices"
	"sync"

	jobset "sigs.k8s.io/jobset/api/jobset/v1alpha2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/children/controller"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
)

// OnJobTemplate is a replicated job's Job template. JobSet reads keys there, and Kueue none.
const OnJobTemplate = kueue.OnWorkload << 1

const jobSetDomain = "jobset.sigs.k8s.io"

// JobSetKeys lists JobSet's labels and annotations. Home is zero for those that its controller writes.
var JobSetKeys = []kueue.Key{
	{
		Name: jobset.ExclusiveKey, Annotation: true,
		Home:        kueue.OnJobSet | OnJobTemplate | kueue.OnPodTemplate | kueue.OnJob | kueue.OnPod,
		Description: "A node label, such as a rack's: each Job gets one domain of it to itself.",
	},
	{
		Name: jobset.NodeSelectorStrategyKey, Annotation: true,
		Home:        kueue.OnJobSet | OnJobTemplate | kueue.OnPodTemplate | kueue.OnJob | kueue.OnPod,
		Description: "With any value, exclusive placement selects Nodes that you labelled beforehand, in place of using affinity.",
	},
	{
		Name: jobset.DisableInPlaceRestartKey, Annotation: true, Home: kueue.OnJobSet,
		Description: "With any value, the in-place restart agent starts its worker without waiting for the others.",
	},
	{Name: jobset.NamespacedJobKey, Label: true, Description: "On a Node: the Job that it is kept for under the node-selector strategy."},
	{Name: controller.PriorityKey, Label: true, Description: "The Pod's priority. Placement is exclusive only among Pods of one priority."},
	{Name: jobset.InPlaceRestartAttemptKey, Annotation: true, Description: "How often the Pod has restarted in place."},
	{Name: jobSetDomain + "/execution-attempt", Annotation: true, Description: "Which execution of the JobSet the Job belongs to."},
	stamped(jobset.JobSetNameKey, "The JobSet's name."),
	stamped(jobset.JobSetUIDKey, "The JobSet's UID."),
	stamped(jobset.ReplicatedJobNameKey, "The replicated job's name."),
	stamped(jobset.ReplicatedJobReplicas, "How many Jobs the replicated job has."),
	stamped(jobset.GlobalReplicasKey, "How many Jobs the whole JobSet has."),
	stamped(jobset.JobIndexKey, "The Job's index in its replicated job, from 0."),
	stamped(jobset.JobGlobalIndexKey, "The Job's index in the whole JobSet, from 0."),
	stamped(jobset.JobKey, "A hash of the Job's namespace and name."),
	stamped(jobset.GroupNameKey, "The group that the replicated job belongs to."),
	stamped(jobset.GroupReplicasKey, "How many Jobs the group has."),
	stamped(jobset.JobGroupIndexKey, "The Job's index in its group, from 0."),
	stamped(jobset.CoordinatorKey, "The coordinator Pod's host name, if spec.coordinator is set."),
	stamped(controller.RestartsKey, "How often the JobSet has restarted."),
	stamped(controller.JobRestartsKey, "How often this Job alone has restarted."),
}

// stamped is a key that the controller puts on each Job and Pod, as both label and annotation.
func stamped(name, description string) kueue.Key {
	return kueue.Key{Name: name, Label: true, Annotation: true, Description: description}
}

// key is a label or annotation with the project that reads it.
type key struct {
	kueue.Key
	reader string
}

var allKeys = sync.OnceValue(func() []key {
	var keys []key
	for _, k := range JobSetKeys {
		keys = append(keys, key{k, "JobSet"})
	}
	for _, k := range kueue.Keys {
		keys = append(keys, key{k, "Kueue"})
	}
	return keys
})

func findKey(name string) (key, bool) {
	i := slices.IndexFunc(allKeys(), func(k key) bool { return k.Name == name })
	if i < 0 {
		return key{}, false
	}
	return allKeys()[i], true
}
