package admission

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/admission/policy"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/handover"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// What a policy's answer may depend on, beyond the input.
const (
	setByServer     = "a field that the API server sets"
	setByController = "a field that a controller sets"
	setByKueue      = "what Kueue adds at admission"
	unreadableValue = "a value that cannot be read"
)

var serverFields = []rule.Path{
	"metadata.uid", "metadata.creationTimestamp", "metadata.resourceVersion", "metadata.generation", "metadata.managedFields", "status",
	rule.AnnotationsPath.Key(corev1.LastAppliedConfigAnnotation),
}

// unknown is policy.Request's Unknown. It keeps a policy from failing on what is only missing from our picture of an object.
func (r *request) unknown(variable string, path rule.Path, value any, params *rule.Object) string {
	switch variable {
	case policy.Object:
		if on := unknownIn(r.Object, path, value); on != "" || r.Parent == nil && !r.byController {
			return on
		}
		return r.unknownToControllers(path, value)
	case policy.OldObject:
		if r.byController {
			return unknownIn(r.Object, path, value)
		}
		return unknownIn(r.Old, path, value)
	case policy.Params:
		if value == nil && params.Schema == nil && params.Kind == nil && !params.Stored && path.Within("spec") {
			return "a default that the parameters' CustomResourceDefinition may give"
		}
		return unknownIn(params, path, value)
	case policy.NamespaceObject:
		return r.unknownInNamespace(path, value)
	}
	return ""
}

func unknownIn(o *rule.Object, path rule.Path, value any) string {
	switch value.(type) {
	case map[string]any, []any:
	default:
		if !o.Readable(path) || path.Last() == "*" && !o.Readable(path.Parent()) {
			return unreadableValue
		}
	}
	if !o.Stored && slices.ContainsFunc(serverFields, path.Is) {
		return setByServer
	}
	return ""
}

func (r *request) unknownInNamespace(path rule.Path, value any) string {
	switch {
	case r.namespace != nil:
		return unknownIn(r.namespace, path, value)
	case r.Input.Complete && !r.Input.Partial, value != nil:
		return ""
	}
	return fmt.Sprintf("Namespace %q, which is not in the input", r.Namespace)
}

// unknownToControllers is for an object that we build in a controller's place, with only what decides whether it is valid.
func (r *request) unknownToControllers(path rule.Path, value any) string {
	inKeys := path.Parent().EndsWith(rule.LabelsPath) || path.Parent().EndsWith(rule.AnnotationsPath)
	key := path.Last()
	switch domain, _, _ := strings.Cut(key, "/"); {
	case r.Parent == nil:
		return ""
	case value == nil && slices.ContainsFunc([]rule.Path{"metadata.generateName", "metadata.ownerReferences", "metadata.finalizers"}, path.Is):
		return setByController
	case inKeys && value == nil && r.fromAncestor(domain):
		return setByController
	}
	if _, isPod := r.View.(*corev1.Pod); !isPod {
		return ""
	}
	w, queued := handover.OfPod(r.Pass)
	if !queued || w != nil && (w.Done || handover.InTemplate(r.Pass) != nil && !path.Is(rule.AnnotationsPath.Key(kueue.Group+"/workload"))) {
		return ""
	}
	own := key == kueue.QueueLabel || key == kueue.PriorityClassLabel
	noMap := value == nil && (path.Is(rule.LabelsPath) || path.Is(rule.AnnotationsPath))
	added := noMap || inKeys && (key == "*" || strings.HasPrefix(key, kueue.Group+"/") && !own)
	// A Pod that is gated gets its flavor's selector and tolerations only in an update.
	scheduled := (w == nil || !w.Gates()) && (path.Is("spec.tolerations") || value == nil && path.Within(handover.NodeSelector))
	if added || scheduled || path.Is("spec.schedulingGates") {
		return setByKueue
	}
	return ""
}

// fromAncestor reports whether a label's domain is that of a project whose controller takes part in creating the object.
func (r *request) fromAncestor(domain string) bool {
	for o := r.Parent; o != nil; o = o.Parent {
		if group := o.Kind.Group; strings.Contains(group, ".") && strings.HasSuffix(domain, group) {
			return true
		}
	}
	return false
}
