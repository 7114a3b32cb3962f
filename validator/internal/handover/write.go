package handover

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/apiserver"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/queuerules/route"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
)

// The maps of a Pod template that Kueue adds to.
const (
	Labels       rule.Path = "metadata.labels"
	Annotations  rule.Path = "metadata.annotations"
	NodeSelector rule.Path = "spec.nodeSelector"
)

const (
	podSetLabel       = kueue.Group + "/podset"
	localQueueLabel   = kueue.Group + "/local-queue-name"
	clusterQueueLabel = kueue.Group + "/cluster-queue-name"
	gateQueueLabels   = "AssignQueueLabelsForPods"
)

// Write is what Kueue merges into one pod set's template.
type Write struct {
	*Handover
	// Set receives what Kueue worked out for Meant. They differ only where Kueue mixes its pod sets up.
	Set, Meant *workload.PodSet
	// Pods is how many of the Set's Pods run, after partial admission.
	Pods int64
	// Assignment is that of Meant. It is zero unless the workload is Admitted.
	Assignment route.Assignment

	Entries     []Entry
	Tolerations []corev1.Toleration
	// PlacedBy is the flavor for which Kueue adds its topology gate, if there is one.
	PlacedBy *route.Flavor

	// Clashes are the Entries for which the template has another value, which makes Kueue give up.
	Clashes []Entry
	// Refused are the flavors' tolerations that no Pod may have.
	Refused []Refusal
}

// Entry is a label, an annotation or a node selector.
type Entry struct {
	Map        rule.Path
	Key, Value string
	// Flavor is set for one of a flavor's nodeLabels.
	Flavor *route.Flavor
}

// Path is the entry's place in a Pod or its template.
func (e Entry) Path() rule.Path { return e.Map.Key(e.Key) }

// In returns the map that the entry goes into.
func (e Entry) In(meta *metav1.ObjectMeta, spec *corev1.PodSpec) *map[string]string {
	switch e.Map {
	case Labels:
		return &meta.Labels
	case Annotations:
		return &meta.Annotations
	}
	return &spec.NodeSelector
}

// Refusal is what Kubernetes says against one of a flavor's tolerations.
type Refusal struct {
	Flavor *route.Flavor
	Index  int
	Error  *field.Error
}

func (w *Write) fill(kind *rule.Kind) {
	w.addOwn(kind)
	w.addFlavors()
	if kind.Patched || w.Done {
		return
	}
	for _, e := range w.Entries {
		if has, set := (*e.In(&w.Set.Template.ObjectMeta, w.Set.Spec()))[e.Key]; set && has != e.Value {
			w.Clashes = append(w.Clashes, e)
		}
	}
}

// addOwn adds Kueue's own labels and annotations.
func (w *Write) addOwn(kind *rule.Kind) {
	// A prebuilt Workload has its own names, and a group of Pods names its pod sets by a hash.
	if w.Prebuilt {
		return
	}
	add := func(to rule.Path, key, value string) {
		w.Entries = append(w.Entries, Entry{Map: to, Key: key, Value: value})
	}
	if !w.Gates() {
		add(Labels, podSetLabel, w.Meant.Name)
	}
	if w.Config.Gate(gateQueueLabels) && w.QueueName != "" {
		add(Labels, localQueueLabel, w.QueueName)
		if w.Admitted && len(validation.IsDNS1123Label(w.Queue.Name)) == 0 {
			add(Labels, clusterQueueLabel, w.Queue.Name)
		}
	}
	// The Workload's name ends in a hash of the job's UID. Kueue overwrites that of an elastic job.
	elastic := w.Workload.Meta.Annotations[kueue.ElasticAnnotation] == "true" && w.Config.Gate(kueue.GateElastic)
	if w.Config.Gate(kueue.GateTopology) && !elastic && (!w.Gates() || w.Workload.Meta.Labels[kueue.Group+"/pod-group-name"] == "") {
		add(Annotations, api.WorkloadAnnotation, strings.ToLower(kind.Kind)+"-"+rule.RandomSuffix)
	}
}

func (w *Write) addFlavors() {
	selected, disputed := map[string]Entry{}, map[string]bool{}
	for _, f := range w.Assignment.Flavors {
		for key, value := range f.Spec.NodeLabels {
			earlier, repeated := selected[key]
			selected[key], disputed[key] = Entry{NodeSelector, key, value, f}, disputed[key] || repeated && earlier.Value != value
		}
		for i, toleration := range f.Spec.Tolerations {
			w.Tolerations = append(w.Tolerations, toleration)
			if errs := apiserver.ValidateToleration(toleration); len(errs) > 0 {
				w.Refused = append(w.Refused, Refusal{f, i, errs[0]})
			}
		}
		if f.Placed && w.Pods > 0 {
			w.PlacedBy = f
		}
	}
	for _, key := range slices.Sorted(maps.Keys(selected)) {
		// Of two flavors that give one label different values, Kueue takes either.
		if !disputed[key] {
			w.Entries = append(w.Entries, selected[key])
		}
	}
	asked := []string{kueue.RequiredTopologyAnnotation, kueue.PreferredTopologyAnnotation, kueue.UnconstrainedTopologyAnnotation}
	if w.PlacedBy != nil && !slices.ContainsFunc(asked, w.Set.Has) {
		w.Entries = append(w.Entries, Entry{Map: Annotations, Key: kueue.UnconstrainedTopologyAnnotation, Value: "true"})
	}
}

// MergeInto adds the Write to a Pod, or a template, that does not have it yet.
func (w *Write) MergeInto(meta *metav1.ObjectMeta, spec *corev1.PodSpec) {
	for _, e := range w.Entries {
		entries := e.In(meta, spec)
		if *entries == nil {
			*entries = map[string]string{}
		}
		(*entries)[e.Key] = e.Value
	}
	spec.Tolerations = append(spec.Tolerations, w.AddedTolerations(spec)...)
	if gate := (corev1.PodSchedulingGate{Name: api.TopologySchedulingGate}); w.PlacedBy != nil && !slices.Contains(spec.SchedulingGates, gate) {
		spec.SchedulingGates = append(spec.SchedulingGates, gate)
	}
}

// AddedTolerations returns those of the flavors that a Pod lacks.
func (w *Write) AddedTolerations(spec *corev1.PodSpec) []corev1.Toleration {
	return slices.DeleteFunc(slices.Clone(w.Tolerations), func(t corev1.Toleration) bool {
		return slices.ContainsFunc(spec.Tolerations, func(own corev1.Toleration) bool { return own.MatchToleration(&t) })
	})
}

// SelectedBy returns the flavor that a key of the node selector comes from, or nil. The Write may be nil.
func (w *Write) SelectedBy(key string) *route.Flavor {
	if w == nil {
		return nil
	}
	if i := slices.IndexFunc(w.Entries, func(e Entry) bool { return e.Map == NodeSelector && e.Key == key }); i >= 0 {
		return w.Entries[i].Flavor
	}
	return nil
}

// NodeLabelPath is the place of one of a ResourceFlavor's labels.
func NodeLabelPath(key string) rule.Path { return rule.Path("spec.nodeLabels").Key(key) }
