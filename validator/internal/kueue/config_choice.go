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
)

// configs holds the input's Configurations. Overlays make several ordinary.
type configs struct {
	rule.Variants[*Config]
	// holders are the files that have one, and unreadable those with one that cannot be read in full.
	holders, unreadable map[*manifest.Source]bool
}

// ConfigOf returns the Config that the object being checked meets.
func ConfigOf(p *rule.Pass) *Config { return rule.Memo(p.Input, readConfigs).Pick(p) }

// ConfigIsCertain is false if the object may instead meet a Configuration that cannot be read.
func ConfigIsCertain(p *rule.Pass) bool {
	found, file := rule.Memo(p.Input, readConfigs), p.Root().Text.Source
	if found.holders[file] {
		return !found.unreadable[file]
	}
	return len(found.unreadable) == 0
}

func readConfigs(in *rule.Input) *configs {
	found := &configs{holders: map[*manifest.Source]bool{}, unreadable: map[*manifest.Source]bool{}}
	found.Name = "Configuration of Kueue"
	add := func(c configuration, place rule.Place) {
		c.normalize()
		file := place.Object.Text.Source
		found.holders[file] = true
		found.Add(file, &Config{configuration: c, Source: place, input: in}, func(other *Config) bool { return reflect.DeepEqual(other.configuration, c) })
	}
	for _, o := range rule.Objects[configuration](in) {
		add(*o.View.(*configuration), rule.Place{Object: o})
		if !o.Readable("") {
			found.unreadable[o.Text.Source] = true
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
				found.unreadable[o.Text.Source] = true
			} else if c.Kind == "Configuration" && strings.HasPrefix(c.APIVersion, configGroup+"/") {
				add(c, rule.Place{Object: o, Path: rule.Path("data").Key(key)})
			}
		}
	}
	if len(found.Distinct) == 0 {
		found.Distinct = []*Config{{input: in}}
	}
	return found
}
