package admission

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"sync"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/utils/ptr"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/admission/policy"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/apiserver"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// A request is the pass's object on its way to the API server, as a policy sees it.
type request struct {
	*rule.Pass
	scene  *scene
	target policy.Target
	// subject is what a message calls it.
	subject string
	// object and old are built only once a policy's rules match. old returns nil for a create.
	object, old func() map[string]any
	// namespace is nil if the input lacks it.
	namespace *rule.Object
	// byController is set for an update that is not the user's.
	byController bool
}

// sendsRequest reports whether a policy can be evaluated for the pass's object. kubectl sends nothing for a file that has not changed.
func sendsRequest(p *rule.Pass) bool {
	if p.Parent != nil {
		return p.Kind != nil
	}
	return p.Checked() && p.Schema.Group != admissionv1.GroupName && (p.Old == nil || !reflect.DeepEqual(p.Text.Value, p.Old.Text.Value))
}

func newRequest(p *rule.Pass, s *scene) *request {
	r := &request{
		Pass: p, scene: s, subject: "this " + kindOf(p.Object), namespace: s.held(p, rule.Lookup[corev1.Namespace](p, "", p.Namespace)),
		target: policy.Target{Operation: admissionv1.Create, Resource: resourceOf(p.Object), Kind: kindOf(p.Object), Namespace: p.Namespace, Name: p.Name},
		object: sync.OnceValue(func() map[string]any { return storedValue(p.Object) }), old: func() map[string]any { return nil },
	}
	for _, t := range p.Input.Types {
		if t.Kind == r.target.Kind && t.Group == r.target.Resource.Group && t.Version != r.target.Resource.Version && t.HasSchema() {
			r.target.OtherVersions = append(r.target.OtherVersions, t.Version)
		}
	}
	if p.Parent != nil {
		r.subject = "its " + r.target.Kind + "s"
	}
	if p.Old != nil {
		r.target.Operation, r.subject = admissionv1.Update, "this update"
		r.old = sync.OnceValue(func() map[string]any { return storedValue(p.Old) })
	} else if _, isPod := p.View.(*corev1.Pod); isPod {
		r.object = sync.OnceValue(func() map[string]any { return podValue(p, Pod(p).DeepCopy()) })
	}
	return r
}

func newUpdate(p *rule.Pass, subject string, change func(stored map[string]any)) *request {
	r := newRequest(p, emptyScene)
	r.target.Operation, r.subject, r.byController, r.old = admissionv1.Update, subject, true, r.object
	r.object = sync.OnceValue(func() map[string]any {
		changed := runtime.DeepCopyJSON(r.old())
		change(changed)
		return changed
	})
	return r
}

// storedValue returns an object with the server's defaults, and its name and namespace. It may share parts with the object.
func storedValue(o *rule.Object) map[string]any {
	value := o.Value
	if value == nil && o.Text != nil {
		value = o.Text.Value
	}
	if typed, isTyped := o.View.(runtime.Object); isTyped && (o.Schema == nil && o.Parent != nil || o.Schema != nil && o.Schema.BuiltIn && o.Kind != nil) {
		value = untyped(apiserver.Defaulted(typed))
	} else if value == nil {
		value = untyped(o.View)
	}
	return identified(o, value)
}

func untyped(typed any) map[string]any {
	value, err := runtime.DefaultUnstructuredConverter.ToUnstructured(typed)
	utilruntime.Must(err)
	return value
}

func identified(o *rule.Object, value map[string]any) map[string]any {
	meta := map[string]any{}
	if written, isMap := value["metadata"].(map[string]any); isMap {
		maps.Copy(meta, written)
	}
	if meta["name"] = o.Name; o.Namespace != "" {
		meta["namespace"] = o.Namespace
	} else {
		delete(meta, "namespace")
	}
	value = maps.Clone(value)
	value["apiVersion"], value["kind"], value["metadata"] = o.APIVersion, kindOf(o), meta
	return value
}

// podValue adds what every new Pod gets, which the policies' own objects do not decide.
func podValue(p *rule.Pass, pod *corev1.Pod) map[string]any {
	pod.Spec.ServiceAccountName = cmp.Or(pod.Spec.ServiceAccountName, pod.Spec.DeprecatedServiceAccount, "default")
	pod.Spec.DeprecatedServiceAccount = pod.Spec.ServiceAccountName
	return identified(p.Object, untyped(pod))
}

