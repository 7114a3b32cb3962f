package kueue

import (
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
)

// The labels and annotations that Kueue reads from manifests.
const (
	QueueLabel                      = "kueue.x-k8s.io/queue-name"
	PriorityClassLabel              = "kueue.x-k8s.io/priority-class"
	MaxExecTimeLabel                = "kueue.x-k8s.io/max-exec-time-seconds"
	PrebuiltWorkloadKey             = "kueue.x-k8s.io/prebuilt-workload-name"
	MinParallelismAnnotation        = "kueue.x-k8s.io/job-min-parallelism"
	EqualCompletionsAnnotation      = "kueue.x-k8s.io/job-completions-equal-parallelism"
	ElasticAnnotation               = "kueue.x-k8s.io/elastic-job"
	AdmissionGatesAnnotation        = "kueue.x-k8s.io/admission-gated-by"
	PriorityBoostAnnotation         = "kueue.x-k8s.io/priority-boost"
	RequiredTopologyAnnotation      = "kueue.x-k8s.io/podset-required-topology"
	PreferredTopologyAnnotation     = "kueue.x-k8s.io/podset-preferred-topology"
	UnconstrainedTopologyAnnotation = "kueue.x-k8s.io/podset-unconstrained-topology"
	SliceTopologyAnnotation         = "kueue.x-k8s.io/podset-slice-required-topology"
	SliceSizeAnnotation             = "kueue.x-k8s.io/podset-slice-size"
	SliceConstraintsAnnotation      = "kueue.x-k8s.io/podset-slice-required-topology-constraints"
	GroupNameAnnotation             = "kueue.x-k8s.io/podset-group-name"
)

// ProvisioningPrefix starts the annotations that Kueue hands to a ProvisioningRequest as parameters.
const ProvisioningPrefix = "provreq.kueue.x-k8s.io/"

const (
	onQueued = workload.OnJobSet | workload.OnJob | workload.OnOtherJob | workload.OnPod
	onPods   = workload.OnPodTemplate | workload.OnPod
)

// Keys lists Kueue's labels and annotations.
var Keys = []workload.Key{
	label(QueueLabel, onQueued|workload.OnDeployment, "The LocalQueue, in the same namespace, that the job waits in."),
	label(PriorityClassLabel, onQueued|workload.OnDeployment, "The WorkloadPriorityClass that orders the job in its queue and decides preemption."),
	label(MaxExecTimeLabel, onQueued, "How many seconds the job may run before Kueue deactivates it."),
	either(PrebuiltWorkloadKey, onQueued, "An existing Workload for Kueue to use, in place of making one."),
	annotation(MinParallelismAnnotation, workload.OnJob, "The fewest Pods that the Job can start with when quota is short."),
	annotation(EqualCompletionsAnnotation, workload.OnJob, `"true" lowers completions with parallelism when the Job is admitted in part.`),
	annotation(ElasticAnnotation, workload.OnJob|workload.OnWorkload, `"true" lets the Job change size without being queued again.`),
	annotation(AdmissionGatesAnnotation, onQueued|workload.OnWorkload,
		"Comma-separated gates, such as example.com/check, that hold the job until all are removed."),
	annotation(PriorityBoostAnnotation, workload.OnWorkload, "A whole number that is added to the Workload's priority."),
	annotation(RequiredTopologyAnnotation, onPods, "A topology level, by its node label: all the Pods must share one domain of it."),
	annotation(PreferredTopologyAnnotation, onPods, "A topology level, by its node label: the Pods share one domain of it if they can."),
	annotation(UnconstrainedTopologyAnnotation, onPods, `"true" has Kueue choose Nodes for the Pods, however far apart.`),
	annotation(SliceTopologyAnnotation, onPods, "A topology level, by its node label: the Pods of each slice must share one domain of it."),
	annotation(SliceSizeAnnotation, onPods, "How many Pods make one slice."),
	annotation(SliceConstraintsAnnotation, onPods, `Up to three nested layers of slices, as JSON: [{"topology": "...", "size": 8}].`),
	annotation(GroupNameAnnotation, onPods, "A name shared by a leader and its workers, which Kueue then places together."),
	annotation(Group+"/pod-index-offset", onPods, "The index that the first Pod has, for placing Pods in rank order."),
	either(PodGroupNameKey, workload.OnPod, "The group of plain Pods that Kueue admits together."),
	annotation(PodGroupCountAnnotation, workload.OnPod, "How many Pods the group has."),
	annotation(FastAdmissionAnnotation, workload.OnPod, `"true" lets Kueue admit the group before all its Pods exist.`),
	annotation(Group+"/pod-group-serving", workload.OnPod, `"true" marks a group whose Pods are replaced when they end.`),
	label(PodIndexLabel, workload.OnPod, "The Pod's rank in its group."),
	annotation(PodIndexLabelAnnotation, workload.OnPod, "Another label that holds the Pod's rank in its group."),
	annotation(RetriableAnnotation, workload.OnPod, `"false" ends the group once this Pod has failed and the others have ended.`),
	annotation(Group+"/safe-to-forcefully-delete", onPods, `"true" lets Kueue remove the Pod when it is stuck on an unreachable Node.`),

	label(ManagedLabel, 0, "Marks an object that Kueue manages."),
	label(Group+"/podset", 0, "The pod set that a Pod belongs to."),
	label(Group+"/local-queue-name", 0, "The LocalQueue that a Pod was admitted through."),
	label(Group+"/cluster-queue-name", 0, "The ClusterQueue that admitted a Pod."),
	label(Group+"/job-uid", 0, "The job that a Workload stands for."),
	label(Group+"/concurrent-admission-parent", 0, "Marks a Workload that is tried on several flavors at once."),
	label(Group+"/multikueue-origin", 0, "The manager cluster that made this copy."),
	label(Group+"/multikueue-worker-workload-pod", 0, "Marks a Pod that runs on a worker cluster."),
	annotation(Group+"/multikueue-origin-uid", 0, "The object on the manager cluster that this copies."),
	annotation(Group+"/workload", 0, "The Workload that a Pod runs under."),
	annotation(Group+"/workload-slice-name", 0, "The first Workload of an elastic job."),
	annotation(Group+"/workload-slice-replacement-for", 0, "The Workload that this one replaces."),
	annotation(Group+"/workload-allowed-resource-flavors", 0, "The flavors that this variant of a Workload may take."),
	annotation(Group+"/job-owner-gvk", 0, "The kind of the job that a Workload stands for."),
	annotation(Group+"/job-owner-name", 0, "The name of the job that a Workload stands for."),
	annotation(Group+"/component-workload-index", 0, "The Workload's place among those of one job."),
	annotation(Group+"/is-group-workload", 0, "Marks the Workload of a group of Pods."),
	annotation(SuspendingParentAnnotation, 0, "The kind of owner that holds a Pod back."),
	annotation(RoleHashAnnotation, 0, "Tells the roles in a group of Pods apart."),
	annotation(Group+"/stopping", 0, "Marks a Job that Kueue is suspending."),
}

func label(name string, home workload.Home, description string) workload.Key {
	return workload.Key{Name: name, Label: true, Home: home, Description: description}
}

func annotation(name string, home workload.Home, description string) workload.Key {
	return workload.Key{Name: name, Annotation: true, Home: home, Description: description}
}

func either(name string, home workload.Home, description string) workload.Key {
	return workload.Key{Name: name, Label: true, Annotation: true, Home: home, Description: description}
}
