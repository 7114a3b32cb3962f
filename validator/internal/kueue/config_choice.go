package kueue

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// mostConfigs limits how many differing Configurations are tried for one object.
const mostConfigs = 16

// candidates are Configs that differ, of which any one may be in force. It is never empty once read.
type candidates []*Config

// with keeps one more than mostConfigs, to show that there are too many.
func (c candidates) with(config *Config) candidates {
	if c.tooMany() || slices.ContainsFunc(c, func(other *Config) bool { return reflect.DeepEqual(other.configuration, config.configuration) }) {
		return c
	}
	return append(c, config)
}

func (c candidates) tooMany() bool { return len(c) > mostConfigs }

// configs holds the input's Configurations. Overlays make several ordinary.
type configs struct {
	all    candidates
	byFile map[*manifest.Source]candidates
	// unreadable holds the files with a Configuration that cannot be read in full.
	unreadable map[*manifest.Source]bool
}

// ConfigsFor returns the Configs that an object may meet: those of its own file, or else all.
// They are not certain if it may also meet a Configuration that cannot be read.
func ConfigsFor(in *rule.Input, o *rule.Object) (possible []*Config, certain bool) {
	found, file := rule.Memo(in, readConfigs), fileOf(o)
	if own := found.byFile[file]; own != nil {
		return own, !found.unreadable[file]
	}
	return found.all, len(found.unreadable) == 0
}

func configsFor(in *rule.Input, o *rule.Object) candidates {
	possible, _ := ConfigsFor(in, o)
	return possible
}

func fileOf(o *rule.Object) *manifest.Source {
	if text := o.Root().Text; text != nil {
		return text.Source
	}
	return nil
}

func readConfigs(in *rule.Input) *configs {
	found := &configs{byFile: map[*manifest.Source]candidates{}, unreadable: map[*manifest.Source]bool{}}
	add := func(c configuration, place rule.Place) {
		c.APIVersion = ""
		config, file := &Config{configuration: c, Source: place, input: in}, fileOf(place.Object)
		found.all, found.byFile[file] = found.all.with(config), found.byFile[file].with(config)
	}
	for _, o := range rule.Objects[configuration](in) {
		add(*o.View.(*configuration), rule.Place{Object: o})
		if !o.Readable("") {
			found.unreadable[fileOf(o)] = true
		}
	}
	for _, o := range rule.Objects[corev1.ConfigMap](in) {
		data := o.View.(*corev1.ConfigMap).Data
		for _, key := range slices.Sorted(maps.Keys(data)) {
			if !strings.Contains(data[key], configGroup+"/") || !strings.Contains(data[key], "Configuration") {
				continue
			}
			var c configuration
			if yaml.Unmarshal([]byte(data[key]), &c) != nil {
				found.unreadable[fileOf(o)] = true
			} else if c.Kind == "Configuration" && strings.HasPrefix(c.APIVersion, configGroup+"/") {
				add(c, rule.Place{Object: o, Path: rule.Path("data").Key(key)})
			}
		}
	}
	if len(found.all) == 0 {
		found.all = candidates{{input: in}}
	}
	return found
}

// underEachConfig runs a check under each Config that the object may meet, and reports what it finds under all of them.
func underEachConfig(p *rule.Pass, check func(*rule.Pass, *Config)) {
	possible := configsFor(p.Input, p.Object)
	if len(possible) == 1 {
		check(p, possible[0])
		return
	}
	type mistake struct {
		rule.Place
		severity report.Severity
	}
	var last []*rule.Finding
	votes := map[mistake]int{}
	for _, config := range possible {
		last = findingsOf(p, func(p *rule.Pass) { check(p, config) })
		found := map[mistake]bool{}
		for _, f := range last {
			found[mistake{f.Place, f.Severity}] = true
		}
		for m := range found {
			votes[m]++
		}
	}
	certain := func(votes int) bool { return votes == len(possible) && !possible.tooMany() }
	for _, f := range last {
		if certain(votes[mistake{f.Place, f.Severity}]) {
			p.Findings = append(p.Findings, f)
		}
	}
	for _, count := range votes {
		if !certain(count) {
			noteDispute(p)
			return
		}
	}
}

// gateStates reports whether a gate is on under all the Configs that the object may meet, and under some.
func gateStates(p *rule.Pass, name string) (all, some bool) {
	possible := configsFor(p.Input, p.Object)
	all, some = !possible.tooMany(), possible.tooMany()
	for _, config := range possible {
		on := config.Gate(name)
		all, some = all && on, some || on
	}
	if all != some {
		noteDispute(p)
	}
	return all, some
}

func noteDispute(p *rule.Pass) {
	p.On(p.Root()).NotCheckedf(rule.NamePath, "Whether Kueue accepts this depends on which of the input's Configurations is in force. Check each overlay by itself.")
}
