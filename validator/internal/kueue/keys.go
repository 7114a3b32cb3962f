package kueue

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

// Home is a set of places whose metadata Kueue reads a key from.
type Home uint8

// The places.
const (
	// OnJobSet and OnJob are the object's own metadata. A JobSet's Job template is not OnJob: Kueue queues the JobSet.
	OnJobSet Home = 1 << iota
	OnJob
	// OnPodTemplate is the Pod template of a Job or of a replicated job.
	OnPodTemplate
	OnPod
	OnWorkload
)

// Key is a label or annotation of Kueue's.
type Key struct {
	Name              string
	Label, Annotation bool
	// Home is zero for a key that Kueue writes itself.
	Home        Home
	Description string
}

const onQueued = OnJobSet | OnJob | OnPod

// Keys lists Kueue's labels and annotations.
var Keys = []Key{
	label(QueueLabel, onQueued, "The LocalQueue, in the same namespace, that the job waits in."),
	label(PriorityClassLabel, onQueued, "The WorkloadPriorityClass that orders the job in its queue and decides preemption."),
	label(MaxExecTimeLabel, onQueued, "How many seconds the job may run before Kueue deactivates it."),
	either(PrebuiltWorkloadKey, onQueued, "An existing Workload for Kueue to use, in place of making one."),
	annotation(MinParallelismAnnotation, OnJob, "The fewest Pods that the Job can start with when quota is short."),
	annotation(EqualCompletionsAnnotation, OnJob, `"true" lowers completions with parallelism when the Job is admitted in part.`),
	annotation(ElasticAnnotation, OnJob|OnWorkload, `"true" lets the Job change size without being queued again.`),
	annotation(AdmissionGatesAnnotation, onQueued|OnWorkload, "Comma-separated gates, such as example.com/check, that hold the job until all are removed."),
	annotation(PriorityBoostAnnotation, OnWorkload, "A whole number that is added to the Workload's priority."),
	annotation(RequiredTopologyAnnotation, OnPodTemplate|OnPod, "A topology level, by its node label: all the Pods must share one domain of it."),
	annotation(PreferredTopologyAnnotation, OnPodTemplate|OnPod, "A topology level, by its node label: the Pods share one domain of it if they can."),
	annotation(UnconstrainedTopologyAnnotation, OnPodTemplate|OnPod, `"true" has Kueue choose Nodes for the Pods, however far apart.`),
	annotation(SliceTopologyAnnotation, OnPodTemplate|OnPod, "A topology level, by its node label: the Pods of each slice must share one domain of it."),
	annotation(SliceSizeAnnotation, OnPodTemplate|OnPod, "How many Pods make one slice."),
	annotation(SliceConstraintsAnnotation, OnPodTemplate|OnPod, `Up to three nested layers of slices, as JSON: [{"topology": "...", "size": 8}].`),
	annotation(GroupNameAnnotation, OnPodTemplate|OnPod, "A name shared by a leader and its workers, which Kueue then places together."),
	annotation(group+"/pod-index-offset", OnPodTemplate|OnPod, "The index that the first Pod has, for placing Pods in rank order."),
	either(group+"/pod-group-name", OnPod, "The group of plain Pods that Kueue admits together."),
	annotation(group+"/pod-group-total-count", OnPod, "How many Pods the group has."),
	annotation(group+"/pod-group-fast-admission", OnPod, `"true" lets Kueue admit the group before all its Pods exist.`),
	annotation(group+"/pod-group-serving", OnPod, `"true" marks a group whose Pods are replaced when they end.`),
	label(group+"/pod-group-pod-index", OnPod, "The Pod's rank in its group."),
	annotation(group+"/pod-group-pod-index-label", OnPod, "Another label that holds the Pod's rank in its group."),
	annotation(group+"/retriable-in-group", OnPod, `"false" ends the group once this Pod has failed and the others have ended.`),
	annotation(group+"/safe-to-forcefully-delete", OnPodTemplate|OnPod, `"true" lets Kueue remove the Pod when it is stuck on an unreachable Node.`),

	label(group+"/managed", 0, "Marks an object that Kueue manages."),
	label(group+"/podset", 0, "The pod set that a Pod belongs to."),
	label(group+"/local-queue-name", 0, "The LocalQueue that a Pod was admitted through."),
	label(group+"/cluster-queue-name", 0, "The ClusterQueue that admitted a Pod."),
	label(group+"/job-uid", 0, "The job that a Workload stands for."),
	label(group+"/concurrent-admission-parent", 0, "Marks a Workload that is tried on several flavors at once."),
	label(group+"/multikueue-origin", 0, "The manager cluster that made this copy."),
	label(group+"/multikueue-worker-workload-pod", 0, "Marks a Pod that runs on a worker cluster."),
	annotation(group+"/multikueue-origin-uid", 0, "The object on the manager cluster that this copies."),
	annotation(group+"/workload", 0, "The Workload that a Pod runs under."),
	annotation(group+"/workload-slice-name", 0, "The first Workload of an elastic job."),
	annotation(group+"/workload-slice-replacement-for", 0, "The Workload that this one replaces."),
	annotation(group+"/workload-allowed-resource-flavors", 0, "The flavors that this variant of a Workload may take."),
	annotation(group+"/job-owner-gvk", 0, "The kind of the job that a Workload stands for."),
	annotation(group+"/job-owner-name", 0, "The name of the job that a Workload stands for."),
	annotation(group+"/component-workload-index", 0, "The Workload's place among those of one job."),
	annotation(group+"/is-group-workload", 0, "Marks the Workload of a group of Pods."),
	annotation(group+"/pod-suspending-parent", 0, "The kind of owner that holds a Pod back."),
	annotation(group+"/role-hash", 0, "Tells the roles in a group of Pods apart."),
	annotation(group+"/stopping", 0, "Marks a Job that Kueue is suspending."),
}

func label(name string, home Home, description string) Key {
	return Key{Name: name, Label: true, Home: home, Description: description}
}

func annotation(name string, home Home, description string) Key {
	return Key{Name: name, Annotation: true, Home: home, Description: description}
}

func either(name string, home Home, description string) Key {
	return Key{Name: name, Label: true, Annotation: true, Home: home, Description: description}
}
