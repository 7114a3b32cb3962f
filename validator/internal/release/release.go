// Package release describes the cluster that a check answers for: its JobSet and Kueue releases and their feature gates.
package release

import (
	"fmt"
	"strconv"
	"strings"
)

// Project is JobSet or Kueue.
type Project string

// The projects.
const (
	JobSet Project = "JobSet"
	Kueue  Project = "Kueue"
)

// Release is one supported minor release. The zero value is a project that is not installed.
type Release struct {
	Project Project
	// Minor and Patch are the version that the release's data comes from: v0.Minor.Patch.
	Minor, Patch int
	Default      bool
}

// Supported lists the releases, oldest first. "go generate" derives each one's schemas and gates.
var Supported = []Release{
	{Project: JobSet, Minor: 8},
	{Project: JobSet, Minor: 10, Patch: 1},
	{Project: JobSet, Minor: 12, Default: true},
	{Project: JobSet, Minor: 13},
	{Project: Kueue, Minor: 17, Patch: 8},
	{Project: Kueue, Minor: 19, Patch: 2, Default: true},
}

// None is the version of a project that is not installed.
const None = "none"

// Installed is false for a project that the cluster lacks.
func (r Release) Installed() bool { return r.Project != "" }

// Version is the name that users choose the release by: "v0.12".
func (r Release) Version() string {
	if !r.Installed() {
		return None
	}
	return "v0." + strconv.Itoa(r.Minor)
}

// String is "JobSet v0.12".
func (r Release) String() string { return string(r.Project) + " " + r.Version() }

// Slug names the release's generated files: "jobset-v0.12".
func (r Release) Slug() string { return strings.ToLower(string(r.Project)) + "-" + r.Version() }

// Module is the Go module and version that the release's data comes from.
func (r Release) Module() string {
	return fmt.Sprintf("sigs.k8s.io/%s@v0.%d.%d", strings.ToLower(string(r.Project)), r.Minor, r.Patch)
}

// Releases returns the project's supported releases, oldest first.
func (p Project) Releases() []Release {
	var releases []Release
	for _, r := range Supported {
		if r.Project == p {
			releases = append(releases, r)
		}
	}
	return releases
}

// Range is a span of one project's releases. The zero value holds for every cluster.
type Range struct {
	Project Project
	// From is the first minor release. Until is the first one after the span, or 0.
	From, Until int
}

// Any is every cluster that has the project.
func (p Project) Any() Range { return Range{Project: p} }

// Since is v0.minor and later.
func (p Project) Since(minor int) Range { return Range{Project: p, From: minor} }

// Before is the releases older than v0.minor.
func (p Project) Before(minor int) Range { return Range{Project: p, Until: minor} }

func (r Range) holds(release Release) bool {
	return release.Installed() && release.Minor >= r.From && (r.Until == 0 || release.Minor < r.Until)
}

// String is "JobSet v0.13 and later", or "" for every cluster.
func (r Range) String() string {
	switch {
	case r.From > 0 && r.Until > 0:
		return fmt.Sprintf("%s from v0.%d, before v0.%d", r.Project, r.From, r.Until)
	case r.From > 0:
		return fmt.Sprintf("%s v0.%d and later", r.Project, r.From)
	case r.Until > 0:
		return fmt.Sprintf("%s before v0.%d", r.Project, r.Until)
	}
	return string(r.Project)
}

// Default returns the release that a request gets unless it chooses. Its Go types are the ones linked in.
func (p Project) Default() Release {
	r, _ := p.find("")
	return r
}
