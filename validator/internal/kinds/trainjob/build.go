package trainjob

import (
	"iter"
	"maps"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	"k8s.io/utils/ptr"
	jobsetapi "sigs.k8s.io/jobset/api/jobset/v1alpha2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/operator"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/view"
)

// A build is the JobSet that Trainer makes of a TrainJob and its runtime.
type build struct {
	job    *trainJob
	object *rule.Object
	// runtime is the runtime's object, and policy its mlPolicy, which may be empty.
	runtime *rule.Object
	policy  mlPolicy

	jobSetTemplate
	// value is jobSetTemplate as JSON, and overrides are the parts of it that are set neither by the runtime's template nor by a patch.
	value     map[string]any
	overrides []override
}

// buildOf returns nil if the input does not have the job's runtime.
func buildOf(p *rule.Pass) *build {
	return rule.Once(p, func(p *rule.Pass) *build {
		job := p.View.(*trainJob)
		runtime := lookUpRuntime(p, job)
		if runtime == nil {
			return nil
		}
		spec := viewOfRuntime(runtime).Spec
		b := &build{job: job, object: p.Object, runtime: runtime, policy: ptr.Deref(spec.Policy, mlPolicy{})}
		b.Labels, b.Annotations, b.Spec = spec.Template.Labels, spec.Template.Annotations, *spec.Template.Spec.DeepCopy()
		for _, changes := range job.patches() {
			b.applyPatch(changes)
		}
		for i := range b.Spec.ReplicatedJobs {
			b.count(i, spec.Policy != nil)
			b.setUpTrainer(i)
			b.setUpInitializer(i)
			b.setUpLauncher(i)
			if spec.PodGroupPolicy.Coscheduling != nil {
				const groupLabel = "scheduling.x-k8s.io/pod-group"
				metav1.SetMetaDataLabel(&b.Spec.ReplicatedJobs[i].Template.Spec.Template.ObjectMeta, groupLabel, p.Name)
				b.added(podPath(i).Join(rule.LabelsPath).Key(groupLabel), b.inJob(rule.NamePath))
			}
		}
		b.value = asJSON(&b.jobSetTemplate)
		return b
	})
}

func lookUpRuntime(p *rule.Pass, job *trainJob) *rule.Object {
	switch ref := job.Spec.RuntimeRef; {
	case ref.APIGroup != group:
	case ref.Kind == clusterKind:
		return rule.Lookup[clusterTrainingRuntime](p, "", ref.Name)
	case ref.Kind == ownKind:
		return rule.Lookup[trainingRuntime](p, p.Namespace, ref.Name)
	}
	return nil
}

// patches yields what each patch changes, with the path of its template.
func (t *trainJob) patches() iter.Seq2[rule.Path, *jobSetTemplate] {
	return func(yield func(rule.Path, *jobSetTemplate) bool) {
		for i, patch := range t.Spec.Patches {
			// A value of the wrong type has its finding from the schema.
			changes := &jobSetTemplate{}
			view.Fill(changes, patch.Spec["template"])
			if !yield(patchesPath.Index(i).Child("trainingRuntimeSpec", "template"), changes) {
				return
			}
		}
	}
}

func (b *build) applyPatch(changes *jobSetTemplate) {
	b.Labels, b.Annotations = labels.Merge(b.Labels, changes.Labels), labels.Merge(b.Annotations, changes.Annotations)
	for _, change := range changes.Spec.ReplicatedJobs {
		i := b.indexOfJob(change.Name)
		if i < 0 {
			continue
		}
		// This fails only on an item without its key, which the schema refuses.
		template := &b.Spec.ReplicatedJobs[i].Template
		if merged, err := strategicpatch.StrategicMergeMapPatch(asJSON(template), asJSON(&change.Template), batchv1.JobTemplateSpec{}); err == nil {
			*template = batchv1.JobTemplateSpec{}
			view.Fill(template, map[string]any(merged))
		}
	}
}

