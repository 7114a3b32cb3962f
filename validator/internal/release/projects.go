package release

import "slices"

// Project is an upstream project whose kinds are checked, by the name that messages call it.
type Project string

// The projects.
const (
	JobSet           Project = "JobSet"
	Kueue            Project = "Kueue"
	LeaderWorkerSet  Project = "LeaderWorkerSet"
	Trainer          Project = "Kubeflow Trainer"
	KubeRay          Project = "KubeRay"
	TrainingOperator Project = "Kubeflow Training Operator"
	MPIOperator      Project = "MPI Operator"
	AppWrapper       Project = "AppWrapper"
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
	// Contested is the apiVersion and kind of a CRD that the project ships, and that has the name of another project's.
	// A cluster holds one of the two. The other one is checked.
	Contested [2]string
	// Required is set if the cluster cannot be without the project.
	Required bool
	// Releases are the supported ones, oldest first. Their Project is filled in.
	Releases []Release
	// Differences says what is known to set an unsupported v0 release apart from its neighbour. An entry is by
	// minor release, and also holds for those before it, back to the nearest supported one.
	Differences map[int]string
}

// Upstreams lists the projects.
var Upstreams = []Upstream{
	{
		Project: JobSet, ID: "jobset", Group: "jobset.x-k8s.io", Required: true,
		Module: "sigs.k8s.io/jobset", CRDs: "config/components/crd/bases/*.yaml", Gates: "pkg/features/features.go",
		Releases: []Release{{Minor: 8}, {Minor: 10, Patch: 1}, {Minor: 11, Patch: 1}, {Minor: 12, Default: true}, {Minor: 13}},
		Differences: map[int]string{
			7: "it has no dependsOn",
			9: "it puts no priority label on Pods, so a negative priority does no harm",
		},
	},
	{
		Project: Kueue, ID: "kueue", Group: "kueue.x-k8s.io",
		Module: "sigs.k8s.io/kueue", CRDs: "config/components/crd/bases/*.yaml", Gates: "pkg/features/kube_features.go",
		Releases: []Release{{Minor: 17, Patch: 8}, {Minor: 18, Patch: 3}, {Minor: 19, Patch: 2, Default: true}},
		Differences: map[int]string{
			14: "it serves no v1beta2, and before v0.14 topology-aware scheduling is off by default",
			16: "it has no admission gates or nested slices, and fair sharing may preempt otherwise",
		},
	},
	// The rest are at the releases that the default Kueue is built against.
	{
		Project: LeaderWorkerSet, ID: "lws", Group: "leaderworkerset.x-k8s.io",
		Module: "sigs.k8s.io/lws", CRDs: "config/crd/bases/leaderworkerset.*.yaml",
		Releases: []Release{{Minor: 9, Default: true}},
	},
	{
		Project: Trainer, ID: "trainer", Group: "trainer.kubeflow.org",
		Module: "github.com/kubeflow/trainer/v2", CRDs: "manifests/base/crds/trainer.*.yaml",
		Releases: []Release{{Major: 2, Minor: 2, Patch: 1, Default: true}},
	},
	{
		Project: KubeRay, ID: "kuberay", Group: "ray.io",
		Module: "github.com/ray-project/kuberay/ray-operator", CRDs: "config/crd/bases/*.yaml", Gates: "pkg/features/features.go",
		Releases: []Release{{Major: 1, Minor: 6, Patch: 2, Default: true}},
	},
	{
		// Kueue needs the MPI Operator's MPIJob.
		Project: TrainingOperator, ID: "training-operator", Contested: [2]string{"kubeflow.org/v1", "MPIJob"},
		Module: "github.com/kubeflow/training-operator", CRDs: "manifests/base/crds/kubeflow.org_[^m]*.yaml",
		Releases: []Release{{Major: 1, Minor: 9, Patch: 3, Default: true}},
	},
	{
		Project: MPIOperator, ID: "mpi-operator",
		Module: "github.com/kubeflow/mpi-operator", CRDs: "manifests/base/kubeflow.org_mpijobs.yaml",
		Releases: []Release{{Minor: 8, Patch: 2, Default: true}},
	},
	{
		Project: AppWrapper, ID: "appwrapper", Group: "workload.codeflare.dev",
		Module: "github.com/project-codeflare/appwrapper", CRDs: "config/crd/bases/*.yaml",
		Releases: []Release{{Major: 1, Minor: 2, Patch: 2, Default: true}},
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

// Contests returns the project that may serve a type in place of the one that is checked.
func Contests(apiVersion, kind string) (Project, bool) {
	for _, upstream := range Upstreams {
		if upstream.Contested == [2]string{apiVersion, kind} {
			return upstream.Project, true
		}
	}
	return "", false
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
