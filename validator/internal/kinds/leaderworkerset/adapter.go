package leaderworkerset

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/apps"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/pod"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// adapt returns one group.
func adapt(p *rule.Pass, lws *leaderWorkerSet) workload.Workload {
	groups := int64(max(0, lws.replicas()))
	w := workload.Workload{
		Meta: &lws.ObjectMeta, MetaPath: "metadata", Home: workload.OnOtherJob, Suspended: lws.Status.ReadyReplicas == 0,
		PodSetsPath: groupPath, PodSetNoun: "Pod template", Copies: &workload.Copies{Count: groups, Path: replicasPath, Noun: "group"},
		ClaimsPath: claimsPath, Claims: apps.Claims(lws.Spec.Group.VolumeClaimTemplates, claimsPath, lws.leaderName(0)), Service: lws.subdomain(0),
	}
	if leader := lws.Spec.Group.LeaderTemplate; leader != nil {
		w.PodSets = []workload.PodSet{
			podSet(lws, "leader", leader, leaderTemplatePath, 0, 1),
			podSet(lws, "worker", &lws.Spec.Group.WorkerTemplate, workerTemplatePath, 1, lws.size()-1),
		}
		if lws.Spec.StartupPolicy == "LeaderReady" {
			w.PodSets[1].After = []workload.Dependency{{Name: "leader", State: "Ready"}}
		}
	} else {
		w.PodSets = []workload.PodSet{podSet(lws, string(api.DefaultPodSetName), &lws.Spec.Group.WorkerTemplate, workerTemplatePath, 0, lws.size())}
	}

	first, last := w.PodSets[0], w.PodSets[len(w.PodSets)-1]
	switch {
	case groups == 0:
		w.QueuedAs = workload.Nothing
	case lws.Labels[kueue.QueueLabel] != "" || last.Has(kueue.SuspendingParentAnnotation) || !p.Readable(kueue.QueuePath):
	case first.Template.Labels[kueue.QueueLabel] != "":
		// A leader Pod owns its workers, so Kueue takes them to be admitted with it, and does not count them.
		w.QueuedAs = []workload.Workload{pod.FromTemplate(p, first, groups, replicasPath)}
	case last.Template.Labels[kueue.QueueLabel] != "" && last.Count() > 0:
		w.QueuedAs = []workload.Workload{pod.FromTemplate(p, last, groups*last.Count(), sizePath)}
	}
	return w
}

// podSet is count Pods of a group, from one at an index. The leader has index 0.
func podSet(lws *leaderWorkerSet, name string, template *corev1.PodTemplateSpec, path rule.Path, from, count int32) workload.PodSet {
	set := workload.PodSet{Name: name, Path: path, Template: template, TemplatePath: path, Replicas: 1, PerReplica: count}
	if path == workerTemplatePath {
		set.SizePaths, set.CountPaths = []rule.Path{sizePath}, []rule.Path{sizePath}
	}
	lastGroup := lws.replicas() - 1
	pods := report.Names{First: podName(lws, 0, from), Last: podName(lws, lastGroup, from+count-1)}
	set.Names = func() workload.Names {
		if count <= 0 || lastGroup < 0 {
			return workload.Names{Own: name}
		}
		hosts := report.Names{First: pods.First + "." + lws.subdomain(0), Last: pods.Last + "." + lws.subdomain(lastGroup)}
		return workload.Names{Own: name, Pods: pods, Hosts: &hosts}
	}
	if count > 0 {
		set.Host = func() workload.Host {
			return workload.Host{Name: pods.Last, Subdomain: lws.subdomain(lastGroup), Paths: []rule.Path{"spec.networkConfig"}}
		}
	}
	return set
}

func podName(lws *leaderWorkerSet, groupIndex, index int32) string {
	if index == 0 {
		return lws.leaderName(groupIndex)
	}
	return fmt.Sprintf("%s-%d", lws.leaderName(groupIndex), index)
}
