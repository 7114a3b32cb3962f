package workload

import (
	"cmp"
	"iter"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// PodSet is a number of like Pods.
type PodSet struct {
	// Name is the pod set's name in Kueue's Workload.
	Name string
	// Label, if set, is what messages call a pod set whose name the author did not choose.
	Label string
	// Path is the part of the object that makes the pod set, such as a replicated job.
	Path Path
	// NamePath is the field that Name comes from, where nothing but Kueue's Workload holds it to the form of a pod set's name.
	NamePath Path
	// Template is as written, without the API server's Pod defaults. TemplatePath holds its metadata and spec.
	Template     *corev1.PodTemplateSpec
	TemplatePath Path

	// Replicas counts equal units, each of PerReplica Pods that run at once. ReplicaNoun names one, such as "Job".
	// A pod set that is not divided has one replica, and no noun.
	Replicas, PerReplica int32
	ReplicaNoun          string
	// SizePaths are the fields that set PerReplica, the foremost first. CountPaths are all that decide Count.
	SizePaths, CountPaths []Path
	// MinCount is the fewest Pods that partial admission may leave. MinCountPath is empty for a kind that has no partial admission.
	MinCount     *int32
	MinCountPath Path

	// Topology is what a Workload asks of topology-aware scheduling. A job asks through its template's annotations.
	Topology     *api.PodSetTopologyRequest
	TopologyPath Path
	// Exclusive is set if each replica is to have a topology domain to itself.
	Exclusive *Exclusive
	// Wrapper is a template around the Pod template that has metadata of its own.
	Wrapper *Wrapper

	// After lists the pod sets that must reach some state before this one is created.
	After []Dependency
	// Names, if set, says what is created for the pod set. Few checks ask, so it is computed late.
	Names func() Names
	// Host, if set, returns the longest host name among the Pods.
	Host func() Host
}

// Exclusive is exclusive placement.
type Exclusive struct {
	// Level is the Node label that marks a domain.
	Level string
	// ByLeader is set if a replica's other Pods are created only once its first has a Node.
	ByLeader bool
	// Paths are the fields that decide this.
	Paths []Path
}

// Wrapper is a template such as a replicated job's Job template.
type Wrapper struct {
	Meta     *metav1.ObjectMeta
	MetaPath Path
	Home     Home
	// Name is what messages call it: "the Job template".
	Name string
}

// Dependency is a pod set that another waits for, by its name in the plan.
type Dependency struct{ Name, State string }

// Names are the names of what is created for a pod set.
type Names struct {
	// Own is the pod set's name as written.
	Own            string
	Replicas, Pods report.Names
	Hosts          *report.Names
}

// Host is a Pod's host name, which is empty if there is no Pod.
type Host struct {
	Name, Subdomain string
	// Paths are the fields that they come from, beside the object's name and the Pod's own subdomain.
	Paths []Path
}

// Count is how many Pods run at once.
func (s *PodSet) Count() int64 { return int64(s.Replicas) * int64(s.PerReplica) }

// Spec is the Pods' spec.
func (s *PodSet) Spec() *corev1.PodSpec { return &s.Template.Spec }

// SpecPath is the path of Spec.
func (s *PodSet) SpecPath() Path { return s.TemplatePath.Child("spec") }

// AnnotationPath is the path of one of the Pod template's annotations.
func (s *PodSet) AnnotationPath(key string) Path {
	return s.TemplatePath.Child("metadata", "annotations").Key(key)
}

// Annotation returns one of the Pod template's annotations.
func (s *PodSet) Annotation(key string) (value string, found bool) {
	value, found = s.Template.Annotations[key]
	return value, found
}

// Has reports whether the Pod template has an annotation.
func (s *PodSet) Has(key string) bool {
	_, found := s.Template.Annotations[key]
	return found
}

// Containers yields the init containers and then the others, with their paths.
func (s *PodSet) Containers() iter.Seq2[Path, *corev1.Container] {
	return Containers(s.SpecPath(), s.Spec())
}

// Containers is PodSet.Containers, for the Pod spec at a path.
func Containers(at Path, spec *corev1.PodSpec) iter.Seq2[Path, *corev1.Container] {
	return func(yield func(Path, *corev1.Container) bool) {
		for i := range spec.InitContainers {
			if !yield(at.Child("initContainers").Index(i), &spec.InitContainers[i]) {
				return
			}
		}
		for i := range spec.Containers {
			if !yield(at.Child("containers").Index(i), &spec.Containers[i]) {
				return
			}
		}
	}
}

// SizeFields names the fields that set PerReplica, for a message: "parallelism and completions".
func (s *PodSet) SizeFields() string {
	names := make([]string, len(s.SizePaths))
	for i, path := range s.SizePaths {
		names[i] = path.Last()
	}
	return cmp.Or(phrase.And(names), "the number of Pods")
}
