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
	first  Config
	all    candidates
	byFile map[*manifest.Source]candidates
}

// ConfigOf returns the Config of the input as a whole.
func ConfigOf(in *rule.Input) *Config { return &rule.Memo(in, readConfigs).first }

// configsFor returns the Configs that an object may meet: those of its own file, or else all.
func configsFor(in *rule.Input, o *rule.Object) candidates {
	found := rule.Memo(in, readConfigs)
	if len(found.all) > 1 {
		if own := found.byFile[fileOf(o)]; own != nil {
			return own
		}
	}
	return found.all
}

func fileOf(o *rule.Object) *manifest.Source {
	if text := o.Root().Text; text != nil {
		return text.Source
	}
	return nil
}

func readConfigs(in *rule.Input) *configs {
	found, unreadable := &configs{byFile: map[*manifest.Source]candidates{}}, false
	add := func(c configuration, place rule.Place) {
		c.APIVersion = ""
		config, file := &Config{configuration: c, Source: place, input: in}, fileOf(place.Object)
		found.all, found.byFile[file] = found.all.with(config), found.byFile[file].with(config)
	}
	for _, o := range rule.Objects[configuration](in) {
		add(*o.View.(*configuration), rule.Place{Object: o})
		unreadable = unreadable || !o.Readable("")
	}
	for _, o := range rule.Objects[corev1.ConfigMap](in) {
		data := o.View.(*corev1.ConfigMap).Data
		for _, key := range slices.Sorted(maps.Keys(data)) {
			if !strings.Contains(data[key], configGroup+"/") || !strings.Contains(data[key], "Configuration") {
				continue
			}
			var c configuration
			if yaml.Unmarshal([]byte(data[key]), &c) != nil {
				unreadable = true
			} else if c.Kind == "Configuration" && strings.HasPrefix(c.APIVersion, configGroup+"/") {
				add(c, rule.Place{Object: o, Path: rule.Path("data").Key(key)})
			}
		}
	}
	if len(found.all) == 0 {
		found.all = candidates{{input: in}}
	}
	found.first = *found.all[0]
	found.first.Ambiguous = unreadable || len(found.all) > 1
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
