package kubeflow

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/utils/ptr"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

const multiKueue = api.MultiKueueControllerName

// controller is the name of the kind's own, for managedBy.
func (f *framework) controller() string {
	if f == mpi {
		return group + "/mpi-operator"
	}
	return group + "/training-operator"
}

func (j job) manager() string { return ptr.Deref(j.Spec.RunPolicy.ManagedBy, j.controller()) }

func (j job) workload() workload.Workload { return j.workloadOf(slices.Collect(j.known())) }

func (j job) workloadOf(roles []role) workload.Workload {
	w := workload.Workload{
		Meta: &j.ObjectMeta, MetaPath: "metadata", Home: workload.OnOtherJob,
		SuspendPath: runPolicyPath.Child("suspend"), Suspended: j.Spec.RunPolicy.Suspend,
		ManagedByPath: managedByPath, ManagedElsewhere: j.manager() != j.controller(),
		PodSetsPath: j.rolesPath(), PodSetNoun: "role",
	}
	if policy := j.Spec.RunPolicy.SchedulingPolicy; policy != nil {
		w.PodPriority, w.PodPriorityPath = policy.PriorityClass, runPolicyPath.Child("schedulingPolicy", "priorityClass")
	}
	if j.framework == mpi {
		w.Service = j.Name
	}
	for _, r := range roles {
		counts := []rule.Path{r.replicasPath()}
		w.PodSets = append(w.PodSets, workload.PodSet{
			Name: strings.ToLower(r.name), Path: r.path, Template: &r.Template, TemplatePath: r.templatePath(),
			Replicas: 1, PerReplica: r.count(), SizePaths: counts, CountPaths: counts,
			Names: func() workload.Names { return workload.Names{Own: r.name, Pods: j.podNames(r)} },
		})
	}
	return w
}

func (r role) count() int32 { return ptr.Deref(r.Replicas, 1) }

func (j job) podName(r role, index int32) string {
	return fmt.Sprintf("%s-%s-%d", j.Name, strings.ToLower(r.name), index)
}

func (j job) podNames(r role) report.Names {
	if j.framework == mpi && r.name == launcher {
		name := j.launcherName() + "-" + rule.RandomSuffix
		return report.Names{First: name, Last: name}
	}
	return report.Names{First: j.podName(r, 0), Last: j.podName(r, max(0, r.count()-1))}
}

func (j job) launcherName() string { return j.Name + "-launcher" }
