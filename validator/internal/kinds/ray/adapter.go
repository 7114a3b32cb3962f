package ray

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/operator"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue/jobwebhook"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

const (
	headName      = "head"
	submitterName = "submitter"
)

func adapt(p *rule.Pass) []workload.Workload {
	// Kueue makes no Workload for a RayJob that brings no cluster.
	if p.View.(object).cluster().clusterSpec == nil {
		return nil
	}
	w, _ := workloadOf(p, (*workerSpec).counted)
	return []workload.Workload{w}
}

// prepare gives a place to what Kueue counts beside the written containers, and suspends a RayJob that has no workload for the common webhook.
func prepare(p *rule.Pass) {
	if p.View.(object).cluster().clusterSpec != nil {
		_, origins := workloadOf(p, (*workerSpec).counted)
		origins.Extend(p.Object)
	} else if job := asJob(p); p.Old == nil && job.Watched() && !job.Owned() {
		jobwebhook.DefaultQueueing(p, job)
	}
}

// asJob is the object as Kueue's webhook sees it, without pod sets.
func asJob(p *rule.Pass) *kueue.Job {
	return &kueue.Job{Workload: new(withoutPodSets(p)), Object: p.Object, Kind: p.Kind.Kind, Config: kueue.ConfigOf(p)}
}

func withoutPodSets(p *rule.Pass) workload.Workload {
	view := p.View.(object)
	c := view.cluster()
	w := workload.Workload{
		Meta: c.meta, MetaPath: "metadata", Home: workload.OnOtherJob,
		ManagedByPath: managedByPath, ManagedElsewhere: operator.Elsewhere(view.manager(), controller),
		PodSetsPath: c.workersPath(), PodSetNoun: "group",
	}
	if job, isJob := view.(*rayJob); isJob {
		w.SuspendPath, w.Suspended = suspendPath, job.Spec.Suspend
	} else {
		w.SuspendPath, w.Suspended = c.path.Child("suspend"), c.Suspend
	}
	return w
}

// workloadOf takes each worker group's replicas from a function, as Kueue and KubeRay count them differently.
func workloadOf(p *rule.Pass, replicas func(*workerSpec) int32) (workload.Workload, operator.Origins) {
	w, c := withoutPodSets(p), p.View.(object).cluster()
	name := clusterName(p)
	head, origins := headPodSet(p, c)
	head.Names = named(headName, podName(name, "head"))
	w.PodSets = []workload.PodSet{head}
	for i := range c.Workers {
		workers, path := &c.Workers[i], c.workersPath().Index(i)
		set := workload.PodSet{
			Name: strings.ToLower(workers.Name), Path: path, NamePath: path.Child("groupName"), Template: &workers.Template, TemplatePath: path.Child("template"),
			Replicas: 1, PerReplica: replicas(workers), SizePaths: []rule.Path{path.Child("replicas")},
			CountPaths: []rule.Path{path.Child("replicas"), path.Child("numOfHosts")}, Names: named(workers.Name, podName(name+"-"+workers.Name, "worker")),
		}
		if workers.NumOfHosts > 1 {
			set.Replicas, set.ReplicaNoun, set.PerReplica, set.SizePaths = set.PerReplica, "replica", workers.NumOfHosts, set.CountPaths[1:]
		}
		w.PodSets = append(w.PodSets, set)
	}
	if job, isJob := p.View.(*rayJob); isJob && job.submitsByJob() {
		if job.Spec.SubmitterPodTemplate == nil {
			origins.Added(submitterPath, submitterCause(p))
		}
		w.PodSets = append(w.PodSets, workload.PodSet{
			Name: submitterName, Path: submitterPath, Template: submitterTemplate(job), TemplatePath: submitterPath,
			Replicas: 1, PerReplica: 1, Names: named(submitterName, p.Name+"-"+rule.RandomSuffix),
		})
	}
	return w, origins
}

func named(own, pod string) func() workload.Names {
	return func() workload.Names { return workload.Names{Own: own, Pods: report.Names{First: pod, Last: pod}} }
}

