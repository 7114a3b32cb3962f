package kubeflow

import (
	"fmt"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/utils/ptr"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/operator"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

func checkName(p *rule.Pass, j job) {
	if j.framework != mpi {
		operator.CheckName(p, "the Training Operator", validation.DNS1035LabelMaxLength)
		return
	}
	// The last worker's host name must be a label, even if there is no worker.
	last := 0
	if spec := j.specs[worker]; spec != nil {
		last = max(0, int(ptr.Deref(spec.Replicas, 1))-1)
	}
	operator.CheckName(p, "the MPI Operator", validation.DNS1035LabelMaxLength-len("-worker-"+strconv.Itoa(last)))
}

var roleInvalid = &rule.Rule{
	ID: "role-invalid", Stage: rule.Apply,
	Summary: "A Kubeflow job has a role that its kind does not know, or lacks one that it needs.",
	Advice:  "Use the kind's own roles, spelt with their capitals, such as Master and Worker.",
	Explains: []string{
		"ReplicaSpecs[*]: Unsupported value: *: supported values:", "ReplicaSpecs[Master]: Required value: must be present",
		"must not have more than 1 Chief or Master role", "must be configured if elastic policy is used", "must have Launcher replica spec",
		"ReplicaSpecs: Required value: must be required",
	},
}

func checkRoles(p *rule.Pass, j job) {
	if !p.Has("spec") && j.framework != mpi {
		p.Errorf("spec", "A %s needs a spec, with its roles under %s.", j.kind, j.rolesPath().Last()).DependsOn("spec")
	}
	// A role that is only misspelt is not also missing.
	meant := map[string]bool{}
	for r := range j.unknown() {
		near, _ := phrase.Nearest(r.name, j.roles)
		switch meant[near] = true; {
		case j.framework == tensorFlow:
		case j.framework != mpi:
			j.suggestRole(p.Errorf(r.path, "A %s has no role %s.", j.kind, phrase.Value(r.name)), r)
		case near == launcher && j.specs[launcher] == nil:
			j.suggestRole(p.Errorf(r.path, "An MPIJob needs a Launcher, and %s is not one.", phrase.Value(r.name)), r)
		default:
			j.suggestRole(p.Warnf(r.path, "The MPI Operator creates no Pods for the role %s.", phrase.Value(r.name)), r)
		}
	}
	needs := func(name, who string) {
		if j.specs[name] == nil && !meant[name] && p.Has(j.rolesPath()) {
			p.Errorf(j.rolesPath(), "%s needs a %s role. Add one.", who, name).AtKey().DependsOn(j.rolesPath().Key(name))
		}
	}
	switch {
	case j.framework == mpi:
		needs(launcher, "An MPIJob")
	case j.framework == xgBoost:
		needs(master, "An XGBoostJob")
	case j.framework == pyTorch && j.Spec.ElasticPolicy != nil:
		needs(worker, "A PyTorchJob with an elasticPolicy")
	case j.framework == tensorFlow && j.specs[chief] != nil && j.specs[master] != nil:
		p.Errorf(j.rolesPath().Key(master), "A TFJob has a Chief or a Master, not both. Remove one.").AtKey().
			See(p.Object, j.rolesPath().Key(chief), "the Chief").Fix("Remove the Master", manifest.Remove(j.rolesPath().Key(master)))
	}
}

func (j job) suggestRole(f *rule.Finding, r role) {
	if near, ok := phrase.Nearest(r.name, j.roles); ok && j.specs[near] == nil {
		f.AtKey().Addf("Did you mean %q?", near).Fix("Rename to "+near, manifest.Rename(r.path, near))
	} else {
		f.AtKey().Addf("Use %s.", phrase.Or(j.roles))
	}
}

var roleReplicasInvalid = &rule.Rule{
	ID: "role-replicas-invalid", Stage: rule.Apply,
	Summary: "A Master or Launcher does not have exactly one replica, or the Workers have none.",
	Advice:  "Write replicas: 1 for a Master or Launcher, and at least 1 for the Workers.",
	Explains: []string{
		"ReplicaSpecs[Master].replicas: Forbidden: must be 1", "ReplicaSpecs[*].replicas: Forbidden: must be at least 1",
		"mpiReplicaSpecs[Launcher].replicas: Invalid value: *: must be 1",
		"mpiReplicaSpecs[Worker].replicas: Invalid value: *: must be greater than or equal to 1",
		"ReplicaSpecs.Worker.replicas: Invalid value: *: should be a non-negative integer",
	},
}

func checkReplicas(p *rule.Pass, j job) {
	for r := range j.known() {
		path, has := r.replicasPath(), "no replicas field"
		if r.Replicas != nil {
			has = "replicas: " + strconv.Itoa(int(*r.Replicas))
		}
		one := manifest.Set(path, int64(1))
		switch single := r.name == master && (j.framework == pyTorch || j.framework == xgBoost); {
		case single && r.Replicas == nil:
			p.Errorf(path, "The Master must say replicas: 1. The Training Operator checks that before it sets defaults.").SafeFix("Set replicas to 1", one)
		case (single || r.name == launcher) && r.count() != 1:
			p.Errorf(path, "The %s has %s, but must have exactly 1. Make the other Pods Workers.", r.name, has).Fix("Set replicas to 1", one)
		// The MPI Operator's default is 0, which it then refuses.
		case r.name == worker && (j.framework == pyTorch && r.count() < 1 || j.framework == mpi && ptr.Deref(r.Replicas, 0) < 1):
			p.Errorf(path, "The Worker role has %s, but needs at least 1 replica. Set it, or remove the role.", has).Fix("Set replicas to 1", one)
		// Their CRDs let this field be scaled, so the API server checks it.
		case r.name == worker && (j.framework == jax || j.framework == paddle) && r.count() < 0:
			p.Errorf(path, "The Worker role has %s. Use 0 or more.", has).Fix("Set replicas to 1", one)
		}
	}
}

var roleContainerMissing = &rule.Rule{
	ID: "role-container-missing", Stage: rule.Apply,
	Summary: "A role of a Kubeflow job lacks the container that its operator looks for by name, or a container has no image.",
	Advice:  "Name the container that trains after the framework: pytorch, tensorflow, jax, xgboost or paddle.",
	Explains: []string{
		"must have at least one container with name", "ReplicaSpecs[*].template.spec.containers[*].image: Required value",
		"ReplicaSpecs[*].template.spec.containers: Required value",
	},
}

func checkContainers(p *rule.Pass, j job) {
	for _, r := range j.running() {
		containers, path := r.Template.Spec.Containers, r.containersPath()
		if len(containers) == 0 {
			p.Errorf(path, "The %s role has no container. Add one to its template.", phrase.Shorten(r.name)).DependsOn(path)
		}
		if len(containers) == 0 || j.framework == mpi {
			continue
		}
		names := make([]rule.Path, len(containers))
		for i, container := range containers {
			if names[i] = path.Index(i).Child("name"); container.Image == "" {
				p.Errorf(path.Index(i).Child("image"), "The container %s has no image. Name one.", phrase.Value(container.Name))
			}
		}
		if !slices.ContainsFunc(containers, func(c corev1.Container) bool { return c.Name == j.container }) {
			f := p.Errorf(names[0], "Each role of a %s needs a container named %q, and %s has none. Give that name to the container that trains.",
				j.kind, j.container, phrase.Shorten(r.name)).DependsOn(names...)
			if len(containers) == 1 {
				f.Fix(fmt.Sprintf("Rename to %q", j.container), manifest.Set(names[0], j.container))
			}
		}
	}
}

var runPolicyInvalid = &rule.Rule{
	ID: "run-policy-invalid", Stage: rule.Apply,
	Summary: "A Kubeflow job has a run policy, or another setting, that its operator refuses.",
	Advice:  "Use one of the values that the message lists, or remove the field.",
	Explains: []string{
		"spec.runPolicy.managedBy: Unsupported value", "spec.runPolicy.managedBy: Invalid value: *: field is immutable",
		"spec.runPolicy.cleanPodPolicy: Unsupported value", "spec.runPolicy.*: Invalid value: *: must be greater than or equal to 0",
		"mpiReplicaSpecs[*].restartPolicy: Unsupported value", "spec.elasticPolicy.nProcPerNode: Forbidden: must not be used with spec.nprocPerNode",
	},
}

func checkRunPolicy(p *rule.Pass, j job) {
	policy := j.Spec.RunPolicy
	// A JAXJob's webhook does not look at its run policy, and the MPI Operator skips a job that names another controller.
	if j.framework == jax || j.framework == mpi && j.manager() != j.controller() {
		return
	}
	oneOf(p, managedByPath, j.manager(), j.controller(), multiKueue)
	switch j.framework {
	case mpi:
		oneOf(p, runPolicyPath.Child("cleanPodPolicy"), ptr.Deref(policy.CleanPodPolicy, "None"), "None", "Running", "All")
		operator.NotNegative(p, runPolicyPath.Child("ttlSecondsAfterFinished"), policy.TTLSecondsAfterFinished)
		operator.NotNegative(p, runPolicyPath.Child("activeDeadlineSeconds"), policy.ActiveDeadlineSeconds)
		operator.NotNegative(p, runPolicyPath.Child("backoffLimit"), policy.BackoffLimit)
		operator.NotNegative(p, "spec.slotsPerWorker", j.Spec.SlotsPerWorker)
		for r := range j.known() {
			if r.RestartPolicy != "" {
				oneOf(p, r.path.Child("restartPolicy"), string(r.RestartPolicy), "Never", "OnFailure")
			}
		}
	case pyTorch:
		if elastic := j.Spec.ElasticPolicy; elastic != nil && elastic.NProcPerNode != nil && j.Spec.NprocPerNode != nil {
			const path rule.Path = "spec.elasticPolicy.nProcPerNode"
			p.Errorf(path, "nProcPerNode is the older name of spec.nprocPerNode, and cannot be set beside it. Remove it.").
				AtKey().Fix("Remove nProcPerNode", manifest.Remove(path))
		}
	default:
		// A PyTorchJob's webhook compares the new object with itself.
		if p.Old != nil && !ptr.Equal(j.jobOf(p.Old).Spec.RunPolicy.ManagedBy, policy.ManagedBy) {
			was, _ := managedByPath.Get(p.Old.Value)
			p.Errorf(managedByPath, "managedBy cannot change (%s). Delete the %s and create it again.", phrase.Was(was), j.kind)
		}
	}
}

func oneOf(p *rule.Pass, path rule.Path, value string, choices ...string) {
	if !slices.Contains(choices, value) {
		p.Errorf(path, "%s cannot be %s in this %s.", path.Last(), phrase.Value(value), p.Kind.Kind).Suggest(value, choices)
	}
}
