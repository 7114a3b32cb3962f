// Package controller builds what JobSet's controller and its Pod webhook would make,
// and says for each which of its parent's fields decide its own.
package controller

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"
	jobset "sigs.k8s.io/jobset/api/jobset/v1alpha2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/apiserver"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/fieldpath"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
)

// Child is an object that a controller would create.
type Child[T any] struct {
	Object *T
	// Origin maps a path in Object to the path in its parent that decides it.
	Origin func(fieldpath.Path) fieldpath.Path
}

// ReplicatedJobs is where a JobSet lists them.
const ReplicatedJobs fieldpath.Path = "spec.replicatedJobs"

// The labels that count restarts, which JobSet's API package does not name.
const (
	RestartsKey    = "jobset.sigs.k8s.io/restart-attempt"
	JobRestartsKey = "jobset.sigs.k8s.io/job-restart-attempt"
)

// jobKey stands for the SHA-1 of a Job's name, which is a valid label value whatever the name.
const jobKey = "0000000000000000000000000000000000000000"

// Jobs returns the last Job of each replicated job: it has the longest name, and nothing else differs
// that could make it invalid. A replicated job with no replicas is given one.
func Jobs(js *jobset.JobSet, cluster release.Cluster) []Child[batchv1.Job] {
	var total int64
	groupTotal := map[string]int64{}
	for i := range js.Spec.ReplicatedJobs {
		replicated := &js.Spec.ReplicatedJobs[i]
		total += replicas(replicated)
		groupTotal[replicated.GroupName] += replicas(replicated)
	}

	jobs := make([]Child[batchv1.Job], len(js.Spec.ReplicatedJobs))
	var made int64
	groupMade := map[string]int64{}
	for i := range js.Spec.ReplicatedJobs {
		replicated := &js.Spec.ReplicatedJobs[i]
		count, group := replicas(replicated), replicated.GroupName
		made += count
		groupMade[group] += count
		identity := map[string]string{
			jobset.JobSetNameKey:         js.Name,
			jobset.ReplicatedJobNameKey:  replicated.Name,
			jobset.ReplicatedJobReplicas: decimal(count),
			jobset.GlobalReplicasKey:     decimal(total),
			jobset.JobIndexKey:           decimal(count - 1),
			jobset.JobGlobalIndexKey:     decimal(made - 1),
			jobset.JobKey:                jobKey,
			RestartsKey:                  "0",
		}
		if cluster.In(release.JobSet.Since(9)) {
			identity[jobset.JobSetUIDKey] = apiserver.UID
			identity[jobset.GroupNameKey] = group
			identity[jobset.GroupReplicasKey] = decimal(groupTotal[group])
			identity[jobset.JobGroupIndexKey] = decimal(groupMade[group] - 1)
		}
		if cluster.Gate("RestartJob") {
			identity[JobRestartsKey] = "0"
		}
		if js.Spec.Coordinator != nil {
			identity[jobset.CoordinatorKey] = Coordinator(js)
		}
		jobs[i] = lastJob(js, i, identity)
	}
	return jobs
}

