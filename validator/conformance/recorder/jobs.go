package recorder

import (
	"cmp"
	"slices"

	"github.com/jobsetcheck/jobsetcheck/validator/conformance/plane"
)

const (
	queueLabel    = "kueue.x-k8s.io/queue-name"
	podGroupLabel = "kueue.x-k8s.io/pod-group-name"
	// mostJobs caps a replicated job's replicas. It leaves an index of two digits.
	mostJobs = 11
	// mostPods is how many Pods a quota lets a job have. It stops the rest after they have passed every other check.
	mostPods = 32
)

var (
	// gatedKinds are not suspended: their Pods are created, and Kueue gates those.
	gatedKinds = []string{"Deployment", "StatefulSet", "LeaderWorkerSet"}
	// parentKinds have a controller that creates children.
	parentKinds = slices.Concat(gatedKinds, []string{
		"JobSet", "Job", "CronJob", "TrainJob", "RayJob", "RayCluster", "RayService",
		"PyTorchJob", "TFJob", "JAXJob", "PaddleJob", "XGBoostJob", "MPIJob", "AppWrapper",
	})
	// jobKinds are all that Kueue admits.
	jobKinds = slices.Concat(parentKinds, []string{"Pod", "Workload"})
)

// suspendParent is the path of the object that holds a kind's suspend field.
func suspendParent(job object) []string {
	switch {
	case group(job) == "kubeflow.org":
		return []string{"spec", "runPolicy"}
	case kind(job) == "RayService":
		return []string{"spec", "rayClusterConfig"}
	}
	return []string{"spec"}
}

// untriedUntilAdmitted holds for the kinds whose operators create nothing from a Pod template while the job is suspended.
func untriedUntilAdmitted(job object) bool {
	return group(job) == "ray.io" || group(job) == "kubeflow.org" || kind(job) == "AppWrapper"
}

func suspended(job object) bool { return plane.Child(job, suspendParent(job)...)["suspend"] == true }

func labelled(job object) bool { return plane.Text(job, "metadata", "labels", queueLabel) != "" }

// runnable removes what would keep an object's children from being created now: suspension and start-up order.
// A runtime loses the order of its JobSet.
func runnable(o object) object {
	spec := plane.Child(o, "spec")
	switch kind(o) {
	case "TrainingRuntime", "ClusterTrainingRuntime":
		spec = plane.Child(spec, "template", "spec")
	case "LeaderWorkerSet":
		// Workers would wait for their leader's Node.
		delete(plane.Child(o, "metadata", "annotations"), "leaderworkerset.sigs.k8s.io/exclusive-topology")
	case "RayJob":
		delete(spec, "activeDeadlineSeconds")
	}
	delete(plane.Child(o, suspendParent(o)...), "suspend")
	delete(spec, "paused")
	delete(spec, "startupPolicy")
	if kind(o) != "RayJob" {
		delete(spec, "ttlSecondsAfterFinished")
	}
	for _, replicated := range plane.Objects(spec, "replicatedJobs") {
		delete(replicated, "dependsOn")
	}
	return o
}

// withFewJobs caps the Jobs of a JobSet.
func withFewJobs(job object) object {
	spec := plane.Child(job, "spec")
	for _, replicated := range plane.Objects(spec, "replicatedJobs") {
		if number(replicated, 1, "replicas") > mostJobs {
			replicated["replicas"] = int64(mostJobs)
		}
	}
	if number(spec, 0, "coordinator", "jobIndex") >= mostJobs {
		plane.Child(spec, "coordinator")["jobIndex"] = int64(mostJobs - 1)
	}
	return job
}

// withOneUnit leaves one replica of a kind that Kueue admits a Pod or a group at a time, so that the queue is empty for it.
func withOneUnit(job object) object {
	if slices.Contains(gatedKinds, kind(job)) && (kind(job) != "StatefulSet" || !labelled(job)) && number(job, 1, "spec", "replicas") > 1 {
		plane.Child(job, "spec")["replicas"] = int64(1)
		// A share of one replica can round to nothing, which is refused.
		delete(plane.Child(job, "spec"), "rolloutStrategy")
	}
	return job
}

