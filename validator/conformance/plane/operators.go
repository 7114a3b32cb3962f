package plane

import (
	"path"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
)

// Operator is a project that adds kinds to the cluster.
type Operator struct {
	// Name starts the name of its program and of its webhook configurations.
	Name string
	// Group is the API group of its kinds.
	Group string

	// module is PATH@VERSION. The other paths are inside it.
	module string
	// crds is a pattern for its CRD files, and webhooks the file of its webhook configurations, if it has any.
	crds, webhooks string
	// main is the package of its program. If it is empty, the program is the file in hosts that has the operator's name.
	main string
	// configuration is the apiVersion of its Configuration. A program without one takes flags.
	configuration string
	flags         []string
	// frameworks are the names of its kinds in Kueue's Configuration.
	frameworks []string
	// release is set for JobSet and Kueue.
	release release.Release
}

// The names of the operators that every plane has.
const (
	JobSet = "jobset"
	Kueue  = "kueue"
)

// OtherOperators are those of the other kinds that Kueue admits, at the releases that its default release is built against.
var OtherOperators = []Operator{
	{
		Name: "lws", Group: "leaderworkerset.x-k8s.io", module: "sigs.k8s.io/lws@v0.9.0",
		crds: "config/crd/bases/*.yaml", webhooks: "config/webhook/manifests.yaml", main: "cmd",
		configuration: "config.lws.x-k8s.io/v1alpha1", frameworks: []string{"leaderworkerset"},
	},
	{
		Name: "trainer", Group: "trainer.kubeflow.org", module: "github.com/kubeflow/trainer/v2@v2.2.1",
		crds: "manifests/base/crds/trainer.*.yaml", webhooks: "manifests/base/webhook/manifests.yaml", main: "cmd/trainer-controller-manager",
		configuration: "config.trainer.kubeflow.org/v1alpha1", frameworks: []string{"trainjob"},
	},
	{
		Name: "kuberay", Group: "ray.io", module: "github.com/ray-project/kuberay/ray-operator@v1.6.2",
		crds: "config/crd/bases/*.yaml", main: ".",
		flags:      []string{"--metrics-addr=0", "--health-probe-bind-address=0", "--enable-leader-election=false", "--reconcile-concurrency=4"},
		frameworks: []string{"rayjob", "raycluster", "rayservice"},
	},
	{
		Name: "training-operator", Group: "kubeflow.org", module: "github.com/kubeflow/training-operator@v1.9.3",
		// Its own MPIJob is the older one.
		crds: "manifests/base/crds/kubeflow.org_[^m]*.yaml", webhooks: "manifests/base/webhook/manifests.yaml",
		frameworks: []string{"pytorchjob", "tfjob", "jaxjob", "paddlejob", "xgboostjob"},
	},
	{
		Name: "mpi-operator", Group: "kubeflow.org", module: "github.com/kubeflow/mpi-operator@v0.8.2",
		crds: "manifests/base/kubeflow.org_mpijobs.yaml", frameworks: []string{"mpijob"},
	},
	{
		Name: "appwrapper", Group: "workload.codeflare.dev", module: "github.com/project-codeflare/appwrapper@v1.2.2",
		crds: "config/crd/bases/*.yaml", webhooks: "config/webhook/manifests.yaml", frameworks: []string{"appwrapper"},
	},
}

// operatorsOf returns JobSet's operator and, if the cluster has it, Kueue's.
func operatorsOf(cluster release.Cluster) []Operator {
	const crds, webhooks = "config/components/crd/bases/*.yaml", "config/components/webhook/manifests.yaml"
	jobSet, kueue := cluster.Of(release.JobSet), cluster.Of(release.Kueue)
	operators := []Operator{{
		Name: JobSet, Group: "jobset.x-k8s.io", module: jobSet.Module(), crds: crds, webhooks: webhooks, main: ".",
		configuration: "config.jobset.x-k8s.io/v1alpha1", frameworks: []string{"jobset"}, release: jobSet,
	}}
	if kueue.Installed() {
		operators = append(operators, Operator{
			Name: Kueue, Group: "kueue.x-k8s.io", module: kueue.Module(), crds: crds, webhooks: webhooks, main: "cmd/kueue",
			configuration: "config.kueue.x-k8s.io/v1beta2", release: kueue,
		})
	}
	return operators
}

// program is the file name of its program: "lws-v0.9.0".
func (o Operator) program() string {
	_, version, _ := strings.Cut(o.module, "@")
	return o.Name + "-" + version
}

// mainPackage returns the import path of its program.
func (o Operator) mainPackage() string {
	module, _, _ := strings.Cut(o.module, "@")
	return path.Join(module, o.main)
}
