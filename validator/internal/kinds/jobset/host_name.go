package jobset

import (
	"slices"
	"strings"

	jobsetapi "sigs.k8s.io/jobset/api/jobset/v1alpha2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

var hostNameUnknown = &rule.Rule{
	ID: "pod-hostname-unknown", Stage: rule.Apply, Warning: true,
	Summary: "A container names a Pod's host that this JobSet does not create.",
	Advice:  "Write the host as JOBSET-REPLICATEDJOB-JOBINDEX-PODINDEX.SUBDOMAIN, or set spec.coordinator and read the name from the Pod's label.",
	Explains: []string{
		"network addresses of (*) cannot be retrieved (gai error:",
		"Could not resolve hostname *: Name or service not known",
	},
	Check: rule.OnWritten(rule.For(func(p *rule.Pass, js *jobsetapi.JobSet) {
		h, known := hostsOf(p, js)
		if !known {
			return
		}
		for _, s := range h.sets {
			// With names of its own making, a Pod can resolve anything.
			if len(s.Spec().HostAliases) > 0 || s.Spec().DNSConfig != nil && len(s.Spec().DNSConfig.Searches) > 0 {
				continue
			}
			for path, c := range s.Containers() {
				for i, env := range c.Env {
					h.check(s, env.Name, env.Value, path.Child("env").Index(i).Child("value"))
				}
				flag := ""
				for i, word := range slices.Concat(c.Command, c.Args) {
					at := path.Child("command").Index(i)
					if i >= len(c.Command) {
						at = path.Child("args").Index(i - len(c.Command))
					}
					h.check(s, flag, word, at)
					if flag = ""; strings.HasPrefix(word, "-") && !strings.ContainsAny(word, "= ") {
						flag = word
					}
				}
			}
		}
	})),
}

// check reports the first wrong host in a value, which the Pods from have under a variable's or a flag's name.
func (h hosts) check(from pods, name, value string, path rule.Path) {
	for _, a := range addresses(name, value) {
		target, named := h.target(a)
		if !h.meantForUs(a, named) {
			continue
		}
		problem, right := h.resolve(a, from, target, named)
		if problem == "" || h.createdElsewhere(a) {
			continue
		}
		f := h.Warnf(path, "This JobSet creates no host %s: %s", phrase.Value(a.text), problem)
		if right != "" {
			f.Addf("Did you mean %q?", right)
			if !strings.Contains(value, "\n") && strings.Count(value, a.text) == 1 {
				f.FixOnCreate(false, "Change to "+right, manifest.Set(path, strings.Replace(value, a.text, right, 1)))
			}
		}
		return
	}
}
