package objectwebhook

import (
	"k8s.io/apimachinery/pkg/runtime/schema"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

const (
	v1beta1 = kueue.Group + "/v1beta1"
	v1beta2 = kueue.Group + "/v1beta2"
)

// kinds are all read through their v1beta2 types.
var kinds = []*rule.Kind{
	kind[api.AdmissionCheck]("AdmissionCheck", nil),
	kind[api.ClusterQueue]("ClusterQueue", convertClusterQueue),
	kind[api.Cohort]("Cohort", nil),
	kind[api.LocalQueue]("LocalQueue", nil),
	kind[api.MultiKueueCluster]("MultiKueueCluster", convertMultiKueueCluster),
	kind[api.MultiKueueConfig]("MultiKueueConfig", nil),
	kind[api.ProvisioningRequestConfig]("ProvisioningRequestConfig", nil),
	kind[api.ResourceFlavor]("ResourceFlavor", nil),
	kind[api.Topology]("Topology", nil),
	workloadKind(),
	kind[api.WorkloadPriorityClass]("WorkloadPriorityClass", nil),
}

func kind[T any](name string, convert func(*conversion)) *rule.Kind {
	k := &rule.Kind{GroupKind: schema.GroupKind{Group: kueue.Group, Kind: name}, NewView: rule.View[T]}
	if convert != nil {
		k.Convert = fromV1beta1(convert)
	}
	return k
}