// asJSON is what a controller sends of a Go value, less the nulls that a server drops.
func asJSON(typed any) map[string]any {
	value := map[string]any{}
	view.Overlay(value, typed, true)
	rule.Path("").Walk(value, func(_ rule.Path, found any) bool {
		if fields, isMap := found.(map[string]any); isMap {
			maps.DeleteFunc(fields, func(_ string, field any) bool { return field == nil })
		}
		return true
	})
	return value
}

func (b *build) indexOfJob(name string) int {
	return slices.IndexFunc(b.Spec.ReplicatedJobs, func(job jobsetapi.ReplicatedJob) bool { return job.Name == name })
}

func (b *build) indexOfStep(step string) int {
	return slices.IndexFunc(b.Spec.ReplicatedJobs, func(job jobsetapi.ReplicatedJob) bool { return stepOf(&job) == step })
}

// scaled is the index of the replicated job that numNodes sizes, or -1.
func (b *build) scaled() int {
	if b.policy.MPI != nil {
		return b.indexOfJob(nodeName)
	}
	return b.indexOfStep(trainerStep)
}

func jobPath(i int) rule.Path { return rule.Path("spec.replicatedJobs").Index(i) }
func podPath(i int) rule.Path { return jobPath(i).Child("template", "spec", "template") }

func containerPath(job, i int) rule.Path { return podPath(job).Child("spec", "containers").Index(i) }

// count gives a replicated job equal parallelism and completions, whatever its template says of the latter.
func (b *build) count(i int, hasPolicy bool) {
	job, specPath := &b.Spec.ReplicatedJobs[i], jobPath(i).Child("template", "spec")
	pods, from := ptr.Deref(job.Template.Spec.Parallelism, 1), b.inRuntime(templatePath.Join(specPath).Child("parallelism"))
	if hasPolicy && stepOf(job) == trainerStep {
		pods, from = ptr.Deref(b.policy.NumNodes, 1), b.inRuntime(policyPath.Child("numNodes"))
	}
	pods = max(pods, 1)
	if nodes := b.job.trainer().NumNodes; i == b.scaled() && (nodes != nil || !b.readable(numNodesPath)) {
		if pods, from = ptr.Deref(nodes, pods), b.inJob(numNodesPath); b.policy.launcherIsNode() {
			pods = max(pods-1, 1)
		}
	}
	job.Template.Spec.Parallelism, job.Template.Spec.Completions = &pods, &pods
	// One field sets both, so a fix for either could not be written.
	b.added(specPath.Child("parallelism"), from)
	b.added(specPath.Child("completions"), from)
	if containerFor(stepOf(job)) != "" {
		job.Replicas = 1
	}
}

// readable asks the TrainJob's own text.
func (b *build) readable(path rule.Path) bool { return b.object.Readable(path) }

// takesResources reports whether a replicated job gets the TrainJob's resources and variables.
func (b *build) takesResources(job *jobsetapi.ReplicatedJob) bool {
	return stepOf(job) == trainerStep || b.policy.launcherIsNode() && job.Name == nodeName
}

func (b *build) setUpTrainer(i int) {
	job, settings := &b.Spec.ReplicatedJobs[i], b.job.trainer()
	k := indexOfContainer(podSpecOf(job).Containers, nodeName)
	if k < 0 || !b.takesResources(job) {
		return
	}
	container, path := &podSpecOf(job).Containers[k], containerPath(i, k)
	if stepOf(job) == trainerStep {
		if settings.Image != nil {
			container.Image = *settings.Image
			b.copied(path.Child("image"), b.inJob(trainerPath.Child("image")))
		}
		if settings.Command != nil {
			container.Command = settings.Command
			b.copied(path.Child("command"), b.inJob(trainerPath.Child("command")))
		}
		if settings.Args != nil {
			container.Args = settings.Args
			b.copied(path.Child("args"), b.inJob(trainerPath.Child("args")))
		}
	}
	if amounts := ptr.Deref(settings.Resources, corev1.ResourceRequirements{}); len(amounts.Requests)+len(amounts.Limits) > 0 || !b.readable(resourcesPath) {
		container.Resources = corev1.ResourceRequirements{Requests: amounts.Requests.DeepCopy(), Limits: amounts.Limits.DeepCopy()}
		b.copied(path.Child("resources"), b.inJob(resourcesPath))
	}
	b.setVariables(container, path, settings.Env, trainerPath.Child("env"))
}

