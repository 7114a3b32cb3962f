package schemarules

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/validate/content"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

var invalidName = &rule.Rule{
	ID:      "invalid-name",
	Stage:   rule.Apply,
	Summary: "A name is missing, too long, or has characters that Kubernetes does not allow in one.",
	Advice:  "Use lower-case letters, digits and hyphens, with a letter or digit at each end.",
	Explains: []string{
		"a lowercase RFC 1123 subdomain must consist of", "a lowercase RFC 1123 label must consist of",
		"name or generateName is required", "resource name may not be empty", `invalid resource name "*"`,
		"metadata.name: Invalid value: * must be no more than", `namespaces "*" not found`, "in body should match '^[a-z0-9]([-a-z0-9]",
	},
	Reword: func(p *rule.Pass, problem rule.Problem) bool {
		path := problem.Path
		if path == rule.NamePath && problem.Type == field.ErrorTypeRequired {
			fallbackf(p, path, "The object has no name. Add metadata.name.")
			return true
		}
		name, isText := problem.BadValue.(string)
		pattern := failedPattern(problem)
		inWords := strings.HasPrefix(problem.Detail, "a lowercase RFC 1123 ") || strings.HasPrefix(problem.Detail, "a DNS-1035 label")
		if !isText || !inWords && pattern != labelPattern && pattern != subdomainPattern {
			return false
		}
		allowed := "lower-case letters, digits and hyphens"
		if pattern == subdomainPattern || inWords && strings.Contains(problem.Detail, "subdomain") {
			allowed = "lower-case letters, digits, hyphens and dots"
		}
		ends := "a letter or digit at each end"
		if strings.Contains(problem.Detail, "DNS-1035") {
			ends = "a letter first and no hyphen last"
		}
		f := fallbackf(p, path, "%s is not a valid name. Use %s, with %s.", phrase.Value(name), allowed, ends)
		// Other objects refer to a name, so only an object's own is offered a new one.
		if fixed := phrase.AsName(name); p.Parent == nil && p.Written(path) == rule.NamePath && fixed != name && fixed != "" {
			f.Fix("Change to "+fixed, manifest.Set(path, fixed))
		}
		return true
	},
}

var invalidLabel = &rule.Rule{
	ID:      "invalid-label",
	Stage:   rule.Apply,
	Summary: "A label, an annotation's key or a node selector is too long or has characters that are not allowed.",
	Advice:  "Use up to 63 letters, digits, hyphens, underscores and dots; put longer or freer text in an annotation's value.",
	Explains: []string{
		"a valid label must be an empty string or consist of", "name part must consist of alphanumeric characters",
		"labels: Invalid value: * must be no more than 63", "a qualified name must consist of", "a valid label key must consist of",
		"name part must be no more than 63", "prefix part a lowercase RFC 1123 subdomain", "name part must be non-empty",
	},
	Reword: func(p *rule.Pass, problem rule.Problem) bool {
		bad, isText := problem.BadValue.(string)
		if !isText || problem.Type != field.ErrorTypeInvalid ||
			!slices.Contains([]string{"labels", "annotations", "nodeSelector", "matchLabels", "nodeLabels"}, problem.Path.Last()) {
			return false
		}
		if len(content.IsLabelKey(bad)) == 0 && len(content.IsLabelValue(bad)) == 0 {
			return false
		}
		// A library has an error for each entry, and the first stands for the whole map.
		reported := rule.Once(p, func(*rule.Pass) reportedMaps { return reportedMaps{} })
		if !reported[problem.Path] {
			reported[problem.Path] = len(p.Collect(func() { reportEntries(p, problem.Path) })) > 0
		}
		return reported[problem.Path]
	},
}

// reportedMaps holds an object's maps of labels whose entries have been reported.
type reportedMaps map[rule.Path]bool

// reportEntries reports each invalid key and value that the text gives a map of labels or annotations.
func reportEntries(p *rule.Pass, path rule.Path) {
	entries, _ := p.WrittenValue(path).(map[string]any)
	annotations := path.Last() == "annotations"
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		// An entry without a value is not sent, and a controller may have replaced one.
		value, isText := entries[key].(string)
		if sent, _ := path.Key(key).Get(p.Value); sent == nil || isText && sent != value {
			continue
		}
		if len(content.IsLabelKey(key)) > 0 && (!annotations || len(content.IsLabelKey(strings.ToLower(key))) > 0) {
			fallbackf(p, path.Key(key), "%s is not a valid key. Use an optional lower-case domain and \"/\", then up to 63 letters, digits, \"-\", "+
				"\"_\" and \".\", with a letter or digit at each end.", phrase.Value(key)).AtKey()
		}
		if !annotations && len(content.IsLabelValue(value)) > 0 {
			fallbackf(p, path.Key(key), "The value of %s %s", key, labelValueFault(value))
		}
	}
}

func labelValueFault(value string) string {
	if len(value) > content.LabelValueMaxLength {
		return fmt.Sprintf("has %d characters; the limit is %d. Shorten it, or make it an annotation.", len(value), content.LabelValueMaxLength)
	}
	return fmt.Sprintf("cannot be %s. Use only letters, digits, \"-\", \"_\" and \".\", with a letter or digit at each end.", phrase.Value(value))
}
