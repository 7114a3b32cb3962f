package workload

// Home is a set of places whose metadata a controller reads a key from.
type Home uint16

// The places.
const (
	// OnJobSet, OnJob and OnOtherJob are a job's own metadata.
	OnJobSet Home = 1 << iota
	OnJob
	OnOtherJob
	// OnJobTemplate is a replicated job's Job template. JobSet reads keys there, and Kueue none: it queues the JobSet.
	OnJobTemplate
	OnPodTemplate
	OnPod
	OnWorkload
	// OnDeployment is the metadata from which Kueue copies a queue and a priority to the Pod template, and reads nothing else.
	OnDeployment
)

// Key is a label or annotation that a controller reads or writes.
type Key struct {
	Name              string
	Label, Annotation bool
	// Home is zero for a key that the controller writes itself.
	Home        Home
	Description string
}