func (b *build) setUpInitializer(i int) {
	job := &b.Spec.ReplicatedJobs[i]
	settings, from := b.job.initializerFor(stepOf(job))
	k := indexOfContainer(podSpecOf(job).Containers, stepOf(job))
	if settings == nil || k < 0 {
		return
	}
	container, path := &podSpecOf(job).Containers[k], containerPath(i, k)
	b.setVariables(container, path, settings.Env, from.Child("env"))
	if secret := settings.SecretRef; secret != nil {
		b.copied(path.Child("envFrom").Index(len(container.EnvFrom)).Child("secretRef"), b.inJob(from.Child("secretRef")))
		container.EnvFrom = append(container.EnvFrom, corev1.EnvFromSource{SecretRef: &corev1.SecretEnvSource{LocalObjectReference: *secret}})
	}
}

func (b *build) setVariables(container *corev1.Container, path rule.Path, variables []corev1.EnvVar, from rule.Path) {
	for i, variable := range variables {
		k := upsert(&container.Env, variable, func(v corev1.EnvVar) string { return v.Name })
		b.copied(path.Child("env").Index(k), b.inJob(from.Index(i)))
	}
}

// upsert replaces the item that has the same key, or else appends, and returns the index.
func upsert[T any](items *[]T, item T, key func(T) string) int {
	if i := slices.IndexFunc(*items, func(other T) bool { return key(other) == key(item) }); i >= 0 {
		(*items)[i] = item
		return i
	}
	*items = append(*items, item)
	return len(*items) - 1
}

// setUpLauncher adds the volumes through which MPI and Flux reach their workers. A template may mount them too.
func (b *build) setUpLauncher(i int) {
	job := &b.Spec.ReplicatedJobs[i]
	spec, cause := podSpecOf(job), b.inRuntime(policyPath)
	mount := func(name, path string) {
		volume := corev1.Volume{Name: name, VolumeSource: corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: name}}}
		b.added(podPath(i).Child("spec", "volumes").Index(upsert(&spec.Volumes, volume, func(v corev1.Volume) string { return v.Name })), cause)
		if k := indexOfContainer(spec.Containers, nodeName); k >= 0 {
			at := upsert(&spec.Containers[k].VolumeMounts, corev1.VolumeMount{Name: name, MountPath: path}, func(m corev1.VolumeMount) string { return m.MountPath })
			b.added(containerPath(i, k).Child("volumeMounts").Index(at), cause)
		}
	}
	switch mpi := b.policy.MPI; {
	case mpi != nil && job.Name == nodeName:
		mount("mpi-ssh-auth", mpi.SSHMountPath)
	case mpi != nil && job.Name == launcherName:
		mount("mpi-ssh-auth", mpi.SSHMountPath)
		mount("mpi-hostfile", "/etc/mpi")
	case b.policy.Flux != nil && job.Name == nodeName:
		mount("flux-install", "/mnt/flux")
		mount("spack-install", "/opt/software")
		mount("flux-curve", "/curve")
		if indexOfContainer(spec.InitContainers, fluxInstaller) < 0 {
			b.added(podPath(i).Child("spec", "initContainers").Index(len(spec.InitContainers)), cause)
			spec.InitContainers = append(spec.InitContainers, corev1.Container{Name: fluxInstaller, Image: "flux-view"})
		}
	}
}

const fluxInstaller = "flux-installer"

// jobSet returns the JobSet as a whole object.
func (b *build) jobSet(p *rule.Pass) *jobsetapi.JobSet {
	js := &jobsetapi.JobSet{ObjectMeta: operator.OwnedMeta(p, p.Name), Spec: b.Spec}
	js.APIVersion, js.Kind = jobsetapi.GroupVersion.String(), "JobSet"
	js.Labels, js.Annotations, js.Spec.Suspend = b.Labels, b.Annotations, &b.job.Spec.Suspend
	return js
}
