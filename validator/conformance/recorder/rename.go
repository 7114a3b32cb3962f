package recorder

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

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
		"policyName", "onFlavors", "admissionChecks", "lastAcceptableFlavorName", "kueue.x-k8s.io/priority-class", namespaceLabel, hostLabel,
	}
	// referenceParents hold objects whose "name" is such a name.
	referenceParents = []string{"flavors", "admissionChecks", "parameters", "priorityClassRef", "runtimeRef"}
	// labelMaps have keys of the user's choosing.
	labelMaps = []string{"labels", "annotations", "matchLabels", "nodeLabels", "nodeSelector"}
)

// isolate returns a copy in which the namespace, and every cluster-wide name and reference to one, has the sandbox's suffix.
func (s *sandbox) isolate(o object, namespaced bool) object {
	o = fresh(o, s.question.namespace())
	dropNulls(o)
	metadata := plane.Child(o, "metadata")
	if s.suffix != "" {
		s.renameReferences(o, "")
		// A TrainJob refers to either kind of runtime in the same way.
		if metadata["namespace"] = namespace(o) + s.suffix; !namespaced || kind(o) == "TrainingRuntime" {
			metadata["name"] = s.renamed(name(o))
		}
	}
	switch tag := s.tag(); {
	case kind(o) == bindingKind && plane.Text(o, "spec", "paramRef", "namespace") != "":
		plane.Child(o, "spec", "paramRef")["namespace"] = plane.Text(o, "spec", "paramRef", "namespace") + s.suffix
	case kind(o) == "ResourceQuota":
		for _, scope := range plane.Objects(o, "spec", "scopeSelector", "matchExpressions") {
			if scope["scopeName"] == "PriorityClass" {
				s.renamed(scope["values"])
			}
		}
	case kind(o) == "Node":
		ensure(metadata, "labels")[sandboxLabel] = tag
	case kind(o) == "ResourceFlavor" && s.suffix != "" && plane.Text(o, "spec", "topologyName") != "":
		ensure(o, "spec", "nodeLabels")[sandboxLabel] = tag
	}
	return o
}

// tag is the sandbox's value of sandboxLabel.
func (s *sandbox) tag() string { return "box" + s.suffix }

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
				parent == "flavors" && key != "resources" ||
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
		// A suffix must not make a name valid, nor too long.
		valid := len(validation.IsDNS1123Subdomain(value)) == 0 && len(value+s.suffix) <= validation.LabelValueMaxLength
		if valid && value != "system-cluster-critical" && value != "system-node-critical" {
			return value + s.suffix
		}
	case []any:
		for i, item := range value {
			value[i] = s.renamed(item)
		}
	}
	return value
}
