package schemarules

import (
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

var invalidQuantity = &rule.Rule{
	ID:      "invalid-quantity",
	Stage:   rule.Apply,
	Summary: "A resource amount is not written as a Kubernetes quantity.",
	Advice:  "Write a number with a suffix such as m, Mi or Gi, and put a fraction in quotes.",
	Explains: []string{
		"quantities must match the regular expression", "unable to parse quantity's suffix", "unable to parse numeric part of quantity",
		`in body must be of type integer,string: "number"`, `in body should match '^(\+|-)?(([0-9]+(\.[0-9]*)?)`,
	},
	Reword: func(p *rule.Pass, problem rule.Problem) bool {
		path := problem.Path
		wanted, _ := wantedType(problem)
		value := p.WrittenValue(path)
		if p.Schema == nil || p.Parent != nil && value == nil || wanted != quantityType && !strings.Contains(p.Schema.At(path).Pattern(), "[KMGTPE]i") {
			return false
		}
		if p.Parent == nil {
			defer p.MarkUnreadable(path)
		}
		if _, isFraction := value.(float64); isFraction {
			p.Errorf(path, "%s is the bare number %v, but the schema takes only a whole number or a string, and no webhook rewrites it here. "+
				"Put it in quotes.", path.Name(), value).
				SafeFix("Put it in quotes", manifest.Quote(path))
			return true
		}
		f := p.Errorf(path, "%s is %s, which is not a quantity.", path.Name(), phrase.Value(value))
		if meant, ok := normalisedQuantity(fmt.Sprint(value)); ok {
			f.Addf("Did you mean %s?", meant).Fix("Change to "+meant, manifest.Set(path, meant))
		} else {
			f.Addf("Write a number with an optional suffix, such as 2, 500m or 4Gi.")
		}
		return true
	},
}

// normalisedQuantity reads the units that people write: 4GB, 4 GiB, 512mi, 2 cores.
func normalisedQuantity(text string) (string, bool) {
	unit := strings.TrimLeft(text, "0123456789.")
	number := text[:len(text)-len(unit)]
	unit = strings.ToLower(strings.TrimSpace(unit))
	switch bare := strings.TrimSuffix(strings.TrimSuffix(unit, "b"), "i"); {
	case unit == "" || unit == "b" || strings.HasPrefix(unit, "core") || strings.HasSuffix(strings.TrimSuffix(unit, "s"), "pu"):
	case len(bare) == 1 && strings.Contains("kmgtpe", bare) && unit != "m":
		number += strings.ToUpper(bare) + "i"
	default:
		return "", false
	}
	_, err := resource.ParseQuantity(number)
	return number, err == nil && text[0] >= '0' && text[0] <= '9'
}
