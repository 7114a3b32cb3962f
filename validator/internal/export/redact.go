package export

import (
	"maps"
	"slices"
	"strings"
)

// omitted stands for a value that must be there for the object to be valid.
const omitted = "omitted"

// readDomains end the prefixes of the annotations that rules read. Any other could hold anything.
var readDomains = []string{"k8s.io", "x-k8s.io", "kubernetes.io", "kubeflow.org", "ray.io", "codeflare.dev"}

// unreadStatus lists the bulky parts of a Node's and a Pod's status.
var unreadStatus = []string{
	"images", "addresses", "nodeInfo", "daemonEndpoints", "volumesAttached", "volumesInUse", "runtimeHandlers", "features",
	"containerStatuses", "initContainerStatuses", "ephemeralContainerStatuses", "hostIP", "hostIPs", "podIP", "podIPs",
}

// redact removes what no rule reads and may be secret or bulky: environment values, commands, most annotations and image lists.
func redact(o Object) Object {
	if status, ok := o["status"].(Object); ok {
		maps.DeleteFunc(status, func(key string, _ any) bool { return slices.Contains(unreadStatus, key) })
	}
	redactWithin(o)
	return o
}

// redactWithin goes by the names of fields, which every kind of job shares with the Pod, wherever it keeps its templates.
func redactWithin(value any) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			redactWithin(item)
		}
	case Object:
		for key := range value {
			redactField(value, key)
		}
	}
}

func redactField(parent Object, key string) {
	fields, _ := parent[key].(Object)
	list, isList := parent[key].([]any)
	switch key {
	case "labels", "matchLabels", "nodeSelector", "nodeLabels":
		// Their keys are the user's own.
	case "managedFields", "args", "httpHeaders", "runtimeEnvYAML", "serveConfigV2":
		delete(parent, key)
	case "command":
		parent[key] = []any{omitted}
	case "entrypoint":
		parent[key] = omitted
	case "rayStartParams":
		clear(fields)
	case "annotations":
		maps.DeleteFunc(fields, func(name string, _ any) bool { return !isReadAnnotation(name) })
	case "env":
		for _, variable := range list {
			if variable, ok := variable.(Object); ok {
				delete(variable, "value")
			}
		}
		if !isList {
			delete(parent, key)
		}
	default:
		redactWithin(parent[key])
	}
}

// isReadAnnotation is false for kubectl's, which hold a copy of the whole object.
func isReadAnnotation(name string) bool {
	prefix, _, _ := strings.Cut(name, "/")
	return !strings.HasPrefix(prefix, "kubectl.") &&
		slices.ContainsFunc(readDomains, func(domain string) bool { return prefix == domain || strings.HasSuffix(prefix, "."+domain) })
}
