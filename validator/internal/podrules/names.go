package podrules

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/apiserver"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

const longestLabel = validation.DNS1123LabelMaxLength

// nameParts returns the fields, as written, from which controllers make names and label values.
func nameParts(p *rule.Pass) []rule.Path {
	return append([]rule.Path{rule.NamePath, rule.GenerateNamePath, rule.NamespacePath}, p.Root().Kind.NameParts...)
}

// GeneratedName is shared by the kinds whose controllers make names.
var GeneratedName = &rule.Rule{
	ID:      "generated-name-invalid",
	Stage:   rule.Children,
	Summary: "A name is accepted, but a host name, label or volume name that is made from it is not.",
	Advice:  "Shorten the name, and use only lower-case letters, digits and hyphens.",
	Explains: []string{
		"will not able to create pod with invalid DNS label",
		"spec.template.labels: Invalid value: *: must be no more than 63",
		"spec.template.spec.nodeSelector: Invalid value: *: must be no more than 63",
		"Job.batch * is invalid: *metadata.labels: Invalid value: *: must be no more than 63",
		"spec.template.spec.volumes[*].name: Invalid value: *must not contain dots",
		"Service * is invalid: *metadata.name: Invalid value",
	},
	Reword: func(p *rule.Pass, problem rule.Problem) bool {
		if p.Root().Kind == nil || !slices.ContainsFunc(nameParts(p), p.Written(problem.Path).Within) || p.Parent == nil && !MadeFromName(problem.Error) {
			return false
		}
		use, made := nameUse(p, problem)
		followNameFaults(p, p.Errorf(problem.Path, "%s would be %s, %s", use, phrase.Value(made), nameFault(made, problem)))
		return true
	},
}

const hostNameDetail = "will not able to create pod with invalid DNS label: "

// LabelOrigin is the Origin of an error about a job-name label that has been moved to the name.
const LabelOrigin = "job-name label"

// MadeFromName reports whether an error is about something that is made from the name, and not about the name itself.
func MadeFromName(err *field.Error) bool {
	return strings.HasPrefix(err.Detail, hostNameDetail) || err.Origin == LabelOrigin
}

// followNameFaults drops a finding if a part of the object's generated names is unknown, or is refused elsewhere.
// One bad name spoils a dozen labels, and which of its parts is blamed is a matter of taste.
func followNameFaults(p *rule.Pass, f *rule.Finding) {
	list, own := podSetOf(p)
	parts := nameParts(p)
	for i, part := range parts {
		if rest, below := part.Below(list.Key("*")); below && own != "" {
			parts[i] = own.Join(rest)
		}
	}
	f.Dropped = f.Dropped || !p.Root().Readable(parts...)
	object := p.Object
	earlier := rule.Once(p, func(*rule.Pass) *nameFindings { return new(nameFindings) })
	causes := slices.Clone(*earlier)
	if p.Parent != nil {
		causes = append(causes, *rule.Once(p.On(p.Parent), func(*rule.Pass) *nameFindings { return new(nameFindings) })...)
	}
	*earlier = append(*earlier, f)
	f.FollowsFrom(func(other *rule.Finding) bool {
		return slices.Contains(causes, other) ||
			object.Parent != nil && other.Stage == rule.Apply && slices.ContainsFunc(parts, other.Object.Written(other.Path).Within)
	})
}

// nameFindings are this rule's findings about one object.
type nameFindings []*rule.Finding

// podSetOf returns the input object's list of pod sets, and the one that the pass's object is made from, or "".
func podSetOf(p *rule.Pass) (list, own rule.Path) {
	spec := p.Written("spec")
	for _, w := range p.On(p.Root()).Workloads() {
		for _, set := range w.PodSets {
			if w.PodSetsPath != "" && spec.Within(set.Path) {
				return w.PodSetsPath, set.Path
			}
		}
	}
	return "", ""
}

// nameUse says what was made from the name, and what it came to.
func nameUse(p *rule.Pass, problem rule.Problem) (use, made string) {
	made = apiserver.Scalar(problem.BadValue)
	switch hostName, isHostName := strings.CutPrefix(problem.Detail, hostNameDetail); {
	case isHostName:
		return "The last Pod's host name", hostName
	case problem.Origin == LabelOrigin:
		return "The job-name label of its Pods", made
	case problem.Path.Parent().Last() == "nodeSelector":
		return "The node selector that JobSet makes from the namespace and the Job's name", made
	case apiserver.HoldsLabels(problem.Path.Parent()):
		return "The label " + problem.Path.Last(), made
	case problem.Path.EndsWith("volumes[*].name"):
		return "The name of the volume for this claim", made
	case problem.Path.Last() == "subdomain":
		return "The Pods' subdomain", made
	}
	return "The name of its " + p.Kind.Kind, made
}

func nameFault(made string, problem rule.Problem) string {
	switch {
	case len(made) > longestLabel:
		return fmt.Sprintf("which has %d characters; the limit is %d. Shorten the name, to take %d off.", len(made), longestLabel, len(made)-longestLabel)
	case strings.Contains(made, ".") && problem.Origin != LabelOrigin && !apiserver.HoldsLabels(problem.Path.Parent()):
		return "which may not hold a dot. Use hyphens in the name."
	}
	return "which is not valid. Use lower-case letters, digits and hyphens, with a letter or digit at each end."
}
