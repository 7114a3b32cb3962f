// Package need lists what an answer may need beside a manifest, each with the kubectl command that prints it.
package need

import (
	"regexp"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// The needs that are the same for every object.
var (
	Queues = report.Need{
		Input: "queues", Add: "This depends on your queues. Add the LocalQueue, the ClusterQueue and the ResourceFlavors.",
		Command: "kubectl get localqueues,clusterqueues,cohorts,resourceflavors,topologies.kueue.x-k8s.io,admissionchecks,workloadpriorityclasses -A -o yaml",
	}
	Usage = report.Need{
		Input: "usage", Add: "Whether it would be admitted now depends on what is running. Add the Workloads.",
		Command: "kubectl get workloads.kueue.x-k8s.io -A -o yaml",
	}
	Nodes = report.Need{Input: "nodes", Add: "This depends on the cluster's Nodes. Add them.", Command: "kubectl get nodes -o yaml"}
	Pods  = report.Need{
		Input: "pods", Add: "This depends on the Pods that exist. Add those of the JobSet.",
		Command: "kubectl get pods -l jobset.sigs.k8s.io/jobset-name -o yaml",
	}
	Claims = report.Need{Input: "claims", Add: "This depends on the claims that exist. Add them.", Command: "kubectl get persistentvolumeclaims -o yaml"}
)

// Object asks for one object that the manifest names. The namespace is empty for a kind that has none.
func Object(kind, namespace, name string) report.Need {
	return report.Need{Input: "object", Add: "This depends on the " + kind + " that it names. Add that.", Command: get(kind, namespace, name)}
}

// AsYAML asks for an object of which the input has only a description.
func AsYAML(kind, namespace, name string) report.Need {
	return report.Need{Input: "object", Add: "A description leaves fields out. To check the object, add it as YAML.", Command: get(kind, namespace, name)}
}

// Old asks for an object as the cluster holds it, to check an update by.
func Old(kind, namespace, name string) report.Need {
	return report.Need{
		Input: "old", Add: "This is about a change to an object that exists. Add that object as it is in the cluster now.",
		Command: get(kind, namespace, name),
	}
}

func get(kind, namespace, name string) string {
	command := "kubectl get " + shellWord(strings.ToLower(kind), "KIND") + " " + shellWord(name, "NAME")
	if namespace != "" {
		command += " -n " + shellWord(namespace, "NAMESPACE")
	}
	return command + " -o yaml"
}

var objectName = regexp.MustCompile(`^[a-z0-9][a-z0-9.-]{0,252}$`)

// shellWord keeps what is not a plain name out of a command that people will run.
func shellWord(name, placeholder string) string {
	if objectName.MatchString(name) {
		return name
	}
	return placeholder
}
