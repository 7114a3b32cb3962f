package advice

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
	jobset "sigs.k8s.io/jobset/api/jobset/v1alpha2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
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
	Check: written(func(p *rule.Pass) {
		var uses []tpuUse
		// Several Jobs may fill a slice together, as a leader and its workers do.
		together := map[string]float64{}
		for _, s := range podsOf(p) {
			if use, ok := tpuUseOf(s); ok {
				uses = append(uses, use)
				if !exclusive(p, s) {
					together[use.topology] += use.share()
				}
			}
		}
		for _, use := range uses {
			filledTogether := together[use.topology] == float64(use.chips) && !exclusive(p, use.pods)
			if use.perJob*use.perPod != use.chips && use.perPod != use.chips && !filledTogether {
				use.warn(p)
			}
		}
	}),
}

// tpuUse is what one replicated job, or one Job, takes of a TPU slice.
type tpuUse struct {
	pods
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
func exclusive(p *rule.Pass, s pods) bool {
	js, ok := p.View.(*jobset.JobSet)
	if !ok {
		return false
	}
	level := cmp.Or(s.replicated.Template.Annotations[jobset.ExclusiveKey], js.Annotations[jobset.ExclusiveKey])
	return level != "" && level != corev1.LabelHostname
}

func tpuUseOf(s pods) (tpuUse, bool) {
	// Kueue's slices spread one Job over several TPU slices.
	if s.job == nil || s.annotations[kueue.SliceSizeAnnotation] != "" || s.annotations[kueue.SliceConstraintsAnnotation] != "" {
		return tpuUse{}, false
	}
	use := tpuUse{pods: s, jobs: 1, topology: s.annotations[tpuSliceAnnotation], topologyPath: s.path.Child("metadata", "annotations").Key(tpuSliceAnnotation)}
	if use.topology == "" {
		use.topology, use.topologyPath = s.spec.NodeSelector[tpuTopologyLabel], s.path.Child("spec", "nodeSelector").Key(tpuTopologyLabel)
	}
	if s.replicated != nil {
		use.jobs = int64(s.replicated.Replicas)
	}
	use.chips, use.perJob = chipsOf(use.topology), int64(min(ptr.Deref(s.job.Parallelism, 1), s.indexes()))
	for _, c := range s.spec.Containers {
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
	f := p.Warnf(u.topologyPath, "The TPU topology %s has %s, but each Job asks for %d (%s x %d).",
		u.topology, phrase.Count(u.chips, "chip"), u.perJob*u.perPod, phrase.Count(u.perJob, "Pod"), u.perPod).
		DependsOn(u.jobPath("parallelism"), u.jobPath("completions"))
	for i := range u.spec.Containers {
		f.DependsOn(u.path.Child("spec", "containers").Index(i).Child("resources"))
	}
	if u.replicated != nil {
		f.DependsOn(u.path.Parent().Parent().Parent().Child("replicas"))
	}
	if p.Wrote(u.jobPath("parallelism")) {
		f.See(p.Object, u.jobPath("parallelism"), "the Pods of one Job")
	}
	if u.chips%u.perPod != 0 {
		f.Addf("Choose another topology, or another %s for each Pod.", tpuResource)
		return
	}
	needed := u.chips / u.perPod
	f.Addf("Set parallelism and completions to %d, or choose another topology.", needed)
	offer(f, false, fmt.Sprintf("Set parallelism and completions to %d", needed),
		manifest.Set(u.jobPath("parallelism"), needed), manifest.Set(u.jobPath("completions"), needed))
}
