package ray

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/operator"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/pod"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/view"
)

// begin shows the plan, and reports whether KubeRay creates anything for the object.
func begin(p *rule.Pass) bool {
	if p.View.(object).cluster().clusterSpec != nil {
		w, _ := workloadOf(p, (*workerSpec).created)
		operator.AddPlan(p, w)
	}
	return !operator.SkipElsewhere(p, managedByPath, p.View.(object).manager(), controller)
}

func jobChildren(p *rule.Pass, job *rayJob) (made []*rule.Object) {
	if !begin(p) {
		return nil
	}
	if c := job.cluster(); c.clusterSpec != nil && !job.selects() {
		made = append(made, ownedCluster(p, c, job.Spec.SubmissionMode == sidecarMode))
	}
	if job.submitsByJob() {
		var spec batchv1.JobSpec
		var origins operator.Origins
		if config := job.Spec.SubmitterConfig; config != nil {
			spec.BackoffLimit = config.BackoffLimit
			origins.Copied("spec.backoffLimit", "spec.submitterConfig.backoffLimit")
		}
		t := operator.NewTemplate(submitterTemplate(job), submitterPath)
		submitter := t.Job(p, p.Name, spec, origins)
		submitter.AfterAdmission = true
		made = append(made, submitter)
	}
	return made
}

func serviceChildren(p *rule.Pass, service *rayService) []*rule.Object {
	if !begin(p) {
		return nil
	}
	return []*rule.Object{ownedCluster(p, service.cluster(), false)}
}

// ownedCluster is the RayCluster of a RayJob or a RayService. It gets its owner's labels and annotations.
func ownedCluster(p *rule.Pass, c cluster, withSubmitter bool) *rule.Object {
	meta := operator.OwnedMeta(p, clusterName(p))
	meta.Labels, meta.Annotations = c.meta.Labels, c.meta.Annotations
	value := map[string]any{"apiVersion": group + "/v1", "kind": "RayCluster"}
	view.Overlay(value, &metav1.PartialObjectMetadata{ObjectMeta: meta}, true)
	if spec, _ := c.path.Get(p.Value); spec != nil {
		value["spec"] = runtime.DeepCopyJSONValue(spec)
	}

	var origins operator.Origins
	origins.Copied("spec", c.path)
	origins.Added(rule.NamePath, rule.NamePath)
	const containersPath rule.Path = "spec.headGroupSpec.template.spec.containers"
	written, _ := containersPath.Get(value)
	if containers, _ := written.([]any); withSubmitter && len(containers) > 0 {
		submitter := map[string]any{}
		view.Overlay(submitter, new(submitterContainer(c)), true)
		containersPath.Set(value, append(containers, submitter))
		origins.Added(containersPath.Index(len(containers)), modePath)
	}
	child := p.DeriveValue(value, origins.Of)
	child.Added = origins.IsAdded
	return child
}

// clusterChildren returns the head with its Service, and one Pod of each worker group.
func clusterChildren(p *rule.Pass, object *rayCluster) (made []*rule.Object) {
	if !begin(p) {
		return nil
	}
	// A group without containers has its own finding.
	c := object.cluster()
	if len(c.Head.Template.Spec.Containers) > 0 {
		made = append(made, c.headPod(p), c.headService(p))
	}
	for i := range c.Workers {
		switch workers := &c.Workers[i]; {
		case len(workers.Template.Spec.Containers) == 0:
		case workers.created() > 0 || !p.Readable(c.workersPath().Index(i).Child("replicas")):
			made = append(made, c.workerPod(p, i))
		case c.Autoscaling && workers.most() > 0:
			p.NotCheckedf(c.workersPath().Index(i).Child("groupName"),
				"The Pods of %s were not checked, as it starts with none. Check it with replicas: 1 to see what the autoscaler would meet.", workers.title())
		}
	}
	return made
}

const (
	metricsPortName = "metrics"
	metricsPort     = 8080
	groupLabel      = "ray.io/group"
)

// template is what the head and the workers have alike.
func (c cluster) template(m member, nodeType string) *operator.Template {
	t := operator.NewTemplate(&m.Template, m.path.Child("template"))
	// The group's own labels have been validated.
	for key, value := range m.Labels {
		t.Label(key, value, m.path.Child("labels").Key(key))
	}
	t.Label("ray.io/is-ray-node", "yes", m.path)
	t.Label("ray.io/node-type", nodeType, m.path)
	t.Label("ray.io/cluster", c.meta.Name, rule.NamePath)
	t.DefaultPort(0, metricsPortName, metricsPort)
	if _, own := m.StartParams["plasma-directory"]; !own {
		mountEmptyDir(t, 0, "shared-mem", "/dev/shm")
	}
	if c.authenticatesByCluster() {
		defaultVolume(t, corev1.Volume{Name: "ray-token", VolumeSource: corev1.VolumeSource{Projected: &corev1.ProjectedVolumeSource{
			Sources: []corev1.VolumeProjection{{ServiceAccountToken: &corev1.ServiceAccountTokenProjection{Path: "token"}}},
		}}})
	}
	return t
}

