package route

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
)

// PodSet is a workload's pod set, as the scheduler takes it and as it was written.
type PodSet struct {
	*scheduler.PodSet
	From *workload.PodSet
	// Label is what messages call the set: `replicated job "worker"`. The only set of a kind that has no others goes by the object's kind and name.
	Label string
	// Parts and Overhead are filled in by Measure.
	Parts    []Part
	Overhead corev1.ResourceList
	// Devices are what one Pod claims, and is charged for.
	Devices []Devices

	submitted bool
}

// NewPodSet returns one of a workload's pod sets, in full and without a topology.
func NewPodSet(p *rule.Pass, w *workload.Workload, index int) *PodSet {
	from := &w.PodSets[index]
	set := &PodSet{
		PodSet: &scheduler.PodSet{Name: from.Name, Count: from.Count(), MinCount: from.Count(), Spec: from.Spec()},
		From:   from, Label: SetNoun(w) + " " + phrase.Value(cmp.Or(from.Label, from.Name)), submitted: w.Submitted != nil,
	}
	if w.PodSetsPath == "" && len(w.PodSets) == 1 {
		set.Label = p.Kind.Kind + " " + phrase.Value(p.Name)
	}
	return set
}

// SetNoun is what a workload's kind calls a pod set.
func SetNoun(w *workload.Workload) string { return cmp.Or(w.PodSetNoun, "pod set") }

// SetOf returns what stands behind one of a Decision's pod sets.
func (r *Route) SetOf(set *scheduler.PodSet) *PodSet {
	// A resized set is a copy.
	return r.Sets[slices.IndexFunc(r.Sets, func(other *PodSet) bool { return other.Spec == set.Spec && other.Name == set.Name })]
}

// Readable reports whether all that admission reads of the set is known, and makes sense.
func (s *PodSet) Readable(o *rule.Object) bool {
	return s.Count >= 0 && s.From.Replicas >= 0 && len(s.Spec.Containers) > 0 && (o.AllReadable() || o.Readable(s.decisivePaths()...))
}

func (s *PodSet) decisivePaths() []rule.Path {
	spec := s.From.SpecPath()
	paths := append([]rule.Path{s.topologyPath(), spec.Child("affinity", "nodeAffinity")}, s.From.CountPaths...)
	for _, field := range []string{"resources", "overhead", "runtimeClassName", "nodeSelector", "tolerations"} {
		paths = append(paths, spec.Child(field))
	}
	if s.From.MinCountPath != "" {
		paths = append(paths, s.From.MinCountPath)
	}
	if len(s.Spec.InitContainers) == 0 {
		paths = append(paths, spec.Child("initContainers"))
	}
	for path := range s.From.Containers() {
		paths = append(paths, path.Child("resources"), path.Child("restartPolicy"))
	}
	return paths
}

// topologyPath holds all of the set's topology request.
func (s *PodSet) topologyPath() rule.Path {
	if s.submitted {
		return s.From.TopologyPath
	}
	return s.From.TemplatePath.Join(rule.AnnotationsPath)
}

var topologyAnnotations = map[scheduler.TopologyField]string{
	scheduler.RequiredField: kueue.RequiredTopologyAnnotation, scheduler.PreferredField: kueue.PreferredTopologyAnnotation,
	scheduler.UnconstrainedField: kueue.UnconstrainedTopologyAnnotation,
	scheduler.SliceField:         kueue.SliceTopologyAnnotation, scheduler.SliceLayersField: kueue.SliceConstraintsAnnotation,
}

// TopologyPath is one part of the set's topology request: a field of a Workload, or an annotation of a job's Pod template.
func (s *PodSet) TopologyPath(field scheduler.TopologyField) rule.Path {
	if s.submitted {
		return s.topologyPath().Child(string(field))
	}
	return s.topologyPath().Key(topologyAnnotations[field])
}

// RequestPath is the set's topology request or, without one, its ResourcesPath.
func (s *PodSet) RequestPath() rule.Path {
	if s.Topology != nil {
		return s.TopologyPath(s.Topology.Field)
	}
	return s.ResourcesPath()
}

// ResourcesPath is what the set's first container requests.
func (s *PodSet) ResourcesPath() rule.Path { return s.Parts[0].Path.Child("resources") }

// CountPath is the foremost field that decides how many Pods the set has.
func (s *PodSet) CountPath() rule.Path {
	if len(s.From.CountPaths) == 0 {
		return s.From.SpecPath()
	}
	return s.From.CountPaths[0]
}
