package advice

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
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
	Check: written(func(p *rule.Pass) {
		for _, s := range podsOf(p) {
			s.eachContainer(func(c *corev1.Container, path rule.Path) { checkSizes(p, &c.Resources, path.Child("resources")) })
			if s.spec.Resources != nil {
				checkSizes(p, s.spec.Resources, s.path.Child("spec", "resources"))
			}
			for i, volume := range s.spec.Volumes {
				if volume.EmptyDir != nil && volume.EmptyDir.SizeLimit != nil {
					size := readSize(p, *volume.EmptyDir.SizeLimit, s.path.Child("spec", "volumes").Index(i).Child("emptyDir", "sizeLimit"))
					size.warn(p, size.mend())
				}
			}
		}
	}),
}

func checkSizes(p *rule.Pass, resources *corev1.ResourceRequirements, path rule.Path) {
	for _, name := range []corev1.ResourceName{corev1.ResourceMemory, corev1.ResourceEphemeralStorage} {
		request := readSize(p, resources.Requests[name], path.Child("requests").Key(string(name)))
		limit := readSize(p, resources.Limits[name], path.Child("limits").Key(string(name)))
		// A request is mended with its limit, and never past it.
		var changes []manifest.Change
		if limit.meant.IsZero() || request.meant.Cmp(limit.meant) <= 0 {
			changes = append(request.mend(), limit.mend()...)
		}
		request.warn(p, changes)
		limit.warn(p, limit.mend())
	}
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

func (s size) mend() []manifest.Change {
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
		offer(f, true, "Change to "+s.number+"Mi", changes...)
	}
}
