package generate

import (
	"maps"
	"strconv"

	"github.com/jobsetcheck/jobsetcheck/validator"
)

// Policy returns a JobSet, Job, Deployment or Pod, and one or two policies of its namespace that it may or may not meet.
func Policy(seed int) validator.Request {
	// Names that differ from case to case let a cluster take many at once.
	n := &namespace{random: newRandom(seed), name: "team-" + strconv.Itoa(seed), labels: object{}}
	n.container = object{"name": "main", "image": pick(n.random, "registry.example/train:1.0", "registry.example/train:1.0", "other.example/train")}
	n.pod = object{"containers": []object{n.container}}
	n.addResources()
	policies := []func(){n.addPodSecurity, n.addQuota, n.addLimitRange, n.addPriorityClass, n.addRuntimeClass, n.addAdmissionPolicy}
	for _, i := range n.Perm(len(policies))[:pick(n.random, 1, 1, 2)] {
		policies[i]()
	}
	own := object{"apiVersion": "v1", "kind": "Namespace", "metadata": object{"name": n.name, "labels": n.labels}}
	return validator.Request{Files: file("policy.yaml", append(append([]object{own}, n.objects...), n.job())...), Complete: true}
}

type namespace struct {
	random
	name                   string
	labels, pod, container object
	objects                []object
}

func (n *namespace) add(apiVersion, kind string, namespaced bool, body object) {
	metadata := object{"name": n.name}
	if namespaced {
		metadata["namespace"] = n.name
	}
	maps.Copy(body, object{"apiVersion": apiVersion, "kind": kind, "metadata": metadata})
	n.objects = append(n.objects, body)
}

func (n *namespace) job() object {
	template := object{"spec": n.pod}
	metadata := object{"name": "train", "namespace": n.name}
	if n.percent(50) {
		metadata["labels"] = object{"cost-centre": "research"}
	}
	apiVersion, kind, spec := "batch/v1", "Job", object{"parallelism": 2, "completions": 2, "template": template}
	n.pod["restartPolicy"] = "Never"
	switch n.IntN(6) {
	case 0, 1, 2:
		apiVersion, kind = "jobset.x-k8s.io/v1alpha2", "JobSet"
		spec = object{"replicatedJobs": []object{{"name": "worker", "template": object{"spec": spec}}}}
	case 3:
		apiVersion, kind, spec = "v1", "Pod", n.pod
	case 4:
		n.pod["restartPolicy"], template["metadata"] = "Always", object{"labels": object{"app": "train"}}
		apiVersion, kind, spec = "apps/v1", "Deployment", object{"selector": object{"matchLabels": object{"app": "train"}}, "template": template}
	}
	return object{"apiVersion": apiVersion, "kind": kind, "metadata": metadata, "spec": spec}
}

func (n *namespace) addResources() {
	n.container["resources"] = pick(n.random,
		object{},
		object{"requests": object{"cpu": "2"}},
		object{"limits": object{"cpu": "4", "memory": "4Gi"}},
		object{"requests": object{"cpu": "1", "memory": "1Gi"}, "limits": object{"cpu": "4", "memory": "2Gi"}},
		object{"requests": object{"cpu": "2", "memory": "1Gi"}, "limits": object{gpu: "2"}})
	if n.percent(15) {
		n.pod["initContainers"] = []object{{"name": "fetch", "image": "registry.example/fetch:1.0"}}
	}
	if n.percent(8) {
		n.pod["resources"] = object{"limits": object{"cpu": "4", "memory": "4Gi"}}
	}
}

