// Package trainjob is Kubeflow Trainer's TrainJob, and the runtimes from which it gets a JobSet.
package trainjob

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	jobsetapi "sigs.k8s.io/jobset/api/jobset/v1alpha2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/start"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
)

const (
	group       = "trainer.kubeflow.org"
	controller  = group + "/trainjob-controller"
	ownKind     = "TrainingRuntime"
	clusterKind = "ClusterTrainingRuntime"

	// stepLabel tells Trainer which of a runtime's replicated jobs is which.
	stepLabel   = group + "/trainjob-ancestor-step"
	trainerStep = "trainer"
	datasetStep = "dataset-initializer"
	modelStep   = "model-initializer"
	// nodeName is the container that trains, and an MPI runtime's job of workers.
	nodeName     = "node"
	launcherName = "launcher"
)

// Places in a TrainJob.
const (
	runtimeRefPath  rule.Path = "spec.runtimeRef"
	runtimeNamePath           = runtimeRefPath + ".name"
	trainerPath     rule.Path = "spec.trainer"
	numNodesPath              = trainerPath + ".numNodes"
	resourcesPath             = trainerPath + ".resourcesPerNode"
	initializerPath rule.Path = "spec.initializer"
	patchesPath     rule.Path = "spec.runtimePatches"
	suspendPath     rule.Path = "spec.suspend"
	managedByPath   rule.Path = "spec.managedBy"
)

// Places in a runtime.
const (
	policyPath      rule.Path = "spec.mlPolicy"
	templatePath    rule.Path = "spec.template"
	runtimeJobsPath           = templatePath + ".spec.replicatedJobs"
)

// Package holds the kinds and their rules.
var Package = rule.Package{
	Kinds: []*rule.Kind{
		{
			GroupKind:   schema.GroupKind{Group: group, Kind: "TrainJob"},
			Integration: workload.Integration{Framework: group + "/trainjob", SkipsGroups: true, Patched: true},
			NewView:     rule.View[trainJob],
			Default:     rule.For(applyDefaults),
			Workloads:   rule.Adapter(adapt),
			Children:    children,
			Checks:      map[*rule.Rule]func(*rule.Pass){start.UnsuspendRefused: start.ForHandover(checkNoEmptyValues)},
			NameParts:   []rule.Path{runtimeJobsPath + "[*].name", templatePath + ".spec.network.subdomain"},
		},
		{GroupKind: schema.GroupKind{Group: group, Kind: ownKind}, NewView: rule.View[trainingRuntime]},
		{GroupKind: schema.GroupKind{Group: group, Kind: clusterKind}, NewView: rule.View[clusterTrainingRuntime]},
	},
	Rules: []*rule.Rule{
		runtimeInvalid, runtimeMissing, runtimeMismatch, patchInvalid, patchImmutable, variableReserved, tuneUnsupported, hostfileTooLarge, overrideIgnored,
	},
}

type trainJob struct {
	metav1.ObjectMeta `json:"metadata"`
	Spec              struct {
		RuntimeRef struct {
			Name     string `json:"name,omitempty"`
			APIGroup string `json:"apiGroup,omitempty"`
			Kind     string `json:"kind,omitempty"`
		} `json:"runtimeRef,omitzero"`
		Initializer *struct {
			Dataset *initializer `json:"dataset,omitempty"`
			Model   *initializer `json:"model,omitempty"`
		} `json:"initializer,omitempty"`
		Trainer   *trainer `json:"trainer,omitempty"`
		Patches   []patch  `json:"runtimePatches,omitempty"`
		Suspend   bool     `json:"suspend,omitempty"`
		ManagedBy *string  `json:"managedBy,omitempty"`
	} `json:"spec,omitzero"`
}

type trainer struct {
	Image          *string                      `json:"image,omitempty"`
	Command        []string                     `json:"command,omitempty"`
	Args           []string                     `json:"args,omitempty"`
	Env            []corev1.EnvVar              `json:"env,omitempty"`
	NumNodes       *int32                       `json:"numNodes,omitempty"`
	Resources      *corev1.ResourceRequirements `json:"resourcesPerNode,omitempty"`
	NumProcPerNode *int32                       `json:"numProcPerNode,omitempty"`
}

