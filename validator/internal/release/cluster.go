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
	// releases holds one for each project that is installed, in the order of Upstreams.
	releases []Release
	// gates holds the gates of them all, and overrides the request's settings.
	gates     map[string]Gate
	overrides map[string]bool
}

// Versions maps a project's ID to its release, such as "v0.12", or to None. A project that it leaves out has its default.
type Versions map[string]string

// Choose returns the cluster for a request's settings.
func Choose(versions Versions, gates map[string]bool) (Cluster, error) {
	cluster := Cluster{gates: map[string]Gate{}, overrides: gates}
	var ids []string
	for _, upstream := range Upstreams {
		ids = append(ids, upstream.ID)
		version := strings.TrimSpace(versions[upstream.ID])
		if version == None && !upstream.Required {
			continue
		}
		r, err := upstream.Project.find(version)
		if err != nil && !upstream.Required {
			err = fmt.Errorf("%w, or %s for a cluster without %s", err, None, upstream.Project)
		}
		if err != nil {
			return Cluster{}, fmt.Errorf("%w%s", err, upstream.Project.neighbourAdvice(version))
		}
		cluster.releases = append(cluster.releases, r)
	}
	// Where two projects have a gate of one name, the earlier project's counts.
	for _, r := range slices.Backward(cluster.releases) {
		maps.Copy(cluster.gates, r.Gates())
	}
	for _, id := range slices.Sorted(maps.Keys(versions)) {
		if !slices.Contains(ids, id) {
			return Cluster{}, fmt.Errorf("no project is named %s; use %s", phrase.Value(id), phrase.Or(ids))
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

// Releases returns the release of each project that the cluster has.
func (c Cluster) Releases() []Release { return c.releases }

// Of returns the cluster's release of a project.
func (c Cluster) Of(p Project) Release {
	for _, r := range c.releases {
		if r.Project == p {
			return r
		}
	}
	return Release{}
}

// In reports whether the cluster's release is in the range.
func (c Cluster) In(r Range) bool { return r.Project == "" || r.holds(c.Of(r.Project)) }

// Gate reports whether a feature gate is on. One that the cluster's releases lack is off.
func (c Cluster) Gate(name string) bool {
	gate, known := c.gates[name]
	if on, set := c.overrides[name]; set {
		return on
	}
	return known && gate.Default
}

// HasGate reports whether one of the cluster's releases knows the gate.
func (c Cluster) HasGate(name string) bool {
	_, known := c.gates[name]
	return known
}

// Changed returns the gates that are not at their defaults, sorted.
func (c Cluster) Changed() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(c.overrides)), func(name string) bool {
		return c.gates[name].Default == c.overrides[name]
	})
}

func (c Cluster) checkGate(name string, on bool) error {
	if gate, ok := c.gates[name]; ok {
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
	if near, ok := phrase.Nearest(name, slices.Sorted(maps.Keys(c.gates))); ok {
		return fmt.Errorf("unknown feature gate %q; did you mean %s?", name, near)
	}
	return fmt.Errorf("unknown feature gate %q: neither JobSet nor Kueue has it", name)
}

// Switch offers to check with this release.
func (r Release) Switch() report.Switch {
	settings := report.Switch{Title: "Check with " + r.String()}
	switch r.Project {
	case JobSet:
		settings.JobSetVersion = r.Version()
	case Kueue:
		settings.KueueVersion = r.Version()
	default:
		settings.Releases = Versions{r.Project.Upstream().ID: r.Version()}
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
