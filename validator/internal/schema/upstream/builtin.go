package upstream

import (
	"reflect"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	nodev1 "k8s.io/api/node/v1"
	resourcev1 "k8s.io/api/resource/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/schema"
)

// BuiltIn is a kind of Kubernetes itself, at version v1.
type BuiltIn struct {
	Group, Kind string
	Namespaced  bool
	// Type is nil for a kind that is known by name alone.
	Type reflect.Type
	// Optional are the versions that a cluster may be set to serve too. They are known by name alone.
	Optional []string
}

// BuiltIns lists the kinds of Kubernetes that are checked or read.
var BuiltIns = []BuiltIn{
	{Group: "meta.k8s.io", Kind: schema.MetadataKind, Type: reflect.TypeFor[metav1.ObjectMeta]()},
	{Group: "batch", Kind: "Job", Namespaced: true, Type: reflect.TypeFor[batchv1.Job]()},
	{Kind: "Pod", Namespaced: true, Type: reflect.TypeFor[corev1.Pod]()},
	{Group: "batch", Kind: "CronJob", Namespaced: true, Type: reflect.TypeFor[batchv1.CronJob]()},
	{Group: "apps", Kind: "Deployment", Namespaced: true, Type: reflect.TypeFor[appsv1.Deployment]()},
	{Group: "apps", Kind: "ReplicaSet", Namespaced: true, Type: reflect.TypeFor[appsv1.ReplicaSet]()},
	{Group: "apps", Kind: "StatefulSet", Namespaced: true, Type: reflect.TypeFor[appsv1.StatefulSet]()},
	{Kind: "Node"},
	{Kind: "Namespace", Type: reflect.TypeFor[corev1.Namespace]()},
	{Kind: "LimitRange", Namespaced: true, Type: reflect.TypeFor[corev1.LimitRange]()},
	{Kind: "ResourceQuota", Namespaced: true, Type: reflect.TypeFor[corev1.ResourceQuota]()},
	{Group: "scheduling.k8s.io", Kind: "PriorityClass", Type: reflect.TypeFor[schedulingv1.PriorityClass]()},
	{Group: "node.k8s.io", Kind: "RuntimeClass", Type: reflect.TypeFor[nodev1.RuntimeClass]()},
	{
		Group: admissionv1.GroupName, Kind: "ValidatingAdmissionPolicy",
		Type: reflect.TypeFor[admissionv1.ValidatingAdmissionPolicy](), Optional: []string{"v1beta1"},
	},
	{
		Group: admissionv1.GroupName, Kind: "ValidatingAdmissionPolicyBinding",
		Type: reflect.TypeFor[admissionv1.ValidatingAdmissionPolicyBinding](), Optional: []string{"v1beta1"},
	},
	{
		Group: resourcev1.GroupName, Kind: "ResourceClaimTemplate", Namespaced: true,
		Type: reflect.TypeFor[resourcev1.ResourceClaimTemplate](), Optional: []string{"v1beta1", "v1beta2"},
	},
	{Group: "apiextensions.k8s.io", Kind: "CustomResourceDefinition"},
}
