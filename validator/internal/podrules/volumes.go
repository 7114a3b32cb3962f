package podrules

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/apiserver"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

var mountWithoutVolume = &rule.Rule{
	ID:       "mount-without-volume",
	Stage:    rule.Children,
	Summary:  "A container mounts a volume that its Pod does not have.",
	Advice:   "Add the volume to the Pod's volumes, or correct the name.",
	Explains: []string{"volumeMounts[*].name: Not found", "volumeDevices[*].name: Not found"},
	Reword: inPod(func(p *rule.Pass, problem rule.Problem) bool {
		if problem.Type != field.ErrorTypeNotFound {
			return false
		}
		name := apiserver.Scalar(problem.BadValue)
		names, known := volumeNames(p)
		// Kubernetes also misses a volume that is there but invalid, and that has its own finding.
		if !known || name == "" || slices.Contains(names, name) {
			return true
		}
		f := p.Errorf(problem.Path, "The Pod has no volume named %s.", phrase.Value(name))
		if _, near := phrase.Nearest(name, names); near {
			f.Suggest(name, names)
			return true
		}
		if len(names) == 0 {
			f.Addf("Add it under volumes, beside containers.")
		} else {
			f.Addf("Add it under volumes, or mount %s.", phrase.Or(phrase.Quoted(names)))
		}
		_, spec := apiserver.PodSpec(p)
		if !p.Wrote(spec.Child("volumes")) && problem.Path.EndsWith("volumeMounts[*].name") && len(validation.IsDNS1123Label(name)) == 0 {
			f.Fix("Add an emptyDir volume", manifest.Set(spec.Child("volumes"), []any{map[string]any{"name": name, "emptyDir": map[string]any{}}}))
		}
		return true
	}, "volumeMounts[*].name", "volumeDevices[*].name"),
}

// volumeNames returns what a container can mount, and whether that is all known.
func volumeNames(p *rule.Pass) (names []string, known bool) {
	spec, at := apiserver.PodSpec(p)
	known = len(spec.Volumes) > 0 || p.Readable(at.Child("volumes"))
	for i, volume := range spec.Volumes {
		names = append(names, volume.Name)
		known = known && volume.Name != "" && p.Readable(at.Child("volumes").Index(i).Child("name"))
	}
	// The controller above adds a volume for each claim template that is mounted.
	for owner := p.Object; owner != nil; owner = owner.Parent {
		for _, w := range p.On(owner).Workloads() {
			if w.ClaimsPath == "" {
				continue
			}
			// A release without claim templates refuses the field, and that is the one mistake.
			stored, _ := w.ClaimsPath.Get(owner.Value)
			known = known && owner.Readable(w.ClaimsPath) && (!owner.Wrote(w.ClaimsPath) || stored != nil || len(w.Claims) > 0)
			for _, claim := range w.Claims {
				if !slices.Contains(names, claim.Template.Name) {
					names = append(names, claim.Template.Name)
				}
			}
		}
	}
	return names, known
}

var volumeSources = &rule.Rule{
	ID:       "volume-two-sources",
	Stage:    rule.Children,
	Summary:  "One volume has two sources, often because a list item's dash is missing.",
	Advice:   "Keep one source, or make two volumes.",
	Explains: []string{"may not specify more than 1 volume type"},
	Reword: inPod(func(p *rule.Pass, problem rule.Problem) bool {
		if !strings.HasSuffix(problem.Detail, "more than 1 volume type") {
			return false
		}
		volume := problem.Path.Parent()
		value, _ := volume.Get(p.Value)
		fields, _ := value.(map[string]any)
		sources := slices.DeleteFunc(slices.Sorted(maps.Keys(fields)), func(key string) bool { return key == "name" })
		f := p.Errorf(volume.Child(sources[len(sources)-1]), "The volume %s has the sources %s, and may have only one. Remove one, or make it a volume of its own.",
			phrase.Value(fields["name"]), phrase.And(sources)).AtKey()
		if len(sources) == 2 {
			f.Fix("Keep "+sources[0], manifest.Remove(volume.Child(sources[1]))).Fix("Keep "+sources[1], manifest.Remove(volume.Child(sources[0])))
		}
		return true
	}, "volumes[*].*"),
}

var fileMode = &rule.Rule{
	ID:       "file-mode",
	Stage:    rule.Children,
	Summary:  "A file mode is out of range, usually because it is written in decimal, as 755.",
	Advice:   "Write it in octal, as 0755, or as the decimal of that, 493.",
	Explains: []string{"must be a number between 0 and 0777 (octal), both inclusive"},
	Reword: inPod(func(p *rule.Pass, problem rule.Problem) bool {
		if !strings.Contains(problem.Detail, "between 0 and 0777") {
			return false
		}
		digits := apiserver.Scalar(problem.BadValue)
		meant, err := strconv.ParseInt(digits, 8, 32)
		if err != nil || meant < 0 || meant > 0o777 {
			p.Errorf(problem.Path, "The mode %s is out of range. Use a number from 0 to 0777 in octal, which is 511 in decimal.", digits)
			return true
		}
		p.Errorf(problem.Path, "The mode %s is read as a decimal number, and the highest is 511. Write 0%s for octal, or %d.", digits, digits, meant).
			SafeFix(fmt.Sprintf("Change to %d, which is 0%s", meant, digits), manifest.Set(problem.Path, meant))
		return true
	}, "defaultMode", "mode"),
}

var claimIncomplete = &rule.Rule{
	ID:       "claim-incomplete",
	Stage:    rule.Children,
	Summary:  "A claim template lacks accessModes or a storage request.",
	Advice:   "Give it accessModes and resources.requests.storage.",
	Explains: []string{"at least 1 access mode is required", "spec.resources[storage]: Required value"},
	Reword: func(p *rule.Pass, problem rule.Problem) bool {
		switch path := problem.Path; {
		case problem.Type != field.ErrorTypeRequired:
			return false
		case path.EndsWith("spec.accessModes"):
			f := p.Errorf(path, "A claim needs accessModes. Add ReadWriteMany for Pods on several Nodes, or ReadWriteOnce for one Node.")
			for _, mode := range []corev1.PersistentVolumeAccessMode{corev1.ReadWriteMany, corev1.ReadWriteOnce} {
				f.Fix("Add "+string(mode), manifest.Set(path, []any{string(mode)}))
			}
		case path.EndsWith("spec.resources.requests.storage"):
			p.Errorf(path, "A claim needs a size. Add resources.requests.storage, such as 10Gi.")
		default:
			return false
		}
		return true
	},
}
