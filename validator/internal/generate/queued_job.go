package generate

import (
	"strconv"
)

const (
	blockLabel = "example.com/block"
	rackLabel  = "example.com/rack"
	hostLabel  = "kubernetes.io/hostname"
	mebibyte   = 1 << 20
)

// job returns a JobSet or a Job, and adds up its demand.
func (s *setUp) job() object {
	labels := object{"kueue.x-k8s.io/queue-name": "team"}
	metadata := object{"name": "train", "labels": labels}
	if s.percent(2) {
		delete(labels, "kueue.x-k8s.io/queue-name")
	}
	if s.percent(6) {
		labels["kueue.x-k8s.io/priority-class"] = "high"
		s.objects = append(s.objects, object{
			"apiVersion": "kueue.x-k8s.io/v1beta2", "kind": "WorkloadPriorityClass", "metadata": object{"name": pick(s.random, "high", "high", "low")}, "value": 10,
		})
	}
	if s.percent(25) {
		spec := s.jobSpec(1)
		if parallelism := spec["parallelism"].(int); parallelism > 1 && !s.topological && s.percent(40) {
			metadata["annotations"] = object{"kueue.x-k8s.io/job-min-parallelism": strconv.Itoa(s.between(1, parallelism-1))}
		}
		return object{"apiVersion": "batch/v1", "kind": "Job", "metadata": metadata, "spec": spec}
	}
	var replicated []object
	for _, name := range pick(s.random, []string{"worker"}, []string{"worker"}, []string{"driver", "worker"}) {
		replicas := pick(s.random, 1, 1, 2, 2, 3)
		if name == "driver" {
			replicas = pick(s.random, 1, 1, 1, 1, 1, 0)
		}
		replicated = append(replicated, object{"name": name, "replicas": replicas, "template": object{"spec": s.jobSpec(replicas)}})
	}
	return object{"apiVersion": "jobset.x-k8s.io/v1alpha2", "kind": "JobSet", "metadata": metadata, "spec": object{"replicatedJobs": replicated}}
}

func (s *setUp) jobSpec(replicas int) object {
	parallelism := s.between(1, 4)
	completions := pick(s.random, parallelism, parallelism, parallelism, parallelism+2, max(1, parallelism-1))
	each := min(parallelism, completions)
	s.pods = replicas * each
	s.demand["pods"] += 1000 * int64(s.pods)
	spec := s.podResources()
	s.constrain(spec)
	template := object{"spec": spec}
	if s.topological && s.percent(85) || s.percent(2) {
		template["metadata"] = object{"annotations": s.topologyRequest(each)}
	}
	return object{"completionMode": "Indexed", "parallelism": parallelism, "completions": completions, "template": template}
}

// podResources states a Pod's needs in one of the ways that Kueue has to count.
func (s *setUp) podResources() object {
	s.cpuEach = pick(s.random, 500, 1000, 2000, 4000)
	container := func(name string, thousandths int) object {
		return object{"name": name, "image": "registry.example/train:1.0", "resources": object{"requests": object{"cpu": amount(int64(thousandths))}}}
	}
	main := container("main", s.cpuEach)
	spec := object{"restartPolicy": "Never", "containers": []object{main}}
	resources := main["resources"].(object)
	requests := resources["requests"].(object)
	if s.percent(35) {
		requests["memory"] = "512Mi"
		s.demand["memory"] += 1000 * 512 * mebibyte * int64(s.pods)
	}
	switch s.IntN(14) {
	case 0:
		resources["limits"] = requests
		delete(resources, "requests")
	case 1:
		spec["initContainers"] = []object{container("fetch", 3000)}
		s.cpuEach = max(s.cpuEach, 3000)
	case 2:
		sidecar := container("proxy", 500)
		sidecar["restartPolicy"] = "Always"
		spec["initContainers"] = []object{sidecar, container("fetch", 1000)}
		s.cpuEach = max(s.cpuEach, 1000) + 500
	case 3:
		s.cpuEach += 1000
		spec["resources"] = object{pick(s.random, "requests", "requests", "limits"): object{"cpu": amount(int64(s.cpuEach))}}
	case 4:
		delete(requests, "cpu")
		s.addLimitRange()
	case 5:
		spec["containers"] = []object{main, container("logs", 250)}
		s.cpuEach += 250
	case 6, 7, 8:
		resources["limits"] = object{gpu: "2"}
		s.demand[gpu] += 2000 * int64(s.pods)
	}
	s.demand["cpu"] += int64(s.pods * s.cpuEach)
	return spec
}

// addLimitRange supplies the cpu that a container leaves out. A namespace gets one at most, as the order of several is not defined.
func (s *setUp) addLimitRange() {
	for _, o := range s.objects {
		if o["kind"] == "LimitRange" {
			return
		}
	}
	s.objects = append(s.objects, object{
		"apiVersion": "v1", "kind": "LimitRange", "metadata": object{"name": "defaults"},
		"spec": object{"limits": []object{{"type": "Container", "defaultRequest": object{"cpu": amount(int64(s.cpuEach))}}}},
	})
}

func (s *setUp) constrain(spec object) {
	key, pool := pick(s.random, poolLabel, poolLabel, poolLabel, "example.com/zone"), pick(s.random, "standard", "standard", "spot")
	if s.percent(14) {
		spec["nodeSelector"] = object{key: pool}
	}
	if s.percent(14) {
		terms := []object{{"matchExpressions": []object{pick(s.random,
			object{"key": key, "operator": "In", "values": []string{pool}},
			object{"key": key, "operator": "NotIn", "values": []string{pool}},
			object{"key": key, "operator": pick(s.random, "Exists", "DoesNotExist")})}}}
		if s.percent(30) {
			reserved := object{"key": pick(s.random, poolLabel, "example.com/zone"), "operator": "In", "values": []string{"reserved"}}
			terms = append(terms, object{"matchExpressions": []object{reserved}})
		}
		spec["affinity"] = object{"nodeAffinity": object{"requiredDuringSchedulingIgnoredDuringExecution": object{"nodeSelectorTerms": terms}}}
	}
	if s.percent(35) {
		spec["tolerations"] = []object{s.toleration()}
	}
}

func (s *setUp) toleration() object {
	return pick(s.random,
		object{"operator": "Exists"},
		object{"key": spotTaint, "operator": "Exists", "effect": "NoSchedule"},
		object{"key": spotTaint, "operator": "Equal", "value": pick(s.random, "true", "true", "false")})
}

func (s *setUp) topologyRequest(podsPerJob int) object {
	const prefix = "kueue.x-k8s.io/podset-"
	level := s.mostly(pick(s.random, blockLabel, blockLabel, rackLabel, rackLabel, hostLabel), "example.com/row")
	request := pick(s.random,
		object{prefix + "required-topology": level},
		object{prefix + "required-topology": level},
		object{prefix + "preferred-topology": level},
		object{prefix + "unconstrained-topology": "true"})
	if s.percent(25) {
		request[prefix+"slice-required-topology"] = pick(s.random, rackLabel, rackLabel, hostLabel)
		request[prefix+"slice-size"] = strconv.Itoa(pick(s.random, podsPerJob, s.between(1, podsPerJob)))
	}
	return request
}
