package release

import "slices"

// Project is an upstream project whose kinds are checked, by the name that messages call it.
type Project string

// The projects.
const (
	JobSet Project = "JobSet"
	Kueue  Project = "Kueue"
)

// Upstream says where a project's data comes from. "go generate" derives each release's schemas and gates from it.
type Upstream struct {
	Project Project
	// ID is the name that a request chooses the project's release under.
	ID string
	// Group is the API group that has no kinds but the project's. It is empty if the project shares its group.
	Group string
	// Module is the Go module. CRDs is a pattern of files in it, and Gates the file that lists its feature gates, if any.
	Module, CRDs, Gates string
	// Required is set if the cluster cannot be without the project.
	Required bool
	// Releases are the supported ones, oldest first. Their Project is filled in.
	Releases []Release
}

// Upstreams lists the projects.
var Upstreams = []Upstream{
	{
		Project: JobSet, ID: "jobset", Group: "jobset.x-k8s.io", Required: true,
		Module: "sigs.k8s.io/jobset", CRDs: "config/components/crd/bases/*.yaml", Gates: "pkg/features/features.go",
		Releases: []Release{{Minor: 8}, {Minor: 10, Patch: 1}, {Minor: 12, Default: true}, {Minor: 13}},
	},
	{
		Project: Kueue, ID: "kueue", Group: "kueue.x-k8s.io",
		Module: "sigs.k8s.io/kueue", CRDs: "config/components/crd/bases/*.yaml", Gates: "pkg/features/kube_features.go",
		Releases: []Release{{Minor: 17, Patch: 8}, {Minor: 19, Patch: 2, Default: true}},
	},
}

// Supported lists the releases of all projects.
var Supported = func() (all []Release) {
	for _, upstream := range Upstreams {
		all = append(all, upstream.Project.Releases()...)
	}
	return all
}()

// Upstream returns the project's row of Upstreams.
func (p Project) Upstream() Upstream {
	for _, upstream := range Upstreams {
		if upstream.Project == p {
			return upstream
		}
	}
	return Upstream{}
}

// Releases returns the project's supported releases, oldest first.
func (p Project) Releases() []Release {
	releases := slices.Clone(p.Upstream().Releases)
	for i := range releases {
		releases[i].Project = p
	}
	return releases
}

// OwnerOf returns the project that defines all the kinds of an API group.
func OwnerOf(group string) (Project, bool) {
	for _, upstream := range Upstreams {
		if group != "" && upstream.Group == group {
			return upstream.Project, true
		}
	}
	return "", false
}
