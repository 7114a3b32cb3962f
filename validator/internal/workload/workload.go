// Package workload is what every kind comes down to: pod sets, a queue and a priority, each with its field path.
// A kind's adapter fills it in. Kueue's webhook, the queue rules, the plan and the advice read nothing else of a kind.
package workload

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/fieldpath"
)

// Path is a place in the view of the object that the workload comes from.
type Path = fieldpath.Path

// Workload is a unit that Kueue admits whole, whether or not it names a queue.
type Workload struct {
	// Meta holds the labels and annotations that Kueue reads, and MetaPath is where: "metadata", unless a template stands for the job.
	Meta     *metav1.ObjectMeta
	MetaPath Path
	// Home says which keys of Kueue's and JobSet's mean something in Meta.
	Home Home
	// Inherited holds the places of the labels in Meta that are copied from elsewhere in the object.
	Inherited map[string]Path
	// Framework, if set, replaces the kind's: it is the integration that handles this workload.
	Framework string

	// SuspendPath is the field that Kueue sets to hold the job back. It is empty if Kueue gates the Pods instead.
	SuspendPath Path
	// Suspended holds too for a gated Pod, and for a serving kind that has no ready replica.
	Suspended bool
	// ManagedByPath is the field that hands the job to another controller, if the kind has one.
	ManagedByPath Path
	// ManagedElsewhere is set if another controller, and not the kind's own, makes the Pods.
	ManagedElsewhere bool

	PodSets []PodSet
	// PodSetsPath is the list that the pod sets come from, and PodSetNoun what an item is called: "replicated job".
	// Both are empty for a kind that always has one pod set, which messages call by the object's name.
	PodSetsPath Path
	PodSetNoun  string

	// PodPriority is a PriorityClass that the kind names for all its Pods. Kueue takes it before those of the Pod templates.
	PodPriority     string
	PodPriorityPath Path
	// Assumption, if set, is a sentence on what was taken for granted, as the input lacks an object that the pod sets come from.
	Assumption string

	// Copies is set if the object makes several such workloads, which Kueue admits one by one.
	Copies *Copies
	// QueuedAs, unless nil, is what Kueue admits in place of this workload, such as single Pods. It may be Nothing.
	QueuedAs []Workload
	// Submitted is set if the object is Kueue's own Workload, and not a job that Kueue makes one for.
	Submitted *Submitted

	// Claims are the templates of the PersistentVolumeClaims that the Pods can mount, and ClaimsPath is where they are listed.
	Claims     []Claim
	ClaimsPath Path
	// Service is the headless Service that gives the Pods their host names, if the object creates one.
	Service string
	// Coordinator is the host name of the Pod that the others are told to connect to.
	Coordinator string
}

// Nothing is the QueuedAs of an object for which Kueue makes no Workload.
var Nothing = []Workload{}

// Copies is a number of equal workloads, such as a Deployment's Pods.
type Copies struct {
	Count int64
	Path  Path
	// Noun is what one is called: "Pod" or "group".
	Noun string
}

// Submitted holds what a Workload states in its spec, where a job has labels.
type Submitted struct {
	Queue     string
	QueuePath Path
	// Inactive is set if Kueue is told to skip the Workload.
	Inactive   bool
	ActivePath Path
}

// Claim is the template of a PersistentVolumeClaim.
type Claim struct {
	Template *corev1.PersistentVolumeClaim
	Path     Path
	// Name is that of the claim which is made from it.
	Name string
}

// LabelPath is the path of one of the labels in Meta.
func (w *Workload) LabelPath(key string) Path {
	if path, inherited := w.Inherited[key]; inherited {
		return path
	}
	return w.MetaPath.Child("labels").Key(key)
}

// AnnotationPath is the path of one of the annotations in Meta.
func (w *Workload) AnnotationPath(key string) Path { return w.MetaPath.Child("annotations").Key(key) }

// Integration says how Kueue handles a kind of job.
type Integration struct {
	// Framework is the kind's name in Kueue's Configuration. It is empty for a kind that is no job.
	Framework string
	// PodsAfterAdmission is set if nothing validates the kind's Pod templates until Kueue has admitted it.
	PodsAfterAdmission bool
	// SkipsGroups is set if Kueue's webhook does not look at groups of pod sets, and NoPrebuilt if it refuses a prebuilt Workload.
	SkipsGroups, NoPrebuilt bool
	// Elastic is set if Kueue can resize a running job of this kind.
	Elastic bool
	// Patched is set if Kueue starts a job by giving each pod set a patch, which overrides what its template says.
	Patched bool
	// OwnWebhook is set if Kueue does not put the kind through its common webhook for jobs, and the kind has its own defaults and rules.
	OwnWebhook bool
	// Serving is set for a kind that runs until it is deleted and cannot be suspended. Its Default calls jobwebhook.DefaultServing.
	Serving bool
	// SkipsTopology is set if Kueue's webhook leaves the topology annotations of the kind's templates to be refused on its children.
	SkipsTopology bool
}