// withToken returns the pass's new Pod with its service account's token, or nil if it gets none.
func withToken(p *rule.Pass) map[string]any {
	if pod, isPod := p.View.(*corev1.Pod); !isPod || !ptr.Deref(pod.Spec.AutomountServiceAccountToken, true) {
		return nil
	}
	pod, name := Pod(p).DeepCopy(), "kube-api-access-"+rule.RandomSuffix
	token := corev1.VolumeProjection{ServiceAccountToken: &corev1.ServiceAccountTokenProjection{Path: "token", ExpirationSeconds: new(int64(3607))}}
	source := corev1.VolumeSource{Projected: &corev1.ProjectedVolumeSource{Sources: []corev1.VolumeProjection{token}}}
	pod.Spec.Volumes = append(pod.Spec.Volumes, corev1.Volume{Name: name, VolumeSource: source})
	for _, c := range workload.Containers("spec", &pod.Spec) {
		c.VolumeMounts = append(c.VolumeMounts, corev1.VolumeMount{Name: name, ReadOnly: true, MountPath: "/var/run/secrets/kubernetes.io/serviceaccount"})
	}
	return podValue(p, pod)
}

func (r *request) evaluate(compiled *policy.Policy, params *rule.Object) policy.Outcome {
	objects := map[string]map[string]any{policy.Object: r.object(), policy.OldObject: r.old(), policy.NamespaceObject: r.namespaceValue()}
	if params != nil {
		objects[policy.Params] = storedValue(params)
	}
	call := policy.Request{Target: r.target, Objects: objects, Unknown: func(variable string, path rule.Path, value any) string {
		return r.unknown(variable, path, value, params)
	}}
	outcome := compiled.Evaluate(call)
	if len(outcome.Failures) == 0 || r.target.Operation != admissionv1.Create {
		return outcome
	}
	// A ServiceAccount, which the input does not show, may switch the token off. A failure is certain if it comes either way.
	if objects[policy.Object] = withToken(r.Pass); objects[policy.Object] != nil {
		mounted := compiled.Evaluate(call)
		outcome.Failures = slices.DeleteFunc(outcome.Failures, func(f policy.Failure) bool {
			return !slices.ContainsFunc(mounted.Failures, func(other policy.Failure) bool { return other.Expression == f.Expression })
		})
		outcome.Unknown = cmp.Or(outcome.Unknown, mounted.Unknown)
	}
	return outcome
}

func (r *request) namespaceValue() map[string]any {
	if r.Namespace == "" {
		return nil
	}
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: r.Namespace}}
	if r.namespace != nil {
		namespace = r.namespace.View.(*corev1.Namespace)
	}
	stored := apiserver.Defaulted(namespace).(*corev1.Namespace)
	stored.Status.Phase = cmp.Or(stored.Status.Phase, corev1.NamespaceActive)
	return untyped(stored)
}

// A selection says whether the label selectors of a policy and its binding take a request, going by the labels in the input.
type selection struct {
	selected bool
	// dependsOn, if set, is what may turn the answer.
	dependsOn string
}

func (s selection) qualify(f *rule.Finding) *rule.Finding {
	if s.dependsOn != "" {
		f.Severity = report.Warning
		f.Addf("Whether the policy applies depends on %s.", s.dependsOn)
	}
	return f
}

func (r *request) selectedBy(matches ...*admissionv1.MatchResources) selection {
	all := selection{selected: true}
	test := func(selector *metav1.LabelSelector, variable string, objects ...map[string]any) (selected, sure bool) {
		var dependsOn string
		// An update is selected by its labels before or after.
		for _, object := range objects {
			has := labelsIn(object)
			matches, certain := policy.Selects(selector, has, func(key string) bool {
				value, _ := rule.LabelsPath.Key(key).Get(object)
				on := r.unknown(variable, rule.LabelsPath.Key(key), value, nil)
				dependsOn = cmp.Or(dependsOn, on)
				return on != ""
			})
			if matches && certain {
				return true, true
			}
			selected = selected || matches
			if !certain {
				all.dependsOn = cmp.Or(all.dependsOn, dependsOn, "a selector that cannot be read")
			}
		}
		return selected, dependsOn == ""
	}
	objects := slices.DeleteFunc([]map[string]any{r.object(), r.old()}, func(object map[string]any) bool { return object == nil })
	for _, match := range matches {
		if match == nil {
			continue
		}
		inNamespace, namespaceSure := true, true
		if _, isNamespace := r.View.(*corev1.Namespace); isNamespace {
			inNamespace, namespaceSure = test(match.NamespaceSelector, policy.Object, r.object())
		} else if r.Namespace != "" {
			inNamespace, namespaceSure = test(match.NamespaceSelector, policy.NamespaceObject, r.namespaceValue())
		}
		labelled, labelsSure := test(match.ObjectSelector, policy.Object, objects...)
		if !inNamespace && namespaceSure || !labelled && labelsSure {
			return selection{}
		}
		all.selected = all.selected && inNamespace && labelled
	}
	return all
}
