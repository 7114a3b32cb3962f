package advice

import (
	"slices"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
)

var keyMisspelt = &rule.Rule{
	ID: "metadata-key-misspelt", Stage: rule.Apply, Warning: true,
	Summary: "A label or annotation looks like one of Kueue's or JobSet's but is not, so nothing reads it.",
	Advice:  "Correct the key to the one that the message names.",
	Check: rule.OnWritten(func(p *rule.Pass) {
		for _, s := range sitesOf(p) {
			for _, e := range s.entries() {
				checkSpelling(p, e)
			}
		}
		for s := range podSetsOf(p) {
			for ref := range s.KeyRefs() {
				if !p.Wrote(ref.KeyPath) {
					checkKeyRef(p, ref)
				}
			}
		}
	}),
}

func checkSpelling(p *rule.Pass, e entry) {
	settable := func(k key) bool { return k.Home != 0 && k.readBy(p) }
	meant, ok := meantKey(e.key, settable)
	if !ok {
		checkUnknown(p, e, settable)
		return
	}
	if p.Wrote(entry{e.site, meant.Name, e.label}.keyPath()) {
		return
	}
	f := p.Warnf(e.keyPath(), "%s does not know the %s %s, so it does nothing. Did you mean %q?",
		meant.reader, e.noun(), phrase.Value(e.key), meant.Name).AtKey()
	f.FixOnCreate(lastPart(e.key) == lastPart(meant.Name), "Change to "+meant.Name, manifest.Rename(e.keyPath(), meant.Name))
}

func checkKeyRef(p *rule.Pass, ref workload.KeyRef) {
	present := func(k key) bool { return k.readBy(p) }
	meant, isSlip := meantKey(ref.Key, present)
	project, isUnknown := unknownTo(p, ref.Key)
	if !isSlip && !isUnknown {
		return
	}
	f := p.Warnf(ref.Path, "The Pod gets no key %s, so %s will be empty.", phrase.Value(ref.Key), phrase.Value(ref.Variable))
	if !isSlip {
		suggestKeys(f, project, ref.Key, present)
		return
	}
	f.Addf("Did you mean %q?", meant.Name)
	f.FixOnCreate(lastPart(ref.Key) == lastPart(meant.Name), "Change to "+meant.Name, manifest.Set(ref.Path, ref.Field+"['"+meant.Name+"']"))
}

// meantKey returns the key that an unknown one is most likely a slip for.
func meantKey(got string, eligible func(key) bool) (key, bool) {
	folded := strings.ToLower(got)
	if !strings.Contains(folded, "k8s") && !strings.Contains(folded, "kueue") && !strings.Contains(folded, "jobset") {
		return key{}, false
	}
	if inUse(got) {
		return key{}, false
	}
	domain, name, _ := strings.Cut(got, "/")
	var whole, names []string
	byName := map[string]key{}
	for _, k := range allKeys() {
		if !eligible(k) {
			continue
		}
		whole = append(whole, k.Name)
		if k.couldOwn(strings.ToLower(domain)) {
			names, byName[lastPart(k.Name)] = append(names, lastPart(k.Name)), k
		}
	}
	if meant, ok := nearestName(name, names); ok {
		return byName[meant], true
	}
	// The slash itself may be the slip.
	if near, ok := phrase.Nearest(got, whole); ok && name == "" {
		return findKey(near)
	}
	return key{}, false
}

// couldOwn reports whether a domain is the key's, or a slip for it. Other projects' domains, such as kueue.example.com, are not.
func (k key) couldOwn(domain string) bool {
	own, _, _ := strings.Cut(k.Name, "/")
	project := strings.ToLower(k.reader)
	_, near := phrase.Nearest(domain, []string{own})
	return near || domain == project || strings.Contains(domain, project) && strings.HasSuffix(domain, "k8s.io")
}

// nearestName finds the name that got is, nearly is, or is the only one to share all its words with.
func nearestName(got string, names []string) (string, bool) {
	if slices.Contains(names, got) {
		return got, true
	}
	if near, ok := phrase.Nearest(got, names); ok || got == "" {
		return near, ok
	}
	words := func(name string) int { return strings.Count(name, "-") }
	var sharing []string
	for _, name := range names {
		within := strings.Contains("-"+name+"-", "-"+got+"-") || strings.Contains("-"+got+"-", "-"+name+"-")
		if within && max(words(name)-words(got), words(got)-words(name)) == 1 {
			sharing = append(sharing, name)
		}
	}
	if len(sharing) != 1 {
		return "", false
	}
	return sharing[0], true
}

func lastPart(key string) string { return key[strings.LastIndex(key, "/")+1:] }
