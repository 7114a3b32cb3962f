package advice

import (
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/api/validate/content"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
)

var queueNameAnnotation = &rule.Rule{
	ID: "queue-name-annotation", Stage: rule.Apply, Warning: true, Releases: release.Kueue.Any(),
	Summary: "The queue's name is an annotation, and Kueue reads it only as a label.",
	Advice:  "Move kueue.x-k8s.io/queue-name from metadata.annotations to metadata.labels.",
	Check: rule.OnWritten(func(p *rule.Pass) {
		sites := sitesOf(p)
		if len(sites) == 0 || metav1.GetControllerOfNoCopy(sites[0].meta) != nil {
			return
		}
		own := sites[0]
		queue, found := own.meta.Annotations[kueue.QueueLabel]
		if !found || p.Wrote(kueue.QueuePath) {
			return
		}
		path := entry{own, kueue.QueueLabel, false}.keyPath()
		f := p.Warnf(path, "Kueue reads %s only as a label, so %s does not wait in the queue %s. Move it to metadata.labels.",
			kueue.QueueLabel, own.name, phrase.Value(queue)).AtKey().DependsOn(kueue.QueuePath)
		// As a label, a name that no queue can have is refused.
		valid := len(content.IsLabelValue(queue)) == 0 && len(validation.IsDNS1123Subdomain(queue)) == 0
		f.FixOnCreate(valid, "Make it a label", manifest.Move(path, kueue.QueuePath))
	}),
}

var keyMisplaced = &rule.Rule{
	ID: "metadata-key-misplaced", Stage: rule.Apply, Warning: true,
	Summary: "A label or annotation of Kueue's or JobSet's is in a place where it is not read.",
	Advice:  "Move it to the metadata that the message names, as a label or as an annotation.",
	Check: rule.OnWritten(func(p *rule.Pass) {
		sites := sitesOf(p)
		// A controller copies keys to what it creates.
		if len(sites) == 0 || metav1.GetControllerOfNoCopy(sites[0].meta) != nil {
			return
		}
		for _, s := range sites {
			for _, e := range s.entries() {
				if k, known := findKey(e.key); known && k.Home != 0 && k.readBy(p) && !hasOwnRule(p, e) {
					checkPlace(p, sites, e, k)
				}
			}
		}
	}),
}

// hasOwnRule reports whether another rule checks the entry's place.
func hasOwnRule(p *rule.Pass, e entry) bool {
	return strings.HasPrefix(e.key, "kueue.x-k8s.io/podset-") ||
		e.key == kueue.ElasticAnnotation && e.home&(workload.OnJobSet|workload.OnOtherJob|workload.OnDeployment) != 0 && !e.label ||
		e.key == kueue.QueueLabel && (e.path == "metadata" || e.label && queueHome(p) != nil)
}

// readAt reports whether a key is read at a site. A key for Pods alone reaches them through their template.
func (k key) readAt(s site) bool {
	forPodsAlone := k.Home&(workload.OnPod|workload.OnJob) == workload.OnPod
	return k.Home&s.home != 0 || forPodsAlone && s.home == workload.OnPodTemplate
}

func checkPlace(p *rule.Pass, sites []site, e entry, k key) {
	right := e
	if e.label && !k.Label || !e.label && !k.Annotation {
		right.label = !e.label
	}
	choices := []site{e.site}
	if !k.readAt(e.site) {
		choices = homesNear(sites, e.site, k)
	}
	if len(choices) == 0 {
		p.Warnf(e.keyPath(), "%s reads %s only on %s, so it does nothing on %s. Remove it.",
			k.reader, k.Name, homeNames(k.Home), e.name).AtKey()
		return
	}
	// A copy beside the one that is read does no harm.
	for _, right.site = range choices {
		if p.Wrote(right.keyPath()) || !p.Wrote(e.keyPath()) {
			return
		}
	}
	here := e.withArticle()
	if right.path != e.path {
		here += " of " + e.name
	}
	f := p.Warnf(e.keyPath(), "%s reads %s as %s of %s, not as %s. Move it to %s.", k.reader, k.Name,
		right.withArticle(), right.name, here, right.keyPath().Parent()).AtKey().DependsOn(right.keyPath())
	if len(choices) == 1 {
		// On another level it applies to other Pods than it was written for, which is for the author to decide.
		f.FixOnCreate(right.path == e.path, fmt.Sprintf("Make it %s of %s", right.withArticle(), right.name), manifest.Move(e.keyPath(), right.keyPath()))
	}
}

// homesNear returns the sites above or below from, at which the key is read.
func homesNear(sites []site, from site, k key) []site {
	if k.readAt(sites[0]) {
		return sites[:1]
	}
	var homes []site
	for _, s := range sites {
		if k.readAt(s) && s.path.Within(from.path.Parent()) {
			homes = append(homes, s)
		}
	}
	return homes
}

func (e entry) withArticle() string {
	if e.label {
		return "a label"
	}
	return "an annotation"
}

func homeNames(home workload.Home) string {
	var names []string
	for _, known := range []struct {
		home workload.Home
		name string
	}{{workload.OnJobSet, "a JobSet"}, {workload.OnJob, "a Job that it queues by itself"}, {workload.OnPod, "a Pod"}, {workload.OnWorkload, "a Workload"}} {
		if home&known.home != 0 {
			names = append(names, known.name)
		}
	}
	return phrase.Or(names)
}
