// Package kubeflow is the jobs of the Kubeflow Training Operator and of the MPI Operator. Each is a map from roles to replicated Pods.
package kubeflow

import (
	"iter"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/operator"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
)

const group = "kubeflow.org"

// The roles that rules tell apart.
const (
	chief    = "Chief"
	launcher = "Launcher"
	master   = "Master"
	worker   = "Worker"
)

const (
	runPolicyPath rule.Path = "spec.runPolicy"
	managedByPath           = runPolicyPath + ".managedBy"
)

// A framework is what sets one of the kinds apart.
type framework struct {
	kind string
	// field holds the roles.
	field string
	// roles are those that Kueue counts, in its order.
	roles []string
	// container is the name of the one that trains. The operator gives it a port.
	container, portName string
	port                int32
	restartPolicy       corev1.RestartPolicy
}

var (
	pyTorch    = &framework{"PyTorchJob", "pytorchReplicaSpecs", []string{master, worker}, "pytorch", "pytorchjob-port", 23456, corev1.RestartPolicyOnFailure}
	tensorFlow = &framework{"TFJob", "tfReplicaSpecs", []string{chief, master, "PS", worker, "Evaluator"}, "tensorflow", "tfjob-port", 2222,
		corev1.RestartPolicyNever}
	jax     = &framework{"JAXJob", "jaxReplicaSpecs", []string{worker}, "jax", "jaxjob-port", 6666, corev1.RestartPolicyNever}
	xgBoost = &framework{"XGBoostJob", "xgbReplicaSpecs", []string{master, worker}, "xgboost", "xgboostjob-port", 9999, corev1.RestartPolicyNever}
	paddle  = &framework{"PaddleJob", "paddleReplicaSpecs", []string{master, worker}, "paddle", "master", 36543, corev1.RestartPolicyOnFailure}
	mpi     = &framework{kind: "MPIJob", field: "mpiReplicaSpecs", roles: []string{launcher, worker}, restartPolicy: corev1.RestartPolicyNever}
)

// Package holds the kinds and their rules.
var Package = rule.Package{
	Kinds: []*rule.Kind{
		kind[pyTorchJob](pyTorch), kind[tfJob](tensorFlow), kind[jaxJob](jax), kind[xgBoostJob](xgBoost), kind[paddleJob](paddle), kind[mpiJob](mpi),
	},
	Rules: []*rule.Rule{roleInvalid, roleReplicasInvalid, roleContainerMissing, runPolicyInvalid, roleNotCounted, restartPolicyIgnored},
}

func kind[T any](f *framework) *rule.Kind {
	on := func(check func(*rule.Pass, job)) func(*rule.Pass) {
		return func(p *rule.Pass) { check(p, f.jobOf(p.Object)) }
	}
	// The MPI Operator has no webhook.
	validating := func(check func(*rule.Pass, job)) func(*rule.Pass) {
		return on(func(p *rule.Pass, j job) {
			if f != mpi {
				check(p, j)
			} else if j.manager() != multiKueue {
				check(operator.InController(p), j)
			}
		})
	}
	return &rule.Kind{
		GroupKind:   schema.GroupKind{Group: group, Kind: f.kind},
		Integration: workload.Integration{Framework: group + "/" + strings.ToLower(f.kind), PodsAfterAdmission: true, SkipsGroups: f != mpi, NoPrebuilt: f == jax},
		NewView:     rule.View[T],
		Workloads:   func(p *rule.Pass) []workload.Workload { return []workload.Workload{f.jobOf(p.Object).workload()} },
		Children:    func(p *rule.Pass) []*rule.Object { return children(p, f.jobOf(p.Object)) },
		Checks: map[*rule.Rule]func(*rule.Pass){
			operator.NameRefused: validating(checkName),
			roleInvalid:          validating(checkRoles),
			roleReplicasInvalid:  validating(checkReplicas),
			roleContainerMissing: validating(checkContainers),
			runPolicyInvalid:     validating(checkRunPolicy),
			roleNotCounted:       on(checkRolesAreCounted),
			restartPolicyIgnored: on(checkRestartPolicies),
		},
	}
}

// Each kind has a view of its own, as objects are indexed by that.
type (
	pyTorchJob struct{ view }
	tfJob      struct{ view }
	jaxJob     struct{ view }
	xgBoostJob struct{ view }
	paddleJob  struct{ view }
	mpiJob     struct{ view }
)