// large reports whether a job would have more Jobs or Pods than are worth creating.
func large(job object) bool {
	count := int64(0)
	walk(job, func(o object) {
		if o["template"] != nil {
			count += max(0, number(o, 1, "replicas")) * max(1, number(o, 1, "parallelism"), number(o, 1, "template", "spec", "parallelism"))
		}
	})
	return count > 2*mostPods
}

func managedElsewhere(o object) bool {
	return !slices.Contains([]string{
		"", "jobset.sigs.k8s.io/jobset-controller", "kubernetes.io/job-controller", "trainer.kubeflow.org/trainjob-controller", "ray.io/kuberay-operator",
		"kubeflow.org/training-operator", "kubeflow.org/mpi-operator", "workload.codeflare.dev/appwrapper-controller",
	}, cmp.Or(plane.Text(o, "spec", "managedBy"), plane.Text(o, "spec", "runPolicy", "managedBy")))
}

// expectedChildren says what a stored object's controller has to create before its silence counts as success.
func expectedChildren(o object) (childKind string, count int64) {
	if managedElsewhere(o) {
		return "", 0
	}
	replicas := min(1, number(o, 1, "spec", "replicas"))
	switch kind(o) {
	case "JobSet":
		for _, replicated := range plane.Objects(o, "spec", "replicatedJobs") {
			count += max(0, number(replicated, 1, "replicas"))
		}
		if count == 0 && plane.Field(o, "spec", "network", "enableDNSHostnames") == true {
			return "Service", 1
		}
		return "Job", count
	case "Job":
		if plane.Condition(o, "Failed") != nil || plane.Condition(o, "FailureTarget") != nil {
			return "", 0
		}
		return "Pod", min(1, number(o, 1, "spec", "parallelism"), number(o, 1, "spec", "completions"))
	case "Deployment":
		return "ReplicaSet", 1
	case "ReplicaSet", "StatefulSet":
		return "Pod", replicas
	case "LeaderWorkerSet":
		return "StatefulSet", 1
	case "Pod":
		size := plane.Text(o, "metadata", "annotations", "leaderworkerset.sigs.k8s.io/size")
		if plane.Text(o, "metadata", "labels", "leaderworkerset.sigs.k8s.io/worker-index") == "0" && size != "1" && len(owners(o)) > 0 {
			return "StatefulSet", 1
		}
	case "TrainJob":
		return "JobSet", 1
	case "RayJob", "RayService":
		if len(plane.Child(o, "spec", "clusterSelector")) == 0 {
			return "RayCluster", 1
		}
	case "RayCluster":
		return "Pod", 1 + rayWorkers(o)
	case "PyTorchJob", "TFJob", "JAXJob", "PaddleJob", "XGBoostJob":
		return "Service", min(mostPods, kubeflowReplicas(o))
	case "MPIJob":
		if plane.Text(o, "spec", "launcherCreationPolicy") == "WaitForWorkersReady" {
			return "Pod", min(1, number(o, 0, "spec", "mpiReplicaSpecs", "Worker", "replicas"))
		}
		return "Job", 1
	}
	return "", 0
}

func kubeflowReplicas(job object) (count int64) {
	walk(job["spec"], func(role object) {
		if role["template"] != nil {
			count += max(0, number(role, 1, "replicas"))
		}
	})
	return count
}

func rayWorkers(cluster object) (count int64) {
	for _, workers := range plane.Objects(cluster, "spec", "workerGroupSpecs") {
		if workers["suspend"] != true {
			replicas := min(max(number(workers, 0, "replicas"), number(workers, 0, "minReplicas")), number(workers, mostPods, "maxReplicas"))
			count += max(0, replicas*number(workers, 1, "numOfHosts"))
		}
	}
	return count
}

func owners(o object) []object { return plane.Objects(o, "metadata", "ownerReferences") }
