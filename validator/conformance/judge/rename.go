package judge

import (
	"slices"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/conformance/plane"
)

const (
	namespaceLabel = "kubernetes.io/metadata.name"
	// hostLabel is renamed because Kueue adds up what every flavor uses of a host.
	hostLabel = "kubernetes.io/hostname"
	// sandboxLabel ties a sandbox's Nodes to its flavors.
	sandboxLabel = "conformance.test/sandbox"
)

var (
	// referenceKeys hold the name of a cluster-wide object, or a list of such names.
	referenceKeys = []string{
		"clusterQueue", "cohort", "cohortName", "parentName", "topologyName", "priorityClassName", "runtimeClassName", "nodeName",
		"onFlavors", "admissionChecks", "lastAcceptableFlavorName", "kueue.x-k8s.io/priority-class", namespaceLabel, hostLabel,
	}
	// referenceParents hold objects whose "name" is such a name.
	referenceParents = []string{"flavors", "admissionChecks", "parameters", "priorityClassRef"}
	// labelMaps have keys of the user's choosing.
	labelMaps = []string{"labels", "annotations", "matchLabels", "nodeLabels", "nodeSelector"}
)

// isolate returns a copy in which the namespace, and every cluster-wide name and reference to one, has the sandbox's suffix.
func (s *sandbox) isolate(o object, namespaced bool) object {
	o = fresh(o, s.trial.namespace())
	dropNulls(o)
	if s.suffix == "" {
		return o
	}
	s.renameReferences(o, "")
	metadata := plane.Child(o, "metadata")
	if metadata["namespace"] = s.renamed(namespace(o)); !namespaced {
		metadata["name"] = s.renamed(name(o))
	}
	switch tag := strings.Trim(s.suffix, "-"); {
	case kind(o) == "Node":
		ensure(metadata, "labels")[sandboxLabel] = tag
	case kind(o) == "ResourceFlavor" && plane.Text(o, "spec", "topologyName") != "":
		ensure(o, "spec", "nodeLabels")[sandboxLabel] = tag
	}
	return o
}

func (s *sandbox) renameReferences(value any, parent string) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			s.renameReferences(item, parent)
		}
	case object:
		for key, child := range value {
			if slices.Contains(referenceKeys, key) && (strings.Contains(key, "/") || !slices.Contains(labelMaps, parent)) ||
				key == "name" && slices.Contains(referenceParents, parent) ||
				key == "values" && slices.Contains([]any{namespaceLabel, hostLabel, "metadata.name"}, value["key"]) {
				value[key] = s.renamed(child)
			}
			s.renameReferences(child, key)
		}
	}
}

func (s *sandbox) renamed(value any) any {
	switch value := value.(type) {
	case string:
		if value != "" && value != "system-cluster-critical" && value != "system-node-critical" {
			return value + s.suffix
		}
	case []any:
		for i, item := range value {
			value[i] = s.renamed(item)
		}
	}
	return value
}
