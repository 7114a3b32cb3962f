package jobwebhook

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"k8s.io/apimachinery/pkg/api/validate/content"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
)

const mostSliceLayers = 3

var sliceIncomplete = &rule.Rule{
	ID: "slice-annotation-incomplete", Stage: rule.Apply, Releases: kueue.AnyRelease,
	Summary: "A Pod template gives a slice's topology level without its size, or its size without its level.",
	Advice:  "Set both podset-slice-required-topology and podset-slice-size, or neither.",
	Explains: []string{
		"podset-slice-size]: Required value: must be set when",
		"podset-slice-size]: Forbidden: may not be set when * is not specified",
	},
	Check: forPodSets(checkSlicePair),
}

func checkSlicePair(p *rule.Pass, _ *kueue.Job, set *workload.PodSet) {
	// Beside a group name or layers, adding the other half would not help; their rules say to remove this one.
	if set.Has(kueue.GroupNameAnnotation) || set.Has(kueue.SliceConstraintsAnnotation) {
		return
	}
	level, size := set.AnnotationPath(kueue.SliceTopologyAnnotation), set.AnnotationPath(kueue.SliceSizeAnnotation)
	switch hasLevel, hasSize := set.Has(kueue.SliceTopologyAnnotation), set.Has(kueue.SliceSizeAnnotation); {
	case hasLevel && !hasSize:
		f := p.Errorf(level, "%s needs the size of a slice beside it. Add %s.", kueue.Short(kueue.SliceTopologyAnnotation), kueue.SliceSizeAnnotation).AtKey().
			DependsOn(size)
		if set.Count() > 0 && set.PerReplica > 0 {
			f.Fix(fmt.Sprintf("Make each %s one slice of %d", cmp.Or(set.ReplicaNoun, "pod set"), set.PerReplica), manifest.Set(size, strconv.Itoa(int(set.PerReplica))))
		}
	case hasSize && !hasLevel:
		p.Errorf(size, "%s needs the level that each slice must fit in. Add %s, or remove the size.",
			kueue.Short(kueue.SliceSizeAnnotation), kueue.SliceTopologyAnnotation).
			AtKey().DependsOn(level).Fix("Remove the size", manifest.Remove(size))
	}
}

// outerSlice returns the size of a pod set's largest slices, and the annotation that gives it. The size is 0 without slices.
func outerSlice(j *kueue.Job, set *workload.PodSet) (size int64, key string) {
	if size, ok := kueue.SliceSize(set); ok && size > 0 {
		return int64(size), kueue.SliceSizeAnnotation
	}
	if set.Has(kueue.SliceConstraintsAnnotation) && j.Config.Gate(kueue.GateMultiLayerTopology) {
		if layers, _ := kueue.SliceLayers(set); len(layers) > 0 && layers[0].Size > 0 {
			return int64(layers[0].Size), kueue.SliceConstraintsAnnotation
		}
	}
	return 0, ""
}

// Arithmetic shows how many Pods a pod set runs at once, and why.
func Arithmetic(s *workload.PodSet) string {
	if s.Replicas == 1 {
		return phrase.Count(s.Count(), "Pod")
	}
	return fmt.Sprintf("%s (%s x %d)", phrase.Count(s.Count(), "Pod"), phrase.Count(s.Replicas, s.ReplicaNoun), s.PerReplica)
}

func podSetName(j *kueue.Job, set *workload.PodSet) string {
	if j.PodSetNoun != "" {
		return phrase.Value(set.Name)
	}
	return "the " + j.Kind
}

var sliceAboveCount = &rule.Rule{
	ID: "slice-size-above-count", Stage: rule.Apply, Releases: kueue.AnyRelease,
	Summary:  "A topology slice has more Pods than its replicated job, or than one of its Jobs.",
	Advice:   "Make the slice no larger than one Job's parallelism.",
	Explains: []string{"must not be greater than pod set count"},
	Check:    forPodSets(checkSliceBound),
}

func checkSliceBound(p *rule.Pass, job *kueue.Job, set *workload.PodSet) {
	size, key := outerSlice(job, set)
	if size == 0 || size <= set.Count() || job.Home == workload.OnPod {
		return
	}
	path, pods := set.AnnotationPath(key), phrase.Count(size, "Pod")
	var f *rule.Finding
	if p.Parent != nil {
		f = p.Errorf(path, "A slice of %s is larger than one %s, which runs %d. Kueue checks each %[2]s again as %[4]s creates it, and refuses these.",
			pods, job.Kind, set.Count(), p.Parent.Kind.Kind)
	} else {
		f = p.Errorf(path, "A slice of %s is larger than %s, which runs %s.", pods, podSetName(job, set), Arithmetic(set))
	}
	f.DependsOn(set.CountPaths...)
	if set.Count() < 1 {
		f.Addf("Remove the slice annotations while it has no Pods.")
		return
	}
	f.Addf("Use a size of at most %d, or raise %s.", set.PerReplica, set.SizeFields())
	if key == kueue.SliceSizeAnnotation {
		f.Fix(fmt.Sprintf("Change the size to %d", set.PerReplica), manifest.Set(path, strconv.Itoa(int(set.PerReplica))))
	}
}

