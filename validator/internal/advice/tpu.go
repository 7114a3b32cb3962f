package advice

import (
	"fmt"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
)

const (
	tpuResource corev1.ResourceName = "google.com/tpu"

	tpuTopologyLabel = "cloud.google.com/gke-tpu-topology"
	// tpuSliceAnnotation asks for a slice that GKE forms on demand, whatever the Nodes' own topology.
	tpuSliceAnnotation = "cloud.google.com/gke-tpu-slice-topology"
	// mostChips is far above any slice, and keeps the arithmetic from overflowing.
	mostChips = 1 << 20
)

var tpuTopologyMismatch = &rule.Rule{
	ID: "tpu-topology-mismatch", Stage: rule.Apply, Warning: true,
	Summary: "A Job's Pods ask for more or fewer TPU chips than the GKE TPU topology has.",
	Advice:  "Set parallelism and completions to the topology's chips divided by the chips of one Pod, or choose another topology.",
	Check: rule.OnWritten(func(p *rule.Pass) {
		var uses []tpuUse
		// Several Jobs may fill a slice together, as a leader and its workers do.
		together := map[string]float64{}
		for s := range podSetsOf(p) {
			if use, ok := tpuUseOf(s); ok {
				uses = append(uses, use)
				if !exclusive(s) {
					together[use.topology] += use.share()
				}
			}
		}
		for _, use := range uses {
			filledTogether := together[use.topology] == float64(use.chips) && !exclusive(use.PodSet)
			if use.perJob*use.perPod != use.chips && use.perPod != use.chips && !filledTogether {
				use.warn(p)
			}
		}
	}),
}

// tpuUse is what one replicated job, or one Job, takes of a TPU slice.
type tpuUse struct {
	*workload.PodSet
	topology     string
	topologyPath rule.Path
	// chips is the topology's; perPod counts chips, and perJob Pods.
	chips, perPod, perJob, jobs int64
}

// share is how many chips the use takes of one slice. A Job of several Pods stands for a slice, so its replicas are further slices.
func (u tpuUse) share() float64 {
	if u.perJob == 1 {
		return float64(u.jobs * u.perPod)
	}
	return float64(u.perJob * u.perPod)
}

// exclusive reports whether exclusive placement keeps other Jobs out of each Job's slice. A Node to itself does not.
func exclusive(s *workload.PodSet) bool {
	return s.Exclusive != nil && s.Exclusive.Level != corev1.LabelHostname
}

func tpuUseOf(s *workload.PodSet) (tpuUse, bool) {
	// Kueue's slices spread one Job over several TPU slices.
	if s.ReplicaNoun == "" || s.Template.Annotations[kueue.SliceSizeAnnotation] != "" || s.Template.Annotations[kueue.SliceConstraintsAnnotation] != "" {
		return tpuUse{}, false
	}
	use := tpuUse{PodSet: s, jobs: int64(s.Replicas), topology: s.Template.Annotations[tpuSliceAnnotation], topologyPath: s.AnnotationPath(tpuSliceAnnotation)}
	if use.topology == "" {
		use.topology, use.topologyPath = s.Spec().NodeSelector[tpuTopologyLabel], s.SpecPath().Child("nodeSelector").Key(tpuTopologyLabel)
	}
	use.chips, use.perJob = chipsOf(use.topology), int64(s.PerReplica)
	for _, c := range s.Spec().Containers {
		chips, ok := c.Resources.Limits[tpuResource]
		if !ok {
			chips = c.Resources.Requests[tpuResource]
		}
		if chips.Sign() < 0 || chips.CmpInt64(mostChips) > 0 {
			return tpuUse{}, false
		}
		use.perPod += chips.Value()
	}
	return use, use.chips > 0 && use.perPod > 0 && use.perPod <= mostChips && use.perJob > 0 && use.jobs > 0
}

// chipsOf multiplies out "2x2x4". It returns 0 for any other text.
func chipsOf(topology string) int64 {
	sides := strings.Split(topology, "x")
	if len(sides) < 2 || len(sides) > 3 {
		return 0
	}
	chips := int64(1)
	for _, side := range sides {
		length, err := strconv.ParseUint(side, 10, 10)
		if err != nil {
			return 0
		}
		chips *= int64(length)
	}
	return chips
}

func (u tpuUse) warn(p *rule.Pass) {
	f := p.Warnf(u.topologyPath, "The TPU topology %s has %s, but each %s asks for %d (%s x %d).",
		u.topology, phrase.Count(u.chips, "chip"), u.ReplicaNoun, u.perJob*u.perPod, phrase.Count(u.perJob, "Pod"), u.perPod).
		DependsOn(u.CountPaths...)
	for i := range u.Spec().Containers {
		f.DependsOn(u.SpecPath().Child("containers").Index(i).Child("resources"))
	}
	if len(u.SizePaths) > 0 && p.Wrote(u.SizePaths[0]) {
		f.See(p.Object, u.SizePaths[0], "the Pods of one %s", u.ReplicaNoun)
	}
	if u.chips%u.perPod != 0 {
		f.Addf("Choose another topology, or another %s for each Pod.", tpuResource)
		return
	}
	needed := u.chips / u.perPod
	f.Addf("Set %s to %d, or choose another topology.", u.SizeFields(), needed)
	var changes []manifest.Change
	for _, path := range u.SizePaths {
		changes = append(changes, manifest.Set(path, needed))
	}
	f.FixOnCreate(false, fmt.Sprintf("Set %s to %d", u.SizeFields(), needed), changes...)
}
