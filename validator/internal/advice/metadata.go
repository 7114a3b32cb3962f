package advice

import (
	"maps"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
)

// site is one metadata block of an object.
type site struct {
	meta *metav1.ObjectMeta
	path rule.Path
	home workload.Home
	// name is what a message calls it.
	name string
}

// sitesOf returns the metadata that stands for the job, then its templates'.
func sitesOf(p *rule.Pass) []site {
	var sites []site
	add := func(s site) {
		if !slices.ContainsFunc(sites, func(other site) bool { return other.path == s.path }) {
			sites = append(sites, s)
		}
	}
	for _, w := range p.Workloads() {
		if w.Submitted == nil {
			add(site{w.Meta, w.MetaPath, w.Home, "the " + p.Kind.Kind})
		}
	}
	for s := range podSetsOf(p) {
		if s.Wrapper != nil {
			sites = append(sites, site{s.Wrapper.Meta, s.Wrapper.MetaPath, s.Wrapper.Home, s.Wrapper.Name})
		}
		// A Pod is its own template.
		if path := s.TemplatePath.Child("metadata"); path != sites[0].path {
			sites = append(sites, site{&s.Template.ObjectMeta, path, workload.OnPodTemplate, "the Pod template"})
		}
	}
	// A template's metadata may stand for what Kueue admits, as a Deployment's does for each Pod.
	for _, w := range p.Workloads() {
		for _, part := range w.QueuedAs {
			for i, s := range sites {
				if s.path == part.MetaPath || len(part.Inherited) > 0 && s.home == workload.OnPodTemplate {
					sites[i].home |= part.Home
				}
			}
		}
	}
	return sites
}

// entry is one label or annotation of a site.
type entry struct {
	site
	key   string
	label bool
}

func (s site) entries() []entry {
	var entries []entry
	for _, name := range slices.Sorted(maps.Keys(s.meta.Labels)) {
		entries = append(entries, entry{s, name, true})
	}
	for _, name := range slices.Sorted(maps.Keys(s.meta.Annotations)) {
		entries = append(entries, entry{s, name, false})
	}
	return entries
}

func (e entry) keyPath() rule.Path { return e.path.Child(e.noun() + "s").Key(e.key) }

func (e entry) noun() string {
	if e.label {
		return "label"
	}
	return "annotation"
}

// readBy reports whether the cluster has the project that reads the key.
func (k key) readBy(p *rule.Pass) bool {
	return k.reader != "Kueue" || p.Input.Cluster.In(release.Kueue.Any())
}