// headPodSet has the containers that KubeRay adds to the head, as far as Kueue counts them.
func headPodSet(p *rule.Pass, c cluster) (workload.PodSet, operator.Origins) {
	set := workload.PodSet{
		Name: headName, Path: c.headPath(), Template: c.Head.Template.DeepCopy(), TemplatePath: c.headPath().Child("template"), Replicas: 1, PerReplica: 1,
	}
	var origins operator.Origins
	spec := set.Spec()
	add := func(container corev1.Container, cause rule.Path) rule.Path {
		path := set.SpecPath().Child("containers").Index(len(spec.Containers))
		spec.Containers = append(spec.Containers, container)
		origins.Added(path, cause)
		return path
	}
	if c.faultTolerant() && len(spec.Containers) > 0 {
		// The Job that cleans Redis afterwards runs in the head's quota.
		requests := operator.Amounts("200m", "256Mi")
		for name, amount := range spec.Containers[0].Resources.Requests {
			if _, listed := requests[name]; !listed || amount.Cmp(requests[name]) > 0 {
				requests[name] = amount
			}
		}
		spec.Containers[0].Resources.Requests = requests
	}
	if c.Autoscaling && p.Input.Cluster.In(countsAutoscaler) {
		c.locateAutoscaler(&origins, add(c.autoscaler(), c.autoscalingPath()))
	}
	if job, isJob := p.View.(*rayJob); isJob && job.Spec.SubmissionMode == sidecarMode {
		add(submitterContainer(c), modePath)
	}
	return set, origins
}

var countsAutoscaler = kueue.SinceV19

// autoscaler is the container that KubeRay adds to the head.
func (c cluster) autoscaler() corev1.Container {
	options, amounts := c.options(), operator.Amounts("500m", "512Mi")
	return corev1.Container{
		Name: "autoscaler", Image: cmp.Or(options.Image, c.image()), ImagePullPolicy: options.ImagePullPolicy,
		Resources:       *cmp.Or(options.Resources, &corev1.ResourceRequirements{Requests: amounts, Limits: amounts}).DeepCopy(),
		SecurityContext: options.SecurityContext, Env: options.Env, EnvFrom: options.EnvFrom, VolumeMounts: slices.Clone(options.VolumeMounts),
	}
}

// locateAutoscaler points at the options that set the autoscaler's fields.
func (c cluster) locateAutoscaler(origins *operator.Origins, container rule.Path) {
	fields := []string{"imagePullPolicy", "securityContext", "env", "envFrom", "volumeMounts"}
	if c.options().Resources != nil {
		fields = append(fields, "resources")
	}
	for _, field := range fields {
		origins.Copied(container.Child(field), c.optionsPath().Child(field))
	}
}

// image is that of the containers which KubeRay adds. Where the head's is not known, any will do.
func (c cluster) image() string {
	const standIn = "rayproject/ray"
	if c.clusterSpec == nil || len(c.Head.Template.Spec.Containers) == 0 {
		return standIn
	}
	return cmp.Or(strings.TrimSpace(c.Head.Template.Spec.Containers[0].Image), standIn)
}

func submitterContainer(c cluster) corev1.Container {
	return corev1.Container{Name: "ray-job-submitter", Image: c.image(), Resources: corev1.ResourceRequirements{
		Requests: operator.Amounts("500m", "200Mi"), Limits: operator.Amounts("1", "1Gi"),
	}}
}

func submitterTemplate(job *rayJob) *corev1.PodTemplateSpec {
	if job.Spec.SubmitterPodTemplate != nil {
		return job.Spec.SubmitterPodTemplate
	}
	return &corev1.PodTemplateSpec{Spec: corev1.PodSpec{
		Containers: []corev1.Container{submitterContainer(job.cluster())}, RestartPolicy: corev1.RestartPolicyNever,
	}}
}

// submitterCause is the line to show for the default submitter.
func submitterCause(p *rule.Pass) rule.Path {
	for _, path := range []rule.Path{modePath, "spec.entrypoint"} {
		if p.Wrote(path) {
			return path
		}
	}
	return submitterPath
}

func clusterName(p *rule.Pass) string {
	if _, isCluster := p.View.(*rayCluster); isCluster {
		return p.Name
	}
	return p.Name + "-" + rule.RandomSuffix
}

func podName(start, role string) string {
	const longestStart = 50
	return strings.ToLower(start[:min(len(start), longestStart)]) + "-" + role + "-" + rule.RandomSuffix
}