func (n *namespace) addPodSecurity() {
	const prefix = "pod-security.kubernetes.io/"
	mode := pick(n.random, "enforce", "enforce", "enforce", "enforce", "warn")
	n.labels[prefix+mode] = pick(n.random, "restricted", "restricted", "baseline", "baseline", "privileged")
	if n.percent(25) {
		n.labels[prefix+mode+"-version"] = pick(n.random, "latest", "v1.18", "v1.22", "v1.30")
	}
	own := object{"allowPrivilegeEscalation": false, "capabilities": object{"drop": []string{"ALL"}}}
	shared := object{"runAsNonRoot": true, "seccompProfile": object{"type": "RuntimeDefault"}}
	n.container["securityContext"], n.pod["securityContext"] = own, shared
	pick(n.random,
		func() {}, func() {}, func() {},
		func() { delete(own, pick(n.random, "allowPrivilegeEscalation", "capabilities")) },
		func() { delete(shared, pick(n.random, "runAsNonRoot", "seccompProfile")) },
		func() { shared["runAsUser"] = pick(n.random, 0, 1000) },
		func() {
			own["capabilities"].(object)["add"] = []string{pick(n.random, "IPC_LOCK", "CHOWN", "NET_BIND_SERVICE")}
		},
		func() { n.pod[pick(n.random, "hostNetwork", "hostIPC")] = true },
		func() {
			shared["sysctls"] = []object{{"name": pick(n.random, "net.ipv4.tcp_keepalive_time", "net.core.somaxconn"), "value": "600"}}
		},
		func() {
			n.pod["volumes"] = []object{pick(n.random,
				object{"name": "data", "hostPath": object{"path": "/data"}},
				object{"name": "data", "nfs": object{"server": "files.example", "path": "/data"}},
				object{"name": "data", "emptyDir": object{}})}
		})()
}

func (n *namespace) addQuota() {
	spec := object{"hard": pick(n.random,
		object{pick(n.random, "cpu", "requests.cpu", "limits.cpu"): pick(n.random, "1", "1999m", "2", "4", "16")},
		object{pick(n.random, "memory", "limits.memory"): pick(n.random, "1Gi", "3Gi", "16Gi"), "pods": "8"},
		object{"requests." + gpu: pick(n.random, "1", "2", "8")},
		object{pick(n.random, "pods", "count/pods", "count/jobs.batch", "count/jobsets.jobset.x-k8s.io", "services"): pick(n.random, "0", "5")})}
	switch n.IntN(8) {
	case 0:
		spec["scopes"] = []string{pick(n.random, "Terminating", "NotTerminating", "BestEffort", "NotBestEffort")}
	case 1:
		spec["scopeSelector"] = object{"matchExpressions": []object{
			{"scopeName": "PriorityClass", "operator": pick(n.random, "In", "NotIn"), "values": []string{n.name}},
		}}
	}
	n.add("v1", "ResourceQuota", true, object{"spec": spec})
}

func (n *namespace) addLimitRange() {
	limit := object{"type": pick(n.random, "Container", "Container", "Container", "Pod")}
	for range n.between(1, 2) {
		limit[pick(n.random, "max", "max", "min", "default", "defaultRequest", "maxLimitRequestRatio")] = object{"cpu": pick(n.random, "1", "2", "4")}
	}
	n.add("v1", "LimitRange", true, object{"spec": object{"limits": []object{limit}}})
}

func (n *namespace) addPriorityClass() {
	n.add("scheduling.k8s.io/v1", "PriorityClass", false, object{
		"value": pick(n.random, 100, 100, 100, 100, 0, 2_000_000_000), "preemptionPolicy": pick(n.random, "PreemptLowerPriority", "Never"),
	})
	n.pod["priorityClassName"] = pick(n.random, n.name, n.name, n.name, n.name+"-urgent", "system-node-critical")
	if n.percent(30) {
		maps.Copy(n.pod, pick(n.random, object{"priority": pick(n.random, 100, 7)}, object{"preemptionPolicy": "Never"}))
	}
}

func (n *namespace) addRuntimeClass() {
	class := object{"handler": pick(n.random, "runsc", "runsc", "runsc", "runsc", "run.sc")}
	if n.percent(50) {
		class["overhead"] = object{"podFixed": object{"cpu": "250m"}}
	}
	if n.percent(50) {
		class["scheduling"] = object{"nodeSelector": object{poolLabel: "sandboxed"}}
	}
	n.add("node.k8s.io/v1", "RuntimeClass", false, class)
	n.pod["runtimeClassName"] = pick(n.random, n.name, n.name, n.name, n.name, n.name+"-kata")
	if n.percent(50) {
		maps.Copy(n.pod, pick(n.random,
			object{"nodeSelector": object{poolLabel: pick(n.random, "sandboxed", "fast")}},
			object{"overhead": object{"cpu": pick(n.random, "250m", "1")}}))
	}
}