func lastJob(js *jobset.JobSet, index int, identity map[string]string) Child[batchv1.Job] {
	replicated := &js.Spec.ReplicatedJobs[index]
	placement := placementOf(js, index)
	annotations := identity
	if len(placement) > 0 {
		annotations = labels.Merge(identity, nil)
		for key, given := range placement {
			annotations[key] = given.value
		}
	}
	job := &batchv1.Job{
		ObjectMeta: metav1.ObjectMeta{
			Name:        JobName(js, replicated, replicas(replicated)-1),
			Namespace:   js.Namespace,
			Labels:      apiserver.Merged(replicated.Template.Labels, identity),
			Annotations: apiserver.Merged(replicated.Template.Annotations, annotations),
			OwnerReferences: []metav1.OwnerReference{{
				APIVersion: jobset.GroupVersion.String(), Kind: "JobSet", Name: js.Name, UID: apiserver.UID, Controller: ptr.To(true),
			}},
		},
		Spec: *replicated.Template.Spec.DeepCopy(),
	}
	job.Spec.Suspend = ptr.To(ptr.Deref(js.Spec.Suspend, false))
	template := &job.Spec.Template
	template.Labels = apiserver.Merged(template.Labels, identity)
	template.Annotations = apiserver.Merged(template.Annotations, annotations)
	// An update that omits these two defaults is refused for it, and the stored JobSet keeps them.
	job.Spec.CompletionMode = cmp.Or(job.Spec.CompletionMode, ptr.To(batchv1.IndexedCompletion))
	template.Spec.RestartPolicy = cmp.Or(template.Spec.RestartPolicy, corev1.RestartPolicyOnFailure)

	if HasHostNames(js) {
		template.Spec.Subdomain = Subdomain(js)
	}
	if metav1.HasAnnotation(job.ObjectMeta, jobset.ExclusiveKey) && metav1.HasAnnotation(job.ObjectMeta, jobset.NodeSelectorStrategyKey) {
		template.Spec.NodeSelector = labels.Merge(template.Spec.NodeSelector, labels.Set{jobset.NamespacedJobKey: job.Namespace + "_" + job.Name})
		template.Spec.Tolerations = append(template.Spec.Tolerations,
			corev1.Toleration{Key: jobset.NoScheduleTaintKey, Operator: corev1.TolerationOpExists, Effect: corev1.TaintEffectNoSchedule})
	}
	origin := jobOrigin{js, index, identity, placement, mountClaims(js, &template.Spec)}
	return Child[batchv1.Job]{job, origin.of}
}

// annotation is a value that a Job inherits, with its place in the JobSet.
type annotation struct {
	value string
	from  fieldpath.Path
}

// placementOf returns the exclusive placement annotations for a replicated job. The strategy counts only
// beside a topology, and the Job template's wins over the JobSet's.
func placementOf(js *jobset.JobSet, index int) map[string]annotation {
	placement := map[string]annotation{}
	inherit := func(annotations map[string]string, from fieldpath.Path) {
		for _, key := range []string{jobset.ExclusiveKey, jobset.NodeSelectorStrategyKey} {
			value, set := annotations[key]
			if !set {
				return
			}
			placement[key] = annotation{value, from.Key(key)}
		}
	}
	inherit(js.Annotations, "metadata.annotations")
	inherit(js.Spec.ReplicatedJobs[index].Template.Annotations, ReplicatedJobs.Index(index).Join("template.metadata.annotations"))
	return placement
}

// mountClaims adds a volume for each claim template that a container mounts, and returns those templates' places.
func mountClaims(js *jobset.JobSet, pod *corev1.PodSpec) []fieldpath.Path {
	if len(js.Spec.VolumeClaimPolicies) == 0 {
		return nil
	}
	wanted := map[string]bool{}
	for _, container := range slices.Concat(pod.InitContainers, pod.Containers) {
		for _, mount := range container.VolumeMounts {
			wanted[mount.Name] = true
		}
	}
	// JobSet's webhook refuses a name that is taken, so a second volume would only repeat its error.
	for _, volume := range pod.Volumes {
		delete(wanted, volume.Name)
	}
	var added []fieldpath.Path
	for path, template := range ClaimTemplates(js) {
		if wanted[template.Name] {
			delete(wanted, template.Name)
			source := corev1.VolumeSource{PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: ClaimName(js, template)}}
			pod.Volumes = append(pod.Volumes, corev1.Volume{Name: template.Name, VolumeSource: source})
			added = append(added, path)
		}
	}
	return added
}

// JobName names one Job of a replicated job.
func JobName(js *jobset.JobSet, replicated *jobset.ReplicatedJob, index int64) string {
	return js.Name + "-" + replicated.Name + "-" + decimal(index)
}

// Coordinator is the host name of the Pod that spec.coordinator chooses.
func Coordinator(js *jobset.JobSet) string {
	c := js.Spec.Coordinator
	return fmt.Sprintf("%s-%s-%d-%d.%s", js.Name, c.ReplicatedJob, c.JobIndex, c.PodIndex, Subdomain(js))
}

func replicas(replicated *jobset.ReplicatedJob) int64 { return max(1, int64(replicated.Replicas)) }

func decimal(n int64) string { return strconv.FormatInt(n, 10) }
