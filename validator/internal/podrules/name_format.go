package podrules

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

const longestPortName = 15

var podNameFormat = &rule.Rule{
	ID:      "pod-part-name",
	Stage:   rule.Children,
	Summary: "A container, volume or port has a name that is malformed, too long or used twice.",
	Advice:  "Use a distinct name of lower-case letters, digits and hyphens: up to 63 of them, or 15 for a port.",
	Explains: []string{
		"ontainers[*].name: Invalid value: *RFC 1123 label",
		"volumes[*].name: Invalid value: *RFC 1123 label",
		"ontainers[*].name: Invalid value: *must not contain dots",
		"ontainers[*].name: Invalid value: *must be no more than 63",
		"volumes[*].name: Invalid value: *must not contain dots",
		"volumes[*].name: Invalid value: *must be no more than 63",
		"ports[*].name: Invalid value",
		"ontainers[*].name: Duplicate value",
		"volumes[*].name: Duplicate value",
	},
	Reword: inPod(func(p *rule.Pass, problem rule.Problem) bool {
		path, name := problem.Path, problem.Path.Text(p.Value)
		part, longest, faults := "container", longestLabel, validation.IsDNS1123Label
		switch path.Parent().Parent().Last() {
		case "volumes":
			part = "volume"
		case "ports":
			part, longest, faults = "port", longestPortName, validation.IsValidPortName
		}
		switch {
		case problem.Type == field.ErrorTypeDuplicate:
			p.Errorf(path, "Another %s is already named %s. Give this one its own name.", part, phrase.Value(name))
		case problem.Type != field.ErrorTypeInvalid || len(faults(name)) == 0:
			return false
		case len(name) > longest:
			p.Errorf(path, "The %s name %s has %d characters; the limit is %d. Shorten it.", part, phrase.Value(name), len(name), longest)
		default:
			f := p.Errorf(path, "%s is not a valid %s name. Use lower-case letters, digits and hyphens, with a letter or digit at each end.", phrase.Value(name), part)
			if part == "port" {
				f.Addf("A port's name also needs a letter, and cannot have two hyphens in a row.")
			}
			if fixed := phrase.AsName(name); len(faults(fixed)) == 0 {
				f.Fix("Rename to "+phrase.Value(fixed), renames(p, path, fixed)...)
			}
		}
		return true
	}, "containers[*].name", "initContainers[*].name", "volumes[*].name", "ports[*].name"),
}

// references lists, for each list of named things, the fields that refer to one by its name.
var references = map[string][]rule.Path{
	"volumes":        {"volumeMounts[*].name", "volumeDevices[*].name"},
	"containers":     {"containerName"},
	"initContainers": {"containerName"},
	"ports":          {"httpGet.port", "tcpSocket.port"},
}

// renames changes a name and every reference to it.
func renames(p *rule.Pass, path rule.Path, to string) []manifest.Change {
	from, referring := path.Text(p.Value), references[path.Parent().Parent().Last()]
	changes := []manifest.Change{manifest.Set(path, to)}
	rule.Path("").Walk(p.Value, func(at rule.Path, value any) bool {
		if text, _ := value.(string); text == from && slices.ContainsFunc(referring, at.EndsWith) {
			changes = append(changes, manifest.Set(at, to))
		}
		return true
	})
	return changes
}
