package advice

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	jobset "sigs.k8s.io/jobset/api/jobset/v1alpha2"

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
	Check: written(rule.For(func(p *rule.Pass, js *jobset.JobSet) {
		// A name that is refused has its own finding, and the hosts will change with it.
		if len(validation.IsDNS1123Subdomain(p.Name)) > 0 {
			return
		}
		h := hosts{Pass: p, sets: podsOf(p), subdomain: subdomainOf(p.Name, js)}
		for _, s := range h.sets {
			// With names of its own making, a Pod can resolve anything.
			if len(s.spec.HostAliases) > 0 || s.spec.DNSConfig != nil && len(s.spec.DNSConfig.Searches) > 0 {
				continue
			}
			s.eachContainer(func(c *corev1.Container, path rule.Path) {
				for i, env := range c.Env {
					h.check(env.Value, path.Child("env").Index(i).Child("value"), holdsPeer(env.Name))
				}
				for i, word := range c.Command {
					h.check(word, path.Child("command").Index(i), false)
				}
				for i, word := range c.Args {
					h.check(word, path.Child("args").Index(i), false)
				}
			})
		}
	})),
}

// holdsPeer reports whether a variable's name says that it holds the address of another Pod of the job.
func holdsPeer(name string) bool {
	mentions := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(name, word) })
	}
	return mentions("MASTER", "COORDINATOR", "LEADER", "HEAD_", "RDZV", "CHIEF") && mentions("ADDR", "ENDPOINT")
}

// hosts knows the host names that one JobSet creates.
type hosts struct {
	*rule.Pass
	sets      []pods
	subdomain string
}

// check reports the first wrong host in a value.
func (h hosts) check(value string, path rule.Path, peer bool) {
	for _, a := range addresses(value) {
		target, named := h.target(a)
		if !h.meantForUs(a, named, peer) {
			continue
		}
		problem, right := h.judge(a, target, named)
		if problem == "" || h.createdElsewhere(a) {
			continue
		}
		f := h.Warnf(path, "This JobSet creates no host %s: %s", phrase.Value(a.text), problem).
			DependsOn("metadata.name", "metadata.generateName", "metadata.namespace", "spec.network")
		for i, s := range h.sets {
			f.DependsOn(replicatedJobsPath.Index(i).Child("name"), replicatedJobsPath.Index(i).Child("replicas"),
				s.jobPath("completions"), s.jobPath("parallelism"), s.jobPath("completionMode"))
		}
		if right != "" {
			f.Addf("Did you mean %q?", right)
			if !strings.Contains(value, "\n") && strings.Count(value, a.text) == 1 {
				offer(f, false, "Change to "+right, manifest.Set(path, strings.Replace(value, a.text, right, 1)))
			}
		}
		return
	}
}

// target returns the replicated job that an address names, or else the first.
func (h hosts) target(a address) (target pods, named bool) {
	stem, _, _, _ := a.parts()
	target = h.sets[0]
	for _, s := range h.sets {
		name := s.replicated.Name
		if stem == h.Name+"-"+name {
			return s, true
		}
		if strings.HasSuffix("-"+stem, "-"+name) && (!named || len(name) > len(target.replicated.Name)) {
			target, named = s, true
		}
	}
	return target, named
}

// meantForUs tells an attempt at one of this JobSet's hosts from a file's name or a host elsewhere.
func (h hosts) meantForUs(a address, named, peer bool) bool {
	stem, _, _, both := a.parts()
	ourName := strings.HasPrefix(stem, h.Name+"-")
	switch {
	case a.subdomain == "":
		return peer && both && named
	case a.namespace != "" && !a.qualified && a.subdomain != h.subdomain:
		return false
	case a.subdomain == h.subdomain:
		// A Service's own address is NAME.NAMESPACE, and another workload may share a subdomain that is spelt out.
		return (both || a.subdomain != h.Namespace) && (named || ourName || both && h.subdomain == h.Name)
	case peer:
		return both
	}
	// A JobSet that was copied and renamed keeps "old-worker-0-0.old".
	return both && named && (a.qualified || strings.HasPrefix(stem, a.subdomain+"-"))
}

// createdElsewhere reports whether the host may come from a Pod's own settings, or from another JobSet of the input.
func (h hosts) createdElsewhere(a address) bool {
	if slices.ContainsFunc(h.sets, func(s pods) bool { return s.spec.Hostname == a.host || h.subdomain == "" && s.spec.Subdomain != "" }) {
		return true
	}
	for i, r := range a.host {
		if name := a.host[:i]; r == '-' && name != h.Name && len(rule.Find[jobset.JobSet](h.Input, h.Namespace, name)) > 0 {
			return true
		}
	}
	return false
}

// judge says why the address does not resolve, and which address does, if that is clear.
func (h hosts) judge(a address, target pods, named bool) (problem, right string) {
	stem, job, pod, both := a.parts()
	if !named {
		job, pod = 0, 0
	}
	name := target.replicated.Name
	switch {
	case rule.NamePath.Text(h.Text.Value) == "":
		return "its name is generated, and every host name starts with it. Set spec.coordinator, and read the name from the Pod's " + jobset.CoordinatorKey + " label.", ""
	case h.subdomain == "":
		return "spec.network.enableDNSHostnames is false, so its Pods have no names in DNS. Set it to true.", ""
	case !target.indexed():
		return fmt.Sprintf("%q is not Indexed, so its Pods have no numbered names. Set its completionMode to Indexed.", name), ""
	case job >= target.replicated.Replicas:
		return fmt.Sprintf("%q has %s, numbered from 0. Lower the first number.", name, phrase.Count(target.replicated.Replicas, "Job")), ""
	case pod >= target.indexes():
		return fmt.Sprintf("each Job of %q has %s, numbered from 0. Lower the last number.", name, phrase.Count(target.indexes(), "Pod")), ""
	}
	right = fmt.Sprintf("%s-%s-%d-%d.%s", h.Name, name, job, pod, h.subdomain)
	namespace := a.namespace
	if namespace != "" && (h.Wrote("metadata.namespace") || h.Input.Namespace != "") {
		namespace = h.Namespace
	}
	if namespace != "" {
		right += "." + namespace + a.text[len(a.host+"."+a.subdomain+"."+a.namespace):]
	}
	switch {
	case !both || stem != h.Name+"-"+name:
		return fmt.Sprintf("the hosts of %q are named %s-%s-JOBINDEX-PODINDEX.", name, h.Name, name), right
	case a.subdomain == "" && len(h.sets) == 1 && target.replicated.Replicas == 1 && target.indexes() == 1:
		return "", ""
	case a.subdomain != h.subdomain:
		return fmt.Sprintf("other Pods find it only under the subdomain %q.", h.subdomain), right
	case a.namespace != namespace:
		return fmt.Sprintf("its Pods are in the namespace %q.", namespace), right
	}
	return "", ""
}