type initializer struct {
	Env       []corev1.EnvVar              `json:"env,omitempty"`
	SecretRef *corev1.LocalObjectReference `json:"secretRef,omitempty"`
}

// trainer returns the job's settings, which may all be empty.
func (t *trainJob) trainer() *trainer {
	if t.Spec.Trainer == nil {
		return &trainer{}
	}
	return t.Spec.Trainer
}

// initializerFor returns the settings for a step, or nil, with their path.
func (t *trainJob) initializerFor(step string) (*initializer, rule.Path) {
	switch {
	case t.Spec.Initializer == nil:
	case step == datasetStep:
		return t.Spec.Initializer.Dataset, initializerPath.Child("dataset")
	case step == modelStep:
		return t.Spec.Initializer.Model, initializerPath.Child("model")
	}
	return nil, ""
}

type patch struct {
	Manager string `json:"manager,omitempty"`
	Time    string `json:"time,omitempty"`
	// Spec stays untyped: the Go types of a JobSet write fields that a patch does not have.
	Spec map[string]any `json:"trainingRuntimeSpec,omitempty"`
}

// jobSetTemplate is a runtime's template, and what a patch changes of it.
type jobSetTemplate struct {
	metav1.ObjectMeta `json:"metadata"`
	Spec              jobsetapi.JobSetSpec `json:"spec"`
}

// Each kind of runtime has a view of its own, as objects are indexed by that.
type (
	trainingRuntime        struct{ runtimeView }
	clusterTrainingRuntime struct{ runtimeView }
)

type runtimeView struct {
	metav1.ObjectMeta `json:"metadata"`
	Spec              struct {
		Policy         *mlPolicy `json:"mlPolicy"`
		PodGroupPolicy struct {
			Coscheduling *struct{} `json:"coscheduling"`
			Volcano      *struct{} `json:"volcano"`
		} `json:"podGroupPolicy"`
		Template jobSetTemplate `json:"template"`
	} `json:"spec"`
}

func (r *runtimeView) runtime() *runtimeView { return r }

// viewOfRuntime returns the view of either kind of runtime, and nil for any other object.
func viewOfRuntime(o *rule.Object) *runtimeView {
	if view, ok := o.View.(interface{ runtime() *runtimeView }); ok {
		return view.runtime()
	}
	return nil
}

type mlPolicy struct {
	NumNodes *int32    `json:"numNodes"`
	Torch    *struct{} `json:"torch"`
	JAX      *struct{} `json:"jax"`
	XGBoost  *struct{} `json:"xgboost"`
	Flux     *struct{} `json:"flux"`
	MPI      *struct {
		Implementation string `json:"mpiImplementation"`
		SSHMountPath   string `json:"sshAuthMountPath"`
		LauncherIsNode bool   `json:"runLauncherAsNode"`
	} `json:"mpi"`
}

func (m mlPolicy) launcherIsNode() bool { return m.MPI != nil && m.MPI.LauncherIsNode }

func stepOf(job *jobsetapi.ReplicatedJob) string { return job.Template.Labels[stepLabel] }

func podSpecOf(job *jobsetapi.ReplicatedJob) *corev1.PodSpec { return &job.Template.Spec.Template.Spec }

// containerFor is the name of the container that Trainer sets up in a step's job, or "" for a step that it does not know.
func containerFor(step string) string {
	return map[string]string{trainerStep: nodeName, datasetStep: datasetStep, modelStep: modelStep}[step]
}

func indexOfContainer(containers []corev1.Container, name string) int {
	return slices.IndexFunc(containers, func(c corev1.Container) bool { return c.Name == name })
}

func hasContainer(spec *corev1.PodSpec, name string) bool {
	return indexOfContainer(spec.Containers, name) >= 0 || indexOfContainer(spec.InitContainers, name) >= 0
}