// mountEmptyDir leaves a container that has something at the path as it is.
func mountEmptyDir(t *operator.Template, container int, name, path string) {
	if !slices.ContainsFunc(t.Spec.Containers[container].VolumeMounts, func(m corev1.VolumeMount) bool { return m.MountPath == path }) {
		defaultVolume(t, corev1.Volume{Name: name, VolumeSource: corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}}})
		t.AddMount(container, corev1.VolumeMount{Name: name, MountPath: path})
	}
}

func defaultVolume(t *operator.Template, volume corev1.Volume) {
	if !slices.ContainsFunc(t.Spec.Volumes, func(v corev1.Volume) bool { return v.Name == volume.Name }) {
		t.AddVolume(volume)
	}
}

func (c cluster) headPod(p *rule.Pass) *rule.Object {
	t := c.template(c.members()[0], "head")
	t.Label(groupLabel, "headgroup", c.headPath())
	if c.Autoscaling {
		c.locateAutoscaler(&t.Origins, t.AddContainer(c.autoscaler(), c.autoscalingPath()))
		mountEmptyDir(t, 0, "ray-logs", "/tmp/ray")
		mountEmptyDir(t, len(t.Spec.Containers)-1, "ray-logs", "/tmp/ray")
	}
	return t.Pod(p, podName(p.Name, "head"), rule.NamePath)
}

func (c cluster) workerPod(p *rule.Pass, index int) *rule.Object {
	workers, path := &c.Workers[index], c.workersPath().Index(index)
	namePath := path.Child("groupName")
	t := c.template(member{groupSpec: &workers.groupSpec, path: path}, "worker")
	t.Label(groupLabel, workers.Name, namePath)
	if workers.NumOfHosts > 1 && p.Input.Cluster.Gate(gateMultiHostIndexing) {
		t.Label("ray.io/worker-group-replica-name", workers.Name+"-"+rule.RandomSuffix, namePath)
	}
	// It waits for the head. Its variables and mounts are the Ray container's, and have their findings there.
	ray, amounts := t.Spec.Containers[0], operator.Amounts("200m", "256Mi")
	waiter := t.AddInitContainer(corev1.Container{
		Name: "wait-gcs-ready", Image: c.image(), SecurityContext: ray.SecurityContext, Resources: corev1.ResourceRequirements{Requests: amounts, Limits: amounts},
	}, namePath)
	t.Copied(waiter.Child("securityContext"), t.Of("spec.containers[0].securityContext"))
	return t.Pod(p, podName(p.Name+"-"+workers.Name, "worker"), namePath)
}

func (c cluster) headService(p *rule.Pass) *rule.Object {
	var origins operator.Origins
	own := c.headPath().Child("headService")
	service := &corev1.Service{ObjectMeta: operator.OwnedMeta(p, p.Name+"-head-svc")}
	origins.Added("spec", c.headPath())
	origins.Added(rule.NamePath, rule.NamePath)
	origins.Copied("spec.type", c.headPath().Child("serviceType"))
	if written := c.Head.Service; written != nil {
		service.Spec, service.Labels, service.Annotations = *written.Spec.DeepCopy(), maps.Clone(written.Labels), maps.Clone(written.Annotations)
		origins.Copied("spec", own.Child("spec"))
		origins.Copied(rule.LabelsPath, own.Join(rule.LabelsPath))
		origins.Copied(rule.AnnotationsPath, own.Join(rule.AnnotationsPath))
		if written.Spec.Type == "" {
			origins.Copied("spec.type", c.headPath().Child("serviceType"))
		}
		if written.Name != "" {
			service.Name = written.Name
			origins.Copied(rule.NamePath, own.Join(rule.NamePath))
		}
	}
	service.Spec.Type = cmp.Or(service.Spec.Type, c.Head.ServiceType)
	service.Spec.Selector = map[string]string{"ray.io/node-type": "head"}

	ports := map[string]operator.Port{metricsPortName: {Number: metricsPort}}
	written := c.Head.Template.Spec.Containers[0].Ports
	for i, port := range written {
		name := cmp.Or(port.Name, strconv.Itoa(int(port.ContainerPort))+"-port")
		ports[name] = operator.Port{Number: port.ContainerPort, Path: c.headPath().Join("template.spec.containers[0].ports").Index(i)}
	}
	if len(written) == 0 {
		maps.Copy(ports, map[string]operator.Port{"client": {Number: 10001}, "gcs-server": {Number: 6379}, "dashboard": {Number: 8265}, "serve": {Number: 8000}})
	}
	operator.AddPorts(service, &origins, ports)
	return origins.Derive(p, pod.ServiceKind, service.Name, service)
}
