package jobset

import (
	"cmp"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	jobsetapi "sigs.k8s.io/jobset/api/jobset/v1alpha2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/job"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
)

// hosts knows the host names that one JobSet creates.
type hosts struct {
	*rule.Pass
	sets      []pods
	byName    map[string]pods
	subdomain string
	// ownHostnames and ownSubdomain are what the Pod templates set for themselves.
	ownHostnames map[string]bool
	ownSubdomain bool
}

// pods is a replicated job's pod set.
type pods struct {
	*workload.PodSet
	replicated *jobsetapi.ReplicatedJob
}

func (s pods) indexes() int32 { return job.Indexes(&s.replicated.Template.Spec) }

// hostsOf reports false if a part of the names is unreadable or refused: that has its own finding, and the names will change with it.
func hostsOf(p *rule.Pass, js *jobsetapi.JobSet) (hosts, bool) {
	h := hosts{Pass: p, byName: map[string]pods{}, subdomain: subdomainOf(js), ownHostnames: map[string]bool{}}
	for i := range js.Spec.ReplicatedJobs {
		s := pods{&p.Workloads()[0].PodSets[i], &js.Spec.ReplicatedJobs[i]}
		if !p.Readable(s.CountPaths...) || !p.Readable(s.Path.Child("name"), jobSpecPath(i).Child("completionMode")) {
			return hosts{}, false
		}
		h.sets = append(h.sets, s)
		h.byName[s.replicated.Name], h.ownHostnames[s.Spec().Hostname] = s, true
		h.ownSubdomain = h.ownSubdomain || h.subdomain == "" && s.Spec().Subdomain != ""
	}
	return h, p.Readable("metadata.name", "metadata.generateName", "metadata.namespace", "spec.network") && len(validation.IsDNS1035Label(p.Name)) == 0
}

// target returns the replicated job with whose name an address's stem ends, or else the first.
func (h hosts) target(a address) (target pods, named bool) {
	stem, _, _, _ := a.parts()
	for name, more := strings.TrimPrefix(stem, h.Name+"-"), true; more; _, name, more = strings.Cut(name, "-") {
		if target, named = h.byName[name]; named {
			return target, true
		}
	}
	return h.sets[0], false
}

// meantForUs tells an attempt at one of this JobSet's hosts from a file's name or a host elsewhere.
func (h hosts) meantForUs(a address, named bool) bool {
	stem, _, _, both := a.parts()
	ourName := strings.HasPrefix(stem, h.Name+"-")
	// A JobSet that was copied and renamed keeps "old-worker-0-0.old".
	renamed := named && strings.HasPrefix(stem, a.subdomain+"-")
	switch {
	case stem == a.host:
		// With no number it may well be a Service, unless it is under the JobSet's subdomain.
		return ourName && named && a.subdomain == h.subdomain && a.subdomain != "" && a.subdomain != h.Namespace && !a.lacksPart
	case a.lacksPart && ourName && both && named:
		return true
	case a.subdomain == "" || a.lacksPart:
		return a.peer && (both && (named || ourName) || named && ourName)
	case a.namespace != "" && !a.qualified && a.subdomain != h.subdomain:
		return false
	case a.subdomain == h.subdomain:
		// A Service's own address is NAME.NAMESPACE, and another workload may share a subdomain that is spelt out.
		return (both || a.subdomain != h.Namespace) && (named || ourName || both && h.subdomain == h.Name)
	case a.peer:
		return renamed || both && (named || ourName || !a.machine())
	}
	return both && (renamed || named && a.qualified)
}

// createdElsewhere reports whether the host may come from a Pod's own settings, or from a Service or another JobSet of the input.
func (h hosts) createdElsewhere(a address) bool {
	if h.ownHostnames[a.host] || h.ownSubdomain {
		return true
	}
	service := func(namespace, name string) bool { return rule.Exists[corev1.Service](h.Input, namespace, name) }
	if service(cmp.Or(a.subdomain, h.Namespace), a.host) {
		return true
	}
	// A StatefulSet's Pods have one number, under a Service of their own.
	if _, _, _, both := a.parts(); !both && a.subdomain != h.subdomain && service(h.Namespace, a.subdomain) {
		return true
	}
	for i, r := range a.host {
		if name := a.host[:i]; r == '-' && name != h.Name && rule.Exists[jobsetapi.JobSet](h.Input, h.Namespace, name) {
			return true
		}
	}
	return false
}

// resolve says why the address does not resolve, and which address does, if that is clear.
func (h hosts) resolve(a address, from, target pods, named bool) (problem, right string) {
	stem, job, pod, both := a.parts()
	if !named || !both && pod >= target.indexes() {
		job, pod = 0, 0
	}
	name := target.replicated.Name
	switch {
	case rule.NamePath.Text(h.Text.Value) == "":
		return "its name is generated, and every host name starts with it. Set spec.coordinator, and read the name from the Pod's " +
			"" + jobsetapi.CoordinatorKey + " label.", ""
	case h.subdomain == "":
		return "spec.network.enableDNSHostnames is false, so its Pods have no names in DNS. Set it to true.", ""
	case !numbersPods(target.replicated):
		return fmt.Sprintf("%q is not Indexed, so its Pods have no numbered names. Set its completionMode to Indexed.", name), ""
	case target.replicated.Replicas < 1 || target.indexes() < 1:
		return fmt.Sprintf("%q has no Pods. Raise its replicas and completions to 1 or more.", name), ""
	case job >= target.replicated.Replicas:
		return fmt.Sprintf("%q has %s, numbered from 0. Lower the first number.", name, phrase.Count(target.replicated.Replicas, "Job")), ""
	case pod >= target.indexes():
		return fmt.Sprintf("each Job of %q has %s, numbered from 0. Lower the last number.", name, phrase.Count(target.indexes(), "Pod")), ""
	}
	right = fmt.Sprintf("%s-%s-%d-%d.%s", h.Name, name, job, pod, h.subdomain)
	if a.lacksPart {
		return "a full name has the form HOST.SUBDOMAIN.NAMESPACE.svc.cluster.local, and HOST.SUBDOMAIN is enough.", right
	}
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
	case a.subdomain == "" && from.replicated == target.replicated && target.replicated.Replicas == 1 && target.indexes() == 1:
		// A Pod knows its own name.
		return "", ""
	case a.subdomain != h.subdomain:
		return fmt.Sprintf("other Pods find it only under the subdomain %q.", h.subdomain), right
	case a.namespace != namespace:
		return fmt.Sprintf("its Pods are in the namespace %q.", namespace), right
	}
	return "", ""
}
