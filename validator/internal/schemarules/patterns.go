package schemarules

import (
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// The regular expressions that the schemas give for names.
const (
	dnsLabel         = `[a-z0-9]([-a-z0-9]*[a-z0-9])?`
	dnsSubdomain     = dnsLabel + `(\.` + dnsLabel + `)*`
	labelPattern     = "^" + dnsLabel + "$"
	subdomainPattern = "^" + dnsSubdomain + "$"
)

// patternWords say what the schemas' other regular expressions allow.
var patternWords = map[string]string{
	`^(?i)[a-z]([-a-z0-9]*[a-z0-9])?$`:         "letters, digits and hyphens, with a letter first and no hyphen last",
	`^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$`: `letters, digits, "_", "," and ":", with a letter first and no "," or ":" last`,
	"^(" + dnsSubdomain + `/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$`: `an optional lower-case domain and "/", then letters, digits, ` +
		`"-", "_" and ".", with a letter or digit at each end`,
}

// failedPattern returns the regular expression that a schema's error says a value does not match, or "".
func failedPattern(problem rule.Problem) string {
	_, pattern, _ := strings.Cut(problem.Detail, " in body should match '")
	return strings.TrimSuffix(pattern, "'")
}
