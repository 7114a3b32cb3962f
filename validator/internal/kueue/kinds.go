package kueue

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

const (
	group       = "kueue.x-k8s.io"
	configGroup = "config." + group
	v1beta1     = group + "/v1beta1"
	v1beta2     = group + "/v1beta2"
)

// Kinds are Kueue's kinds, all read through their v1beta2 types, and the two that can hold its Configuration.
var Kinds = []*rule.Kind{
	kind[api.AdmissionCheck]("AdmissionCheck", nil),
	kind[api.ClusterQueue]("ClusterQueue", convertClusterQueue),
	kind[api.Cohort]("Cohort", nil),
	kind[api.LocalQueue]("LocalQueue", nil),
	kind[api.MultiKueueCluster]("MultiKueueCluster", convertMultiKueueCluster),
	kind[api.MultiKueueConfig]("MultiKueueConfig", nil),
	kind[api.ProvisioningRequestConfig]("ProvisioningRequestConfig", nil),
	kind[api.ResourceFlavor]("ResourceFlavor", nil),
	kind[api.Topology]("Topology", nil),
	kind[api.Workload]("Workload", convertWorkload),
	kind[api.WorkloadPriorityClass]("WorkloadPriorityClass", nil),
	{GroupKind: schema.GroupKind{Group: configGroup, Kind: "Configuration"}, NewView: rule.View[configuration], Context: true},
	{GroupKind: schema.GroupKind{Kind: "ConfigMap"}, NewView: rule.View[corev1.ConfigMap], Context: true},
}

func kind[T any](name string, convert func(*conversion)) *rule.Kind {
	k := &rule.Kind{GroupKind: schema.GroupKind{Group: group, Kind: name}, NewView: rule.View[T]}
	if convert != nil {
		k.Convert = fromV1beta1(convert)
	}
	return k
}
