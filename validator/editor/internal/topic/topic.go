// Package topic names the entries of the descriptions file.
package topic

import (
	"slices"
	"strings"
)

// embedded lists the places where a kind holds another's spec, which is described once. Outer kinds come first.
var embedded = []struct {
	version, as string
	prefixes    []string
}{
	{"v1alpha1", "TrainingRuntime.spec.", []string{"ClusterTrainingRuntime.spec."}},
	{"v1alpha2", "JobSet.spec.", []string{"TrainingRuntime.spec.template.spec.", "TrainJob.spec.runtimePatches.trainingRuntimeSpec.template.spec."}},
	{"v1", "Job.spec.", []string{"JobSet.spec.replicatedJobs.template.spec.", "CronJob.spec.jobTemplate.spec."}},
	{"v1", "RayJob.spec.", []string{"RayCronJob.spec.jobTemplate."}},
	{"v1", "RayCluster.spec.", []string{"RayJob.spec.rayClusterSpec.", "RayService.spec.rayClusterConfig."}},
	{"v1", "Pod.spec.", []string{
		"Job.spec.template.spec.", "Workload.spec.podSets.template.spec.",
		"Deployment.spec.template.spec.", "ReplicaSet.spec.template.spec.", "StatefulSet.spec.template.spec.",
		"LeaderWorkerSet.spec.leaderWorkerTemplate.leaderTemplate.spec.", "LeaderWorkerSet.spec.leaderWorkerTemplate.workerTemplate.spec.",
		"RayCluster.spec.headGroupSpec.template.spec.", "RayCluster.spec.workerGroupSpecs.template.spec.", "RayJob.spec.submitterPodTemplate.spec.",
		"PyTorchJob.spec.pytorchReplicaSpecs.template.spec.", "TFJob.spec.tfReplicaSpecs.template.spec.", "JAXJob.spec.jaxReplicaSpecs.template.spec.",
		"XGBoostJob.spec.xgbReplicaSpecs.template.spec.", "PaddleJob.spec.paddleReplicaSpecs.template.spec.", "MPIJob.spec.mpiReplicaSpecs.template.spec.",
	}},
	{"v1", "Pod.spec.containers.", []string{"Pod.spec.initContainers."}},
}

// Of returns the topic of a field, given the field names that lead to it, without indices and map keys.
func Of(version, kind string, fields []string) string {
	if i := slices.Index(fields, "metadata"); i >= 0 && i < len(fields)-1 {
		return "metadata." + strings.Join(fields[i+1:], ".")
	}
	name := strings.Join(fields, ".")
	if name == "apiVersion" || name == "kind" || name == "metadata" {
		return name
	}
	name = kind + "." + name
	for _, e := range embedded {
		for _, prefix := range e.prefixes {
			if rest, ok := strings.CutPrefix(name, prefix); ok {
				name, version = e.as+rest, e.version
			}
		}
	}
	return version + "/" + name
}
