package generate

import (
	"fmt"

	"github.com/jobsetcheck/jobsetcheck/validator"
)

// Start returns a JobSet or Job with quota to spare, and Nodes that have about the size, labels and taints that its Pods need.
func Start(seed int) validator.Request {
	s := &setUp{random: newRandom(seed), demand: map[string]int64{}}
	job := s.job()
	s.addFlavors()
	resources := []string{"cpu", "memory", gpu}
	scarce := pick(s.random, "", "", "", "", "cpu")
	s.add("ClusterQueue", "pool", object{
		"namespaceSelector": object{}, "resourceGroups": []object{s.resourceGroup(resources, s.flavors, scarce, false, false)},
	})
	s.add("LocalQueue", "team", object{"clusterQueue": "pool"})
	if s.percent(15) {
		delete(job["metadata"].(object), "labels")
	}
	s.addTrap(job)
	for i := range pick(s.random, 0, 1, 2, 2, 3, 4) {
		s.addNode(fmt.Sprintf("node-%d", i))
	}
	return validator.Request{Files: file("start.yaml", append(s.objects, job)...), Complete: true}
}

// addTrap now and then writes something that Kueue's own changes to the job may run into.
func (s *setUp) addTrap(job object) {
	spec := job["spec"].(object)
	if replicated, isJobSet := spec["replicatedJobs"].([]object); isJobSet {
		spec = pick(s.random, replicated...)["template"].(object)["spec"].(object)
	}
	template := spec["template"].(object)
	switch s.IntN(20) {
	case 0:
		template["metadata"] = object{"labels": object{"kueue.x-k8s.io/podset": pick(s.random, "main", "worker", "driver")}}
	case 1:
		template["metadata"] = object{"labels": object{"kueue.x-k8s.io/local-queue-name": pick(s.random, "team", "other")}}
	case 2:
		template["metadata"] = object{"annotations": object{"kueue.x-k8s.io/workload": "job-earlier-1a2b3"}}
	case 3, 4:
		spec["successPolicy"] = object{"rules": []object{{"succeededCount": spec["completions"]}}}
		if metadata := job["metadata"].(object); metadata["annotations"] != nil {
			metadata["annotations"].(object)["kueue.x-k8s.io/job-completions-equal-parallelism"] = "true"
		}
	}
}

func (s *setUp) addNode(name string) {
	labels := object{hostLabel: name}
	if s.percent(92) {
		labels[poolLabel] = pick(s.random, s.flavors[0], pick(s.random, s.flavors...))
	}
	if s.percent(50) {
		labels["example.com/zone"] = pick(s.random, "standard", "spot")
	}
	spec := object{}
	if s.percent(25) {
		spec["taints"] = []object{{"key": spotTaint, "value": "true", "effect": pick(s.random, "NoSchedule", "NoExecute", "PreferNoSchedule")}}
	}
	if s.percent(10) {
		spec["unschedulable"] = true
	}
	allocatable := object{
		"cpu": amount(int64(s.cpuEach*pick(s.random, 1, 1, 2, 8) - pick(s.random, 0, 0, 0, 1))), "memory": pick(s.random, "64Gi", "64Gi", "511Mi"),
		gpu: pick(s.random, "8", "2", "2", "1"), "pods": "110",
	}
	s.objects = append(s.objects, object{
		"apiVersion": "v1", "kind": "Node", "metadata": object{"name": name, "labels": labels}, "spec": spec,
		"status": object{"allocatable": allocatable, "conditions": []object{{"type": "Ready", "status": "True"}}},
	})
}
