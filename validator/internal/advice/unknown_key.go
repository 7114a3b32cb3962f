package advice

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/validate/content"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/jobset"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// keysOfOtherKinds are read or written by a supported release, on objects that no rule checks.
var keysOfOtherKinds = []string{
	"kueue.x-k8s.io/auto-generated", "kueue.x-k8s.io/podset-replica-sizes",
	"kueue.x-k8s.io/raycluster-generation", "kueue.x-k8s.io/raycluster-podset-replica-sizes",
}

// inUse reports whether any supported release of JobSet or Kueue reads or writes a key.
func inUse(name string) bool {
	_, known := findKey(name)
	return known || slices.Contains(keysOfOtherKinds, name) || strings.HasPrefix(name, kueue.ProvisioningPrefix)
}

// unknownTo returns the project whose domain a key is under, if that project has no such key.
// A stored object's keys may be those of a later release.
func unknownTo(p *rule.Pass, name string) (project string, unknown bool) {
	switch domain, _, _ := strings.Cut(name, "/"); domain {
	case "kueue.x-k8s.io":
		project = "Kueue"
	case jobset.Domain, "alpha." + jobset.Domain, "jobset.x-k8s.io":
		project = "JobSet"
	default:
		return "", false
	}
	return project, !p.Stored && !inUse(name) && key{reader: project}.readBy(p) && len(content.IsLabelKey(name)) == 0
}

// checkUnknown looks at a key that is no slip for any one key.
func checkUnknown(p *rule.Pass, e entry, eligible func(key) bool) {
	if project, unknown := unknownTo(p, e.key); unknown {
		f := p.Warnf(e.keyPath(), "%s does not know the %s %s, so it does nothing with it.", project, e.noun(), phrase.Value(e.key)).AtKey()
		suggestKeys(f, project, e.key, eligible)
		return
	}
	if e.key != lastPart(kueue.QueueLabel) || !e.label || e.path != "metadata" || len(e.meta.OwnerReferences) > 0 || p.Wrote(kueue.QueuePath) {
		return
	}
	if queue, _ := findKey(kueue.QueueLabel); eligible(queue) {
		f := p.Warnf(e.keyPath(), "Kueue reads the label %s only with its domain, so this one puts %s in no queue. Did you mean %q?", e.key, e.name, queue.Name).
			AtKey().DependsOn(kueue.QueuePath)
		f.FixOnCreate(false, "Change to "+queue.Name, manifest.Rename(e.keyPath(), queue.Name))
	}
}

// suggestKeys names the project's shortest keys among those that share most words with got, and at least half of them.
func suggestKeys(f *rule.Finding, project, got string, eligible func(key) bool) {
	words := strings.Split(phrase.AsName(lastPart(got)), "-")
	var best []string
	most, shortest := (len(words)+1)/2, 0
	for _, k := range allKeys() {
		if k.reader != project || !eligible(k) {
			continue
		}
		own := strings.Split(lastPart(k.Name), "-")
		length := len(own)
		shared := len(slices.DeleteFunc(own, func(word string) bool { return !slices.Contains(words, word) }))
		switch {
		case shared > most || shared == most && (best == nil || length < shortest):
			best, most, shortest = []string{k.Name}, shared, length
		case shared == most && length == shortest:
			best = append(best, k.Name)
		}
	}
	if len(best) == 0 || len(best) > 3 {
		f.Addf("Check its spelling, or use a domain of your own for a key of your own.")
		return
	}
	f.Addf("Did you mean %s?", phrase.Or(phrase.Quoted(best)))
}
