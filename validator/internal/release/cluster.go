package release

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// Cluster is a choice of releases and gates.
type Cluster struct {
	JobSet, Kueue Release
	overrides     map[string]bool
}

// Choose returns the cluster for a request's settings. An empty version is the default release.
func Choose(jobSetVersion, kueueVersion string, gates map[string]bool) (Cluster, error) {
	cluster := Cluster{overrides: gates}
	var err error
	if cluster.JobSet, err = JobSet.find(jobSetVersion); err != nil {
		return Cluster{}, err
	}
	if kueueVersion != None {
		if cluster.Kueue, err = Kueue.find(kueueVersion); err != nil {
			return Cluster{}, fmt.Errorf("%w, or %s for a cluster without Kueue", err, None)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(gates)) {
		if err := cluster.checkGate(name, gates[name]); err != nil {
			return Cluster{}, err
		}
	}
	return cluster, nil
}

// find accepts "v0.12", "0.12" and any patch release of it.
func (p Project) find(version string) (Release, error) {
	var names []string
	wanted := "v" + strings.TrimPrefix(version, "v") + "."
	for _, r := range p.Releases() {
		if version == "" && r.Default || strings.HasPrefix(wanted, r.Version()+".") {
			return r, nil
		}
		names = append(names, r.Version())
	}
	return Release{}, fmt.Errorf("%s %q is not supported; use %s", p, version, phrase.Or(names))
}

// Of returns the cluster's release of a project.
func (c Cluster) Of(p Project) Release {
	if p == JobSet {
		return c.JobSet
	}
	return c.Kueue
}

// In reports whether the cluster's release is in the range.
func (c Cluster) In(r Range) bool { return r.Project == "" || r.holds(c.Of(r.Project)) }

// Gate reports whether a feature gate is on. One that the cluster's releases lack is off.
func (c Cluster) Gate(name string) bool {
	gate, known := c.gate(name)
	if on, set := c.overrides[name]; set {
		return on
	}
	return known && gate.Default
}

// HasGate reports whether one of the cluster's releases knows the gate.
func (c Cluster) HasGate(name string) bool {
	_, known := c.gate(name)
	return known
}

// Changed returns the gates that are not at their defaults, sorted.
func (c Cluster) Changed() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(c.overrides)), func(name string) bool {
		gate, _ := c.gate(name)
		return gate.Default == c.overrides[name]
	})
}

func (c Cluster) gate(name string) (Gate, bool) {
	if gate, ok := c.JobSet.Gates()[name]; ok {
		return gate, true
	}
	gate, ok := c.Kueue.Gates()[name]
	return gate, ok
}

func (c Cluster) checkGate(name string, on bool) error {
	if gate, ok := c.gate(name); ok {
		if gate.Locked && on != gate.Default {
			return fmt.Errorf("the feature gate %s is locked to %t in this release", name, gate.Default)
		}
		return nil
	}
	var others []string
	for _, r := range Supported {
		if _, ok := r.Gates()[name]; ok {
			others = append(others, r.String())
		}
	}
	if len(others) > 0 {
		return fmt.Errorf("the feature gate %s is not in the chosen releases; it is in %s", name, phrase.And(others))
	}
	known := slices.Concat(slices.Sorted(maps.Keys(c.JobSet.Gates())), slices.Sorted(maps.Keys(c.Kueue.Gates())))
	if near, ok := phrase.Nearest(name, known); ok {
		return fmt.Errorf("unknown feature gate %q; did you mean %s?", name, near)
	}
	return fmt.Errorf("unknown feature gate %q: neither JobSet nor Kueue has it", name)
}

// Switch offers to check with this release.
func (r Release) Switch() report.Switch {
	settings := report.Switch{Title: "Check with " + r.String()}
	if r.Project == JobSet {
		settings.JobSetVersion = r.Version()
	} else {
		settings.KueueVersion = r.Version()
	}
	return settings
}

// SwitchInto offers the range's release that is nearest to the cluster's.
func (c Cluster) SwitchInto(r Range) report.Switch {
	releases := slices.DeleteFunc(r.Project.Releases(), func(candidate Release) bool { return !r.holds(candidate) })
	if current := c.Of(r.Project); current.Installed() && current.Minor < r.From {
		return releases[0].Switch()
	}
	return releases[len(releases)-1].Switch()
}

// SwitchGate offers to check with a gate on or off.
func SwitchGate(name string, on bool) report.Switch {
	state := "off"
	if on {
		state = "on"
	}
	return report.Switch{Title: "Check with " + name + " " + state, FeatureGates: map[string]bool{name: on}}
}