var sliceRemainder = &rule.Rule{
	ID: "slice-size-remainder", Stage: rule.Apply, Warning: true, Releases: kueue.AnyRelease,
	Summary: "The slice size does not divide the number of Pods, so Kueue places only some of them.",
	Advice:  "Choose a slice size that divides the number of Pods.",
	Check: forPodSets(func(p *rule.Pass, job *kueue.Job, set *workload.PodSet) {
		size, key := outerSlice(job, set)
		// The Jobs of a JobSet are placed together, so one of them alone may hold part of a slice.
		if job.Owned() || size == 0 || size > int64(set.PerReplica) || set.Count() <= 0 || set.Count()%size == 0 {
			return
		}
		p.Warnf(set.AnnotationPath(key), "Slices of %d do not divide the %s of %s. Kueue places whole slices only, so %s would never be scheduled. "+
			"Choose a size that divides %d.",
			size, Arithmetic(set), podSetName(job, set), phrase.Count(set.Count()%size, "Pod"), set.Count()).DependsOn(set.CountPaths...)
	}),
}

var sliceConstraints = &rule.Rule{
	ID: "slice-constraints-invalid", Stage: rule.Apply, Releases: kueue.AnyRelease,
	Summary: "The annotation for nested topology slices is malformed, is mixed with plain slices, or needs a feature gate.",
	Advice:  "Give one to three layers as JSON, largest first, each with its own level and a size that divides the one before.",
	Explains: []string{
		"the TASMultiLayerTopology feature gate must be enabled",
		"topology-constraints]: Forbidden: may not be set when",
		"must be a valid JSON array",
		"failed to parse multi-layer topology constraints annotation",
		"topology constraints must contain between 1 and 3 entries",
		"must evenly divide the parent layer size",
		"topology-constraints][*].size: Invalid value",
		"topology-constraints][*].topology: ",
	},
	Check: forPodSets(checkSliceLayers),
}

func checkSliceLayers(p *rule.Pass, job *kueue.Job, set *workload.PodSet) {
	if !set.Has(kueue.SliceConstraintsAnnotation) {
		return
	}
	path, name := set.AnnotationPath(kueue.SliceConstraintsAnnotation), kueue.Short(kueue.SliceConstraintsAnnotation)
	if !job.Config.Gate(kueue.GateMultiLayerTopology) {
		p.Errorf(path, "%s needs Kueue's %s gate, which is off. For one layer of slices, use %s and %s.",
			name, kueue.GateMultiLayerTopology, kueue.Short(kueue.SliceTopologyAnnotation), kueue.Short(kueue.SliceSizeAnnotation)).AtKey().
			Offer(release.SwitchGate(kueue.GateMultiLayerTopology, true))
		return
	}
	if plain, removals := among(set, kueue.SliceTopologyAnnotation, kueue.SliceSizeAnnotation); len(plain) > 0 {
		p.Errorf(removals[0].Path, "%s cannot stand beside %s, which describes every layer of slices. Keep one form.", phrase.And(plain), name).
			AtKey().See(p.Object, path, "the layers are here").Fix("Keep only the layers", removals...)
	}
	layers, err := kueue.SliceLayers(set)
	if err != nil {
		p.Errorf(path, `%s is not a JSON list of layers. Write it as '[{"topology": "example.com/rack", "size": 8}]', with each size a bare number.`, name)
	} else if fault := layersFault(layers); fault != "" {
		p.Errorf(path, "%s", fault)
	}
}

// among returns the short names of those annotations that the template has, and the changes that remove them.
func among(s *workload.PodSet, keys ...string) (names []string, removals []manifest.Change) {
	for _, key := range keys {
		if s.Has(key) {
			names, removals = append(names, kueue.Short(key)), append(removals, manifest.Remove(s.AnnotationPath(key)))
		}
	}
	return names, removals
}

func layersFault(layers []api.PodsetSliceRequiredTopologyConstraint) string {
	if len(layers) == 0 || len(layers) > mostSliceLayers {
		return fmt.Sprintf("This lists %s of slices. Give from 1 to %d.", phrase.Count(len(layers), "layer"), mostSliceLayers)
	}
	for i, layer := range layers {
		earlier := slices.IndexFunc(layers[:i], func(other api.PodsetSliceRequiredTopologyConstraint) bool { return other.Topology == layer.Topology })
		switch {
		case len(content.IsLabelKey(layer.Topology)) > 0:
			return fmt.Sprintf(`The "topology" of layer %d is %s, which is not the key of a node label. Name one level of the Topology.`,
				i+1, phrase.Value(layer.Topology))
		case layer.Size < 1:
			return fmt.Sprintf(`The "size" of layer %d is %d. Give the number of Pods in one slice, from 1.`, i+1, layer.Size)
		case earlier >= 0:
			return fmt.Sprintf("Layers %d and %d both use the level %s. Give each layer its own.", earlier+1, i+1, phrase.Value(layer.Topology))
		case i > 0 && layers[i-1].Size%layer.Size != 0:
			return fmt.Sprintf("Slices of %d in layer %d do not divide the slices of %d above them. List the largest first, and make each size divide the one before.",
				layer.Size, i+1, layers[i-1].Size)
		}
	}
	return ""
}
