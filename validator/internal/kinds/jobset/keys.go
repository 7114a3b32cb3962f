package jobset

import (
	jobsetapi "sigs.k8s.io/jobset/api/jobset/v1alpha2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/jobset/controller"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
)

// Domain starts the names of JobSet's labels and annotations.
const Domain = "jobset.sigs.k8s.io"

// Keys lists JobSet's labels and annotations. Home is zero for those that its controller writes.
var Keys = []workload.Key{
	{
		Name: jobsetapi.ExclusiveKey, Annotation: true,
		Home:        workload.OnJobSet | workload.OnJobTemplate | workload.OnPodTemplate | workload.OnJob | workload.OnPod,
		Description: "A node label, such as a rack's: each Job gets one domain of it to itself.",
	},
	{
		Name: jobsetapi.NodeSelectorStrategyKey, Annotation: true,
		Home:        workload.OnJobSet | workload.OnJobTemplate | workload.OnPodTemplate | workload.OnJob | workload.OnPod,
		Description: "With any value, exclusive placement selects Nodes that you labelled beforehand, in place of using affinity.",
	},
	{
		Name: jobsetapi.DisableInPlaceRestartKey, Annotation: true, Home: workload.OnJobSet,
		Description: "With any value, the in-place restart agent starts its worker without waiting for the others.",
	},
	{Name: jobsetapi.NamespacedJobKey, Label: true, Description: "On a Node: the Job that it is kept for under the node-selector strategy."},
	{Name: controller.PriorityKey, Label: true, Description: "The Pod's priority. Placement is exclusive only among Pods of one priority."},
	{Name: jobsetapi.InPlaceRestartAttemptKey, Annotation: true, Description: "How often the Pod has restarted in place."},
	{Name: Domain + "/execution-attempt", Annotation: true, Description: "Which execution of the JobSet the Job belongs to."},
	stamped(jobsetapi.JobSetNameKey, "The JobSet's name."),
	stamped(jobsetapi.JobSetUIDKey, "The JobSet's UID."),
	stamped(jobsetapi.ReplicatedJobNameKey, "The replicated job's name."),
	stamped(jobsetapi.ReplicatedJobReplicas, "How many Jobs the replicated job has."),
	stamped(jobsetapi.GlobalReplicasKey, "How many Jobs the whole JobSet has."),
	stamped(jobsetapi.JobIndexKey, "The Job's index in its replicated job, from 0."),
	stamped(jobsetapi.JobGlobalIndexKey, "The Job's index in the whole JobSet, from 0."),
	stamped(jobsetapi.JobKey, "A hash of the Job's namespace and name."),
	stamped(jobsetapi.GroupNameKey, "The group that the replicated job belongs to."),
	stamped(jobsetapi.GroupReplicasKey, "How many Jobs the group has."),
	stamped(jobsetapi.JobGroupIndexKey, "The Job's index in its group, from 0."),
	stamped(jobsetapi.CoordinatorKey, "The coordinator Pod's host name, if spec.coordinator is set."),
	stamped(controller.RestartsKey, "How often the JobSet has restarted."),
	stamped(controller.JobRestartsKey, "How often this Job alone has restarted."),
}

// stamped is a key that the controller puts on each Job and Pod, as both label and annotation.
func stamped(name, description string) workload.Key {
	return workload.Key{Name: name, Label: true, Annotation: true, Description: description}
}
