package leaderworkerset

import (
	"strconv"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/validate/content"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/apps"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/jobset"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/operator"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/pod"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// groupKey stands for the SHA-1 hash that marks a group's Pods.
var groupKey = strings.Repeat("x", 40)

// children returns the StatefulSet of the last group's workers, that of the leaders, and a Service.
// The workers come first as their names are the longest, so that one finding says how much too long a name is.
func children(p *rule.Pass) (made []*rule.Object) {
	lws := p.View.(*leaderWorkerSet)
	operator.AddPlan(p, p.Workloads()[0])
	apps.NoteNoReplicas(p, lws.replicas())
	last := lws.replicas() - 1
	if last >= 0 && lws.size() > 1 {
		made = append(made, workers(p.Object, lws, last))
	}
	leading := leaders(p.Object, lws)
	if p.Old != nil {
		leading.Old = leaders(p.Old, p.Old.View.(*leaderWorkerSet))
	}
	service := &corev1.Service{
		ObjectMeta: metav1.ObjectMeta{Name: lws.subdomain(last), Namespace: p.Namespace},
		Spec:       corev1.ServiceSpec{ClusterIP: corev1.ClusterIPNone, Selector: labels.Set{keyPrefix + "name": lws.Name}, PublishNotReadyAddresses: true},
	}
	return append(made, leading, p.Derive(pod.ServiceKind, service.Name, service, func(rule.Path) rule.Path { return rule.NamePath }))
}

func leaders(o *rule.Object, lws *leaderWorkerSet) *rule.Object {
	template, path := lws.leader()
	set := statefulSet(lws, lws.Name, template, labels.Set{keyPrefix + "worker-index": "0"})
	set.Spec.Replicas, set.Spec.ServiceName = new(max(0, lws.replicas())), lws.Name
	return o.Derive(apps.StatefulSetKind, set.Name, set, origin(path, replicasPath))
}

func workers(o *rule.Object, lws *leaderWorkerSet, index int32) *rule.Object {
	own := labels.Set{keyPrefix + "group-index": strconv.Itoa(int(index)), keyPrefix + "group-key": groupKey}
	set := statefulSet(lws, lws.leaderName(index), &lws.Spec.Group.WorkerTemplate, own)
	set.Spec.Replicas, set.Spec.ServiceName, set.Spec.Ordinals = new(lws.size()-1), lws.subdomain(index), &appsv1.StatefulSetOrdinals{Start: 1}
	return o.Derive(apps.StatefulSetKind, set.Name, set, origin(workerTemplatePath, sizePath))
}

func statefulSet(lws *leaderWorkerSet, name string, template *corev1.PodTemplateSpec, selected labels.Set) *appsv1.StatefulSet {
	selected[keyPrefix+"name"] = lws.Name
	marks := labels.Merge(selected, labels.Set{keyPrefix + "template-revision-hash": apps.TemplateHash})
	set := &appsv1.StatefulSet{
		ObjectMeta: metav1.ObjectMeta{Name: name, Namespace: lws.Namespace, Labels: marks},
		Spec: appsv1.StatefulSetSpec{
			Selector: &metav1.LabelSelector{MatchLabels: selected}, Template: *template.DeepCopy(),
			PodManagementPolicy: appsv1.ParallelPodManagement, PersistentVolumeClaimRetentionPolicy: lws.Spec.Group.ClaimRetentionPolicy,
		},
	}
	set.Spec.Template.Labels = labels.Merge(template.Labels, marks)
	metav1.SetMetaDataAnnotation(&set.Spec.Template.ObjectMeta, keyPrefix+"size", strconv.Itoa(int(lws.size())))
	// The controller copies no more of a claim template than this.
	for _, claim := range lws.Spec.Group.VolumeClaimTemplates {
		set.Spec.VolumeClaimTemplates = append(set.Spec.VolumeClaimTemplates, corev1.PersistentVolumeClaim{
			ObjectMeta: metav1.ObjectMeta{Name: claim.Name},
			Spec: corev1.PersistentVolumeClaimSpec{
				AccessModes: claim.Spec.AccessModes, StorageClassName: claim.Spec.StorageClassName, VolumeMode: claim.Spec.VolumeMode, Resources: claim.Spec.Resources,
			},
		})
	}
	return set
}

// origin maps a StatefulSet's paths to the LeaderWorkerSet's. What is not copied is made from the name.
func origin(template, count rule.Path) func(rule.Path) rule.Path {
	return func(path rule.Path) rule.Path {
		rest, _ := path.Below("spec")
		inTemplate, isTemplate := path.Below("spec.template")
		switch {
		case path.Is("spec"), path.Is(rule.NamespacePath):
			return path
		case path.Is(replicasPath):
			return count
		case isTemplate && !inTemplate.Is(rule.LabelsPath.Key(keyPrefix+"name")):
			return template.Join(inTemplate)
		case path.Within("spec.volumeClaimTemplates"), path.Within("spec.persistentVolumeClaimRetentionPolicy"):
			return groupPath.Join(rest)
		}
		return rule.NamePath
	}
}

// checkExclusiveKeys finds a key that the Pod webhook would put in an affinity, and Kubernetes refuse there.
func checkExclusiveKeys(p *rule.Pass, lws *leaderWorkerSet) {
	for _, key := range []string{exclusiveKey, subGroupExclusiveKey} {
		if level := lws.Annotations[key]; level != "" && lws.replicas() > 0 && len(content.IsLabelKey(level)) > 0 {
			jobset.ReportExclusiveTopology(p, rule.AnnotationsPath.Key(key), level)
		}
	}
}
