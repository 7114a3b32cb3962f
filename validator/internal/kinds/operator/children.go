package operator

import (
	"maps"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/apiserver"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/job"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/pod"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// Template is a Pod template on its way through an operator. The paths of its Origins are those of a Pod.
type Template struct {
	corev1.PodTemplateSpec
	Origins
}

// NewTemplate starts from a copy of the template at a path.
func NewTemplate(written *corev1.PodTemplateSpec, path rule.Path) *Template {
	t := &Template{PodTemplateSpec: *written.DeepCopy()}
	t.Copied("metadata", path.Child("metadata"))
	t.Copied("spec", path.Child("spec"))
	return t
}

// Label sets a label whose value is made from what stands at cause.
func (t *Template) Label(key, value string, cause rule.Path) {
	metav1.SetMetaDataLabel(&t.ObjectMeta, key, value)
	t.Added(rule.LabelsPath.Key(key), cause)
}

// AddContainer appends a container, and returns its path.
func (t *Template) AddContainer(container corev1.Container, cause rule.Path) rule.Path {
	return add(t, &t.Spec.Containers, "spec.containers", container, cause)
}

// AddInitContainer appends an init container, and returns its path.
func (t *Template) AddInitContainer(container corev1.Container, cause rule.Path) rule.Path {
	return add(t, &t.Spec.InitContainers, "spec.initContainers", container, cause)
}

// AddVolume appends a volume. If the template has one of that name, that is the place of the clash.
func (t *Template) AddVolume(volume corev1.Volume) {
	cause := t.Of("spec.volumes")
	if i := slices.IndexFunc(t.Spec.Volumes, func(v corev1.Volume) bool { return v.Name == volume.Name }); i >= 0 {
		cause = cause.Index(i).Child("name")
	}
	add(t, &t.Spec.Volumes, "spec.volumes", volume, cause)
}

// AddMount appends a mount to a container. If that has one at the same path, that is the place of the clash.
func (t *Template) AddMount(container int, mount corev1.VolumeMount) {
	mounts, path := &t.Spec.Containers[container].VolumeMounts, rule.Path("spec.containers").Index(container).Child("volumeMounts")
	cause := t.Of(path)
	if i := slices.IndexFunc(*mounts, func(m corev1.VolumeMount) bool { return m.MountPath == mount.MountPath }); i >= 0 {
		cause = t.Of(path.Index(i).Child("mountPath"))
	}
	add(t, mounts, path, mount, cause)
}

// DefaultPort gives a container a port, unless it has one of that name.
func (t *Template) DefaultPort(container int, name string, number int32) {
	ports, path := &t.Spec.Containers[container].Ports, rule.Path("spec.containers").Index(container).Child("ports")
	if !slices.ContainsFunc(*ports, func(port corev1.ContainerPort) bool { return port.Name == name }) {
		add(t, ports, path, corev1.ContainerPort{Name: name, ContainerPort: number}, t.Of(path))
	}
}

func add[T any](t *Template, list *[]T, path rule.Path, item T, cause rule.Path) rule.Path {
	path, *list = path.Index(len(*list)), append(*list, item)
	t.Added(path, cause)
	return path
}

// Pod returns the Pod that the pass's object gets from the template, with a name that is made from what stands at namePath.
func (t *Template) Pod(p *rule.Pass, name string, namePath rule.Path) *rule.Object {
	meta := OwnedMeta(p, name)
	meta.Labels, meta.Annotations, meta.Finalizers = t.Labels, t.Annotations, t.Finalizers
	t.Added(rule.NamePath, namePath)
	t.Copied(rule.NamespacePath, rule.NamespacePath)
	child := t.Derive(p, pod.Kind, name, &corev1.Pod{ObjectMeta: meta, Spec: t.Spec})
	child.AfterAdmission = true
	return child
}

// Job returns a Job that runs the template. origins covers the fields of spec that the caller has set.
func (t *Template) Job(p *rule.Pass, name string, spec batchv1.JobSpec, origins Origins) *rule.Object {
	spec.Template = corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: t.Labels, Annotations: t.Annotations}, Spec: t.Spec}
	all := Origins{{"spec", t.Of("spec").Parent(), true}, {"spec.template", t.Of("spec").Parent(), false}}
	for _, entry := range t.Origins {
		all = append(all, origin{rule.Path("spec.template").Join(entry.part), entry.from, entry.added})
	}
	meta := OwnedMeta(p, name)
	// A Job without labels would take those of its template.
	meta.Labels = map[string]string{"app": p.Name}
	all.Added(rule.LabelsPath, rule.NamePath)
	return append(all, origins...).Derive(p, job.Kind, name, &batchv1.Job{ObjectMeta: meta, Spec: spec})
}

// OwnedMeta is the metadata of something that the pass's object controls.
func OwnedMeta(p *rule.Pass, name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Name: name, Namespace: p.Namespace, OwnerReferences: apiserver.ControlledBy(p.Object)}
}

// Port is a container's port that an operator lists in a Service. Path is where it is written, and is empty for the operator's own.
type Port struct {
	Number int32
	Path   rule.Path
}

// AddPorts appends ports to a Service. The operator's own go first, so that a clash is reported at one that was written.
func AddPorts(service *corev1.Service, origins *Origins, byName map[string]Port) {
	for _, written := range []bool{false, true} {
		for _, name := range slices.Sorted(maps.Keys(byName)) {
			port, path := byName[name], rule.Path("spec.ports").Index(len(service.Spec.Ports))
			if written != (port.Path != "") {
				continue
			}
			service.Spec.Ports = append(service.Spec.Ports, corev1.ServicePort{Name: name, Port: port.Number})
			if written {
				origins.Added(path, port.Path.Child("containerPort"))
				origins.Copied(path.Child("name"), port.Path.Child("name"))
			}
		}
	}
}

// Amounts is a list of CPU and memory.
func Amounts(cpu, memory string) corev1.ResourceList {
	return corev1.ResourceList{corev1.ResourceCPU: resource.MustParse(cpu), corev1.ResourceMemory: resource.MustParse(memory)}
}
