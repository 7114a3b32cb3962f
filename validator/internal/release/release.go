// Package release describes the cluster that a check answers for: its release of each project, and their feature gates.
package release

import (
	"fmt"
	"strconv"
)

// Release is one supported minor release. The zero value is a project that is not installed.
type Release struct {
	Project Project
	// Major, Minor and Patch are the version that the release's data comes from.
	Major, Minor, Patch int
	Default             bool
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
	return "v" + strconv.Itoa(r.Major) + "." + strconv.Itoa(r.Minor)
}

// String is "JobSet v0.12".
func (r Release) String() string { return string(r.Project) + " " + r.Version() }

// Slug names the release's generated files: "jobset-v0.12".
func (r Release) Slug() string { return r.Project.Upstream().ID + "-" + r.Version() }

// Module is the Go module and version that the release's data comes from.
func (r Release) Module() string {
	return fmt.Sprintf("%s@%s.%d", r.Project.Upstream().Module, r.Version(), r.Patch)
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
