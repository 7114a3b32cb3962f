// Package leaderworkerset is the LeaderWorkerSet: its webhook, Kueue's, and the StatefulSets that its controller creates.
package leaderworkerset

import (
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/apps"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/jobset"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue/jobwebhook"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
)

const (
	replicasPath       rule.Path = "spec.replicas"
	groupPath          rule.Path = "spec.leaderWorkerTemplate"
	sizePath                     = groupPath + ".size"
	leaderTemplatePath           = groupPath + ".leaderTemplate"
	workerTemplatePath           = groupPath + ".workerTemplate"
	claimsPath                   = groupPath + ".volumeClaimTemplates"
	subGroupPath                 = groupPath + ".subGroupPolicy"
	subGroupSizePath             = subGroupPath + ".subGroupSize"
	rollingPath        rule.Path = "spec.rolloutStrategy.rollingUpdateConfiguration"

	keyPrefix               = "leaderworkerset.sigs.k8s.io/"
	exclusiveKey            = keyPrefix + "exclusive-topology"
	subGroupExclusiveKey    = keyPrefix + "subgroup-exclusive-topology"
	uniquePerReplica        = "UniquePerReplica"
	leaderExcludedSubGroups = "LeaderExcluded"
)

// Package holds the kind and its rules.
var Package = rule.Package{
	Kinds: []*rule.Kind{{
		GroupKind:   schema.GroupKind{Group: "leaderworkerset.x-k8s.io", Kind: "LeaderWorkerSet"},
		Integration: workload.Integration{Framework: "leaderworkerset.x-k8s.io/leaderworkerset", Serving: true},
		NewView:     rule.View[leaderWorkerSet],
		Default:     rule.For(applyDefaults),
		Checks: map[*rule.Rule]func(*rule.Pass){
			apps.RolloutInvalid:                rule.For(checkRollout),
			jobset.ExclusiveTopologyInvalid:    rule.For(checkExclusiveKeys),
			jobwebhook.QueueNameImmutable:      jobwebhook.ForUpdate(checkQueueKept),
			jobwebhook.QueuedTemplateImmutable: rule.All(jobwebhook.ForUpdate(jobwebhook.CheckShapes), jobwebhook.ForUpdate(checkLeaderKept)),
			jobwebhook.QueuedSizeImmutable:     jobwebhook.ForUpdate(checkSizeKept),
		},
		Workloads: rule.Adapter(adapt),
		Children:  children,
	}},
	Rules: []*rule.Rule{nameInvalid, countInvalid, subGroupInvalid, subGroupImmutable, settingIgnored},
}

// leaderWorkerSet has upstream's JSON tags, as they decide which fields a webhook's patch adds.
type leaderWorkerSet struct {
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Spec              struct {
		Replicas        *int32 `json:"replicas,omitempty"`
		Group           group  `json:"leaderWorkerTemplate"`
		RolloutStrategy struct {
			Rolling *rollingUpdate `json:"rollingUpdateConfiguration,omitempty"`
		} `json:"rolloutStrategy,omitzero"`
		StartupPolicy string `json:"startupPolicy"`
		NetworkConfig *struct {
			SubdomainPolicy string `json:"subdomainPolicy,omitempty"`
		} `json:"networkConfig,omitempty"`
	} `json:"spec,omitempty"`
	Status struct {
		ReadyReplicas int32 `json:"readyReplicas,omitempty"`
	} `json:"status,omitzero"`
}

type group struct {
	LeaderTemplate *corev1.PodTemplateSpec `json:"leaderTemplate,omitempty"`
	WorkerTemplate corev1.PodTemplateSpec  `json:"workerTemplate"`
	Size           *int32                  `json:"size,omitempty"`
	SubGroupPolicy *struct {
		Type string `json:"subGroupPolicyType,omitempty"`
		Size *int32 `json:"subGroupSize,omitempty"`
	} `json:"subGroupPolicy,omitempty"`
	VolumeClaimTemplates []corev1.PersistentVolumeClaim                          `json:"volumeClaimTemplates,omitempty"`
	ClaimRetentionPolicy *appsv1.StatefulSetPersistentVolumeClaimRetentionPolicy `json:"persistentVolumeClaimRetentionPolicy,omitempty"`
}

type rollingUpdate struct {
	Partition      int32               `json:"partition,omitempty"`
	MaxUnavailable *intstr.IntOrString `json:"maxUnavailable,omitempty"`
	MaxSurge       *intstr.IntOrString `json:"maxSurge,omitempty"`
}

func (lws *leaderWorkerSet) replicas() int32 { return ptr.Deref(lws.Spec.Replicas, 1) }
func (lws *leaderWorkerSet) size() int32     { return ptr.Deref(lws.Spec.Group.Size, 1) }

// leader returns the leaders' template, which is the workers' if they have none of their own.
func (lws *leaderWorkerSet) leader() (*corev1.PodTemplateSpec, rule.Path) {
	if template := lws.Spec.Group.LeaderTemplate; template != nil {
		return template, leaderTemplatePath
	}
	return &lws.Spec.Group.WorkerTemplate, workerTemplatePath
}

// leaderName is that of a group's leader Pod, and of its workers' StatefulSet.
func (lws *leaderWorkerSet) leaderName(index int32) string {
	return fmt.Sprintf("%s-%d", lws.Name, max(0, index))
}

// subdomain is the name of a group's headless Service.
func (lws *leaderWorkerSet) subdomain(index int32) string {
	if network := lws.Spec.NetworkConfig; network != nil && network.SubdomainPolicy == uniquePerReplica {
		return lws.leaderName(index)
	}
	return lws.Name
}
