package validator

import (
	"cmp"
	"errors"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/template"
)

// DefaultSiteURL is the site that links lead to unless the caller names another. A build sets it with
//
//	-ldflags '-X github.com/jobsetcheck/jobsetcheck/validator.DefaultSiteURL=https://example.org'
var DefaultSiteURL = "http://localhost:8080"

var errNotUTF8 = errors.New("a link holds only UTF-8 text")

// RuleURL returns the address of a rule's page. An empty siteURL stands for DefaultSiteURL.
func RuleURL(siteURL, id string) string {
	return siteRoot(siteURL) + "rules/" + url.PathEscape(id) + "/"
}

// ExampleURL returns the address of the checker with a rule's failing example.
func ExampleURL(siteURL, id string) string { return siteRoot(siteURL) + "#example=" + escape(id) }

// ErrorURL returns the address of the page that explains a cluster's error message.
func ErrorURL(siteURL, message string) string {
	return siteRoot(siteURL) + "#error=" + escape(strings.ToValidUTF8(message, "\uFFFD"))
}

// PlaygroundURL returns the address of the checker with the request's files and settings, on the
// request's site. All of it is in the fragment, which a browser sends to no server. Several files
// keep their names, and open as tabs. Every value is carried, so see WithoutSecrets; Ignore is not.
// It fails for an input that the page would refuse: one that is larger than MaxLinkBytes, or not UTF-8.
func PlaygroundURL(request Request) (string, error) {
	settings, err := linkSettings(request)
	if err != nil {
		return "", err
	}
	texts, err := linkTexts(request)
	if err != nil {
		return "", err
	}
	// The packed input comes last, so a link that is cut anywhere is damaged. The version says that it must follow.
	parameters := append(settings, texts...)
	if len(parameters) > 1 {
		parameters = slices.Insert(parameters, 0, "v=2")
	}
	return siteRoot(request.SiteURL) + "#" + strings.Join(parameters, "&"), nil
}

// secretName has its twin in web/src/values.ts. testdata/secret-names.json holds both to the same answers.
var secretName = regexp.MustCompile(`(?i)secret|passw|passphrase|credential|private|webhook|(token|key|pass|pwd|auth|cert|dsn|(^|_)(pat|creds?))\d*(_|$)`)

// WithoutSecrets returns the request as it is safe to share: with only the values that its files use, and of those
// none whose name looks like a secret's, such as HF_TOKEN. It also returns the names of those secrets, sorted.
func (r Request) WithoutSecrets() (shared Request, secrets []string) {
	shared = r
	shared.Values = map[string]string{}
	for _, file := range slices.Concat(r.Files, r.Old) {
		for _, variable := range template.Variables(file.Text) {
			if value, given := r.Values[variable.Name]; given {
				shared.Values[variable.Name] = value
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(shared.Values)) {
		if secretName.MatchString(name) && shared.Values[name] != "" {
			secrets = append(secrets, name)
			delete(shared.Values, name)
		}
	}
	return shared, secrets
}

func linkSettings(request Request) (parameters []string, err error) {
	add := func(name, value string) {
		if !utf8.ValidString(value) {
			err = errNotUTF8
		} else if value != "" {
			parameters = append(parameters, name+"="+escape(value))
		}
	}
	if request.Complete {
		add("complete", "1")
	}
	add("ns", request.Namespace)
	versions := request.Versions()
	for _, id := range slices.Sorted(maps.Keys(versions)) {
		if id == "jobset" || id == "kueue" {
			add(id, linkVersion(versions[id]))
		} else {
			add("release", id+"="+linkVersion(versions[id]))
		}
	}
	var gates []string
	for _, name := range slices.Sorted(maps.Keys(request.FeatureGates)) {
		gates = append(gates, name+"="+strconv.FormatBool(request.FeatureGates[name]))
	}
	add("gates", strings.Join(gates, ","))
	for _, name := range slices.Sorted(maps.Keys(request.Values)) {
		add("set", name+"="+request.Values[name])
	}
	return parameters, err
}

func siteRoot(siteURL string) string {
	return strings.TrimRight(cmp.Or(siteURL, DefaultSiteURL), "/") + "/"
}

// escape percent-encodes a space too: in a fragment, not every reader takes "+" for one.
func escape(value string) string { return strings.ReplaceAll(url.QueryEscape(value), "+", "%20") }

// linkVersion spells "0.13.0" as the page's menu does: "v0.13".
func linkVersion(version string) string {
	if parts := strings.Split(strings.TrimPrefix(version, "v"), "."); len(parts) >= 2 {
		return "v" + parts[0] + "." + parts[1]
	}
	return version
}