// view has the fields of all the kinds. Pruning leaves an object only those of its own.
type view struct {
	metav1.ObjectMeta `json:"metadata"`
	Spec              struct {
		RunPolicy runPolicy `json:"runPolicy"`

		PyTorch    map[string]*replicaSpec `json:"pytorchReplicaSpecs,omitempty"`
		TensorFlow map[string]*replicaSpec `json:"tfReplicaSpecs,omitempty"`
		JAX        map[string]*replicaSpec `json:"jaxReplicaSpecs,omitempty"`
		XGBoost    map[string]*replicaSpec `json:"xgbReplicaSpecs,omitempty"`
		Paddle     map[string]*replicaSpec `json:"paddleReplicaSpecs,omitempty"`
		MPI        map[string]*replicaSpec `json:"mpiReplicaSpecs,omitempty"`

		NprocPerNode  *string `json:"nprocPerNode,omitempty"`
		ElasticPolicy *struct {
			NProcPerNode *int32 `json:"nProcPerNode,omitempty"`
		} `json:"elasticPolicy,omitempty"`
		SlotsPerWorker   *int32 `json:"slotsPerWorker,omitempty"`
		SSHAuthMountPath string `json:"sshAuthMountPath,omitempty"`
	} `json:"spec"`
}

func (v *view) common() *view { return v }

type runPolicy struct {
	CleanPodPolicy          *string `json:"cleanPodPolicy,omitempty"`
	TTLSecondsAfterFinished *int32  `json:"ttlSecondsAfterFinished,omitempty"`
	ActiveDeadlineSeconds   *int64  `json:"activeDeadlineSeconds,omitempty"`
	BackoffLimit            *int32  `json:"backoffLimit,omitempty"`
	SchedulingPolicy        *struct {
		PriorityClass string `json:"priorityClass,omitempty"`
	} `json:"schedulingPolicy,omitempty"`
	Suspend   bool    `json:"suspend,omitempty"`
	ManagedBy *string `json:"managedBy,omitempty"`
}

type replicaSpec struct {
	Replicas      *int32                 `json:"replicas,omitempty"`
	Template      corev1.PodTemplateSpec `json:"template"`
	RestartPolicy corev1.RestartPolicy   `json:"restartPolicy,omitempty"`
}

// A job is an object of any of the kinds.
type job struct {
	*framework
	*view
	specs map[string]*replicaSpec
}

func (f *framework) jobOf(o *rule.Object) job {
	j := job{framework: f, view: o.View.(interface{ common() *view }).common()}
	for _, specs := range []map[string]*replicaSpec{j.Spec.PyTorch, j.Spec.TensorFlow, j.Spec.JAX, j.Spec.XGBoost, j.Spec.Paddle, j.Spec.MPI} {
		if specs != nil {
			j.specs = specs
		}
	}
	return j
}

func (j job) rolesPath() rule.Path { return rule.Path("spec").Child(j.field) }

// A role is one entry of a job's map.
type role struct {
	*replicaSpec
	name string
	path rule.Path
}

func (r role) templatePath() rule.Path   { return r.path.Child("template") }
func (r role) containersPath() rule.Path { return r.path.Child("template", "spec", "containers") }
func (r role) replicasPath() rule.Path   { return r.path.Child("replicas") }

// known yields the roles that Kueue counts.
func (j job) known() iter.Seq[role] { return j.named(j.roles) }

// unknown yields the other roles.
func (j job) unknown() iter.Seq[role] {
	return j.named(slices.DeleteFunc(slices.Sorted(maps.Keys(j.specs)), func(name string) bool { return slices.Contains(j.roles, name) }))
}

// running returns the roles that get Pods. Only a TFJob may have others than the known ones.
func (j job) running() []role {
	roles := slices.Collect(j.known())
	if j.framework == tensorFlow {
		return slices.AppendSeq(roles, j.unknown())
	}
	return roles
}

func (j job) named(names []string) iter.Seq[role] {
	return func(yield func(role) bool) {
		for _, name := range names {
			if spec := j.specs[name]; spec != nil && !yield(role{spec, name, j.rolesPath().Key(name)}) {
				return
			}
		}
	}
}
