package generate

import (
	"fmt"
	"strconv"

	"github.com/jobsetcheck/jobsetcheck/validator"
)

// Busy returns queues whose quota is mostly held by admitted Workloads, and a JobSet that is submitted next.
func Busy(seed int) validator.Request {
	s := &scene{setUp: setUp{random: newRandom(seed)}, free: map[string]int{}}
	if s.percent(25) {
		s.objects = append(s.objects, object{
			"apiVersion": "config.kueue.x-k8s.io/v1beta2", "kind": "Configuration", "integrations": object{"frameworks": []string{"jobset.x-k8s.io/jobset"}},
			"fairSharing": object{"preemptionStrategies": []string{"LessThanOrEqualToFinalShare", "LessThanInitialShare"}},
		})
	}
	s.flavors = []string{"standard", "spot"}[:s.between(1, 2)]
	for _, name := range s.flavors {
		s.add("ResourceFlavor", name, object{})
	}
	queues := []string{"vision", "speech", "text"}[:pick(s.random, 1, 2, 2, 3)]
	cohorts := pick(s.random, []string{"lab"}, []string{"lab"}, []string{"lab", "annex"})
	if len(cohorts) > 1 {
		s.add("Cohort", "annex", object{"parentName": "lab"})
	}
	for _, name := range queues {
		s.addQueue(name, pick(s.random, cohorts...))
	}
	for i := range s.between(3, 5) * len(queues) * len(s.flavors) {
		s.addRunning(i, pick(s.random, queues...), pick(s.random, s.flavors...))
	}
	s.addJobSet(pick(s.random, queues...))
	return validator.Request{Files: file("busy.yaml", s.objects...), Complete: true}
}

type scene struct {
	setUp
	// free holds each flavor's GPUs that no Workload has yet.
	free map[string]int
}

func (s *scene) addQueue(name, cohort string) {
	var flavors []object
	for _, flavor := range s.flavors {
		nominal := pick(s.random, 4, 8, 8, 12)
		s.free[flavor] += nominal
		quota := object{"name": gpu, "nominalQuota": nominal}
		if s.percent(20) {
			quota[pick(s.random, "borrowingLimit", "lendingLimit")] = 4
		}
		flavors = append(flavors, object{"name": flavor, "resources": []object{quota}})
	}
	preemption := object{
		"withinClusterQueue":  pick(s.random, "Never", "LowerPriority", "LowerPriority", "LowerOrNewerEqualPriority"),
		"reclaimWithinCohort": pick(s.random, "Never", "LowerPriority", "Any", "Any"),
	}
	if preemption["reclaimWithinCohort"] != "Never" && s.percent(35) {
		preemption["borrowWithinCohort"] = object{"policy": "LowerPriority", "maxPriorityThreshold": pick(s.random, 0, 10, 100)}
	}
	s.add("ClusterQueue", name, object{
		"namespaceSelector": object{}, "cohortName": cohort, "preemption": preemption,
		"resourceGroups": []object{{"coveredResources": []string{gpu}, "flavors": flavors}},
		"flavorFungibility": object{
			"whenCanBorrow": pick(s.random, "MayStopSearch", "TryNextFlavor"), "whenCanPreempt": pick(s.random, "MayStopSearch", "TryNextFlavor"),
		},
	})
	s.add("LocalQueue", name, object{"clusterQueue": name})
}

// addRunning adds an admitted Workload, if the flavor has room for it.
func (s *scene) addRunning(i int, queue, flavor string) {
	count, each := s.between(1, 2), pick(s.random, 1, 2, 2, 4)
	if count*each > s.free[flavor] {
		return
	}
	s.free[flavor] -= count * each
	s.add("Workload", fmt.Sprint("run-", i), object{
		"queueName": queue, "priority": pick(s.random, 0, 10, 20),
		"podSets": []object{{"name": "main", "count": count, "template": gpuPod(each)}},
	})
	since := fmt.Sprintf("2026-01-01T10:%02d:00Z", i)
	var conditions []object
	for _, name := range []string{"QuotaReserved", "Admitted", "PodsReady"} {
		conditions = append(conditions, object{"type": name, "status": "True", "reason": name, "message": "", "lastTransitionTime": since})
	}
	assignment := object{"name": "main", "count": count, "flavors": object{gpu: flavor}, "resourceUsage": object{gpu: strconv.Itoa(count * each)}}
	s.objects[len(s.objects)-1]["status"] = object{
		"admission": object{"clusterQueue": queue, "podSetAssignments": []object{assignment}}, "conditions": conditions,
	}
}

func (s *scene) addJobSet(queue string) {
	var replicated []object
	for _, name := range pick(s.random, []string{"worker"}, []string{"worker"}, []string{"driver", "worker"}) {
		spec := object{"parallelism": 1, "completions": 1, "template": gpuPod(pick(s.random, 1, 2, 2))}
		replicated = append(replicated, object{"name": name, "replicas": s.between(1, 2), "template": object{"spec": spec}})
	}
	s.objects = append(s.objects, object{
		"apiVersion": "kueue.x-k8s.io/v1beta2", "kind": "WorkloadPriorityClass", "metadata": object{"name": "chosen"}, "value": pick(s.random, 0, 10, 20, 30),
	}, object{
		"apiVersion": "jobset.x-k8s.io/v1alpha2", "kind": "JobSet", "spec": object{"replicatedJobs": replicated},
		"metadata": object{"name": "train", "labels": object{"kueue.x-k8s.io/queue-name": queue, "kueue.x-k8s.io/priority-class": "chosen"}},
	})
}

func gpuPod(gpus int) object {
	amounts := object{gpu: strconv.Itoa(gpus)}
	container := object{"name": "main", "image": "registry.example/train:1.0", "resources": object{"requests": amounts, "limits": amounts}}
	return object{"spec": object{"restartPolicy": "Never", "containers": []object{container}}}
}
