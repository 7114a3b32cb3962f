package advice

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/utils/ptr"
	kueueapi "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
)

// mostBytesBySlip tells a slip from what a cluster prints for a size such as 1.2Gi, which is 1288490188800m.
const mostBytesBySlip = 10_000

var millibytes = &rule.Rule{
	ID: "memory-in-millibytes", Stage: rule.Apply, Warning: true,
	Summary: `A size ends in "m", which means thousandths of a byte, not megabytes.`,
	Advice:  `Write "Mi" for mebibytes, as in 512Mi.`,
	Explains: []string{
		"fractional byte value * is invalid, must be an integer",
		"container init was OOM-killed (memory limit too low?)",
	},
	Check: rule.OnWritten(func(p *rule.Pass) {
		for s := range podSetsOf(p) {
			checkPodSizes(p, s)
		}
		for _, w := range p.Workloads() {
			for _, claim := range w.Claims {
				checkClaimSize(p, &claim.Template.Spec, claim.Path)
			}
		}
		switch view := p.View.(type) {
		case *kueueapi.ClusterQueue:
			checkQuotaSizes(p, view.Spec.ResourceGroups)
		case *kueueapi.Cohort:
			checkQuotaSizes(p, view.Spec.ResourceGroups)
		}
	}),
}

// sizedResources are those of a Pod that are counted in bytes.
var sizedResources = []corev1.ResourceName{corev1.ResourceMemory, corev1.ResourceEphemeralStorage}

func checkPodSizes(p *rule.Pass, s *workload.PodSet) {
	for path, c := range s.Containers() {
		checkSizes(p, c.Resources.Requests, c.Resources.Limits, path.Child("resources"), sizedResources...)
	}
	if resources := s.Spec().Resources; resources != nil {
		checkSizes(p, resources.Requests, resources.Limits, s.SpecPath().Child("resources"), sizedResources...)
	}
	for i, volume := range s.Spec().Volumes {
		path := s.SpecPath().Child("volumes").Index(i)
		if volume.EmptyDir != nil && volume.EmptyDir.SizeLimit != nil {
			size := readSize(p, *volume.EmptyDir.SizeLimit, path.Child("emptyDir", "sizeLimit"))
			size.warn(p, size.fix())
		}
		if volume.Ephemeral != nil && volume.Ephemeral.VolumeClaimTemplate != nil {
			checkClaimSize(p, &volume.Ephemeral.VolumeClaimTemplate.Spec, path.Child("ephemeral", "volumeClaimTemplate"))
		}
	}
}

func checkClaimSize(p *rule.Pass, spec *corev1.PersistentVolumeClaimSpec, claim rule.Path) {
	checkSizes(p, spec.Resources.Requests, spec.Resources.Limits, claim.Child("spec", "resources"), corev1.ResourceStorage)
}

func checkQuotaSizes(p *rule.Pass, groups []kueueapi.ResourceGroup) {
	for i, group := range groups {
		for j, flavor := range group.Flavors {
			for k, quota := range flavor.Resources {
				if !slices.Contains(sizedResources, quota.Name) {
					continue
				}
				path := rule.Path("spec.resourceGroups").Index(i).Child("flavors").Index(j).Child("resources").Index(k)
				lent := readSize(p, ptr.Deref(quota.LendingLimit, resource.Quantity{}), path.Child("lendingLimit"))
				warnOfPair(p, lent, readSize(p, quota.NominalQuota, path.Child("nominalQuota")))
				borrowed := readSize(p, ptr.Deref(quota.BorrowingLimit, resource.Quantity{}), path.Child("borrowingLimit"))
				borrowed.warn(p, borrowed.fix())
			}
		}
	}
}

func checkSizes(p *rule.Pass, requests, limits corev1.ResourceList, path rule.Path, names ...corev1.ResourceName) {
	for _, name := range names {
		warnOfPair(p, readSize(p, requests[name], path.Child("requests").Key(string(name))), readSize(p, limits[name], path.Child("limits").Key(string(name))))
	}
}

// warnOfPair fixes a size together with its limit, and never past it.
func warnOfPair(p *rule.Pass, limited, limit size) {
	var changes []manifest.Change
	if limit.meant.IsZero() || limited.meant.Cmp(limit.meant) <= 0 {
		changes = append(limited.fix(), limit.fix()...)
	}
	limited.warn(p, changes)
	limit.warn(p, limit.fix())
}

type size struct {
	path         rule.Path
	given, meant resource.Quantity
	// number is what stands before a mistaken "m", if there is one.
	number string
}

func readSize(p *rule.Pass, given resource.Quantity, path rule.Path) size {
	if given.Sign() > 0 && given.CmpInt64(mostBytesBySlip) < 0 {
		number, milli := strings.CutSuffix(p.Written(path).Text(p.Text.Value), "m")
		if meant, err := resource.ParseQuantity(number + "Mi"); milli && err == nil {
			return size{path, given, meant, number}
		}
	}
	return size{path, given, given, ""}
}

func (s size) fix() []manifest.Change {
	if s.number == "" {
		return nil
	}
	return []manifest.Change{manifest.Set(s.path, s.number+"Mi")}
}

func (s size) warn(p *rule.Pass, changes []manifest.Change) {
	if s.number == "" {
		return
	}
	f := p.Warnf(s.path, `%s: %sm is %g bytes, as "m" means a thousandth. Write %sMi for mebibytes.`,
		s.path.Last(), s.number, float64(s.given.MilliValue())/1000, s.number)
	if len(changes) > 0 {
		f.FixOnCreate(true, "Change to "+s.number+"Mi", changes...)
	}
}
