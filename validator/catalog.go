package validator

import (
	"maps"
	"slices"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// Rule describes one kind of finding.
type Rule struct {
	ID       string          `json:"id"`
	Stage    report.Stage    `json:"stage"`
	Severity report.Severity `json:"severity"`
	// Summary says what is wrong, and Advice what to do.
	Summary string `json:"summary"`
	Advice  string `json:"advice"`
	// Explains lists what a cluster prints for this mistake. A "*" stands for any text.
	Explains []string `json:"explains,omitempty"`
	// Releases names the releases that have the rule, such as "JobSet v0.13 and later". It is empty for all.
	Releases string `json:"releases,omitempty"`
}

// Rules lists every rule.
func Rules() []Rule {
	described := make([]Rule, len(rules))
	for i, r := range rules {
		described[i] = Rule{
			ID: r.ID, Stage: r.Stage, Severity: r.Severity(), Summary: r.Summary, Advice: r.Advice,
			Explains: slices.Clone(r.Explains), Releases: r.Releases.String(),
		}
	}
	return described
}

// Release is a release of a project that a Request can choose.
type Release struct {
	// Project is a name such as "JobSet" or "Kueue".
	Project string `json:"project"`
	Version string `json:"version"`
	Default bool   `json:"default"`
	Gates   []Gate `json:"gates"`
	// ID is the project's key in Request.Releases, such as "jobset".
	ID string `json:"id"`
}

// Gate is a feature gate that a Request can set.
type Gate struct {
	Name    string `json:"name"`
	Default bool   `json:"default"`
}

// Releases lists the supported releases, oldest first.
func Releases() []Release {
	var releases []Release
	for _, r := range release.Supported {
		described := Release{Project: string(r.Project), Version: r.Version(), Default: r.Default, Gates: []Gate{}, ID: r.Project.Upstream().ID}
		for _, name := range slices.Sorted(maps.Keys(r.Gates())) {
			if gate := r.Gates()[name]; !gate.Locked {
				described.Gates = append(described.Gates, Gate{name, gate.Default})
			}
		}
		releases = append(releases, described)
	}
	return releases
}
