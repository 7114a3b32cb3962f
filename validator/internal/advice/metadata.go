package advice

import (
	"maps"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	jobset "sigs.k8s.io/jobset/api/jobset/v1alpha2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// site is one metadata block of an object.
type site struct {
	meta *metav1.ObjectMeta
	path rule.Path
	home kueue.Home
	// name is what a message calls it.
	name string
}

// sitesOf returns the object's own metadata, then its templates'.
func sitesOf(p *rule.Pass) []site {
	var sites []site
	switch view := p.View.(type) {
	case *jobset.JobSet:
		sites = append(sites, site{&view.ObjectMeta, "metadata", kueue.OnJobSet, "the JobSet"})
	case *batchv1.Job:
		sites = append(sites, site{&view.ObjectMeta, "metadata", kueue.OnJob, "the Job"})
	case *corev1.Pod:
		return []site{{&view.ObjectMeta, "metadata", kueue.OnPod, "the Pod"}}
	}
	for _, s := range podsOf(p) {
		if s.replicated != nil {
			path := s.path.Parent().Parent().Child("metadata")
			sites = append(sites, site{&s.replicated.Template.ObjectMeta, path, OnJobTemplate, "the Job template"})
		}
		sites = append(sites, site{&s.job.Template.ObjectMeta, s.path.Child("metadata"), kueue.OnPodTemplate, "the Pod template"})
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
