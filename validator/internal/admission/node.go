package admission

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

func nodeKind() *rule.Kind {
	kind := rule.ContextKind[corev1.Node](corev1.GroupName, "Node", rule.LabelsPath, "status.allocatable", "status.capacity")
	kind.SelfContained = true
	kind.Unread = []rule.Path{
		rule.AnnotationsPath, rule.ManagedFieldsPath, "status.addresses", "status.config", "status.daemonEndpoints", "status.features",
		"status.images", "status.nodeInfo", "status.runtimeHandlers", "status.volumesAttached", "status.volumesInUse",
	}
	return kind
}
