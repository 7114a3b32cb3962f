package kubeflow

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/operator"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/pod"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

const labelDomain = "training.kubeflow.org/"

// children returns each role's last Pod, which has the longest name, with what is created beside it.
func children(p *rule.Pass, j job) (made []*rule.Object) {
	roles := j.running()
	operator.AddPlan(p, j.workloadOf(roles))
	if operator.SkipElsewhere(p, managedByPath, j.Spec.RunPolicy.ManagedBy, j.controller()) {
		return nil
	}
	for _, r := range roles {
		// A role without containers has its own finding.
		if r.count() <= 0 || len(r.Template.Spec.Containers) == 0 {
			continue
		}
		if j.framework == mpi {
			made = append(made, j.mpiChild(p, r))
		} else {
			made = append(made, j.trainingChildren(p, r)...)
		}
	}
	return made
}

// restartPolicyOf is that of a role's Pods, whatever their template says.
func (j job) restartPolicyOf(r role) corev1.RestartPolicy {
	switch {
	case r.RestartPolicy == "ExitCode":
		return corev1.RestartPolicyNever
	case r.RestartPolicy == "" && j.framework == mpi && r.name == launcher:
		return corev1.RestartPolicyOnFailure
	}
	return cmp.Or(r.RestartPolicy, j.restartPolicy)
}

func (j job) template(r role) *operator.Template {
	t := operator.NewTemplate(&r.Template, r.templatePath())
	t.Spec.RestartPolicy = j.restartPolicyOf(r)
	t.Copied("spec.restartPolicy", r.path.Child("restartPolicy"))
	t.Label(labelDomain+"operator-name", j.operatorLabel(), r.path)
	t.Label(labelDomain+"job-name", j.Name, rule.NamePath)
	return t
}

func (f *framework) operatorLabel() string {
	if f == mpi {
		return "mpi-operator"
	}
	return strings.ToLower(f.kind) + "-controller"
}

// trainingChildren returns a Pod and its Service.
func (j job) trainingChildren(p *rule.Pass, r role) []*rule.Object {
	last := r.count() - 1
	name, t := j.podName(r, last), j.template(r)
	t.Label(labelDomain+"replica-type", strings.ToLower(r.name), r.path)
	t.Label(labelDomain+"replica-index", strconv.Itoa(int(last)), r.replicasPath())
	if j.framework == pyTorch && r.name == worker && j.specs[master] != nil {
		// It waits until the master's name resolves.
		t.AddInitContainer(corev1.Container{Name: "init-pytorch", Image: "alpine:3.10", Resources: corev1.ResourceRequirements{
			Requests: operator.Amounts("50m", "10Mi"), Limits: operator.Amounts("100m", "20Mi"),
		}}, r.path)
	}
	ports := map[string]operator.Port{j.portName: {Number: j.port}}
	if i := slices.IndexFunc(t.Spec.Containers, func(c corev1.Container) bool { return c.Name == j.container }); i >= 0 {
		for k, port := range t.Spec.Containers[i].Ports {
			ports[port.Name] = operator.Port{Number: port.ContainerPort, Path: r.containersPath().Index(i).Child("ports").Index(k)}
		}
		t.DefaultPort(i, j.portName, j.port)
	}

	namePath := rule.NamePath
	if !isPlainName(strings.ToLower(r.name)) {
		namePath = r.path
	}
	service := &corev1.Service{ObjectMeta: operator.OwnedMeta(p, name), Spec: corev1.ServiceSpec{ClusterIP: corev1.ClusterIPNone}}
	var origins operator.Origins
	origins.Added("spec", r.path)
	origins.Added(rule.NamePath, namePath)
	operator.AddPorts(service, &origins, ports)
	return []*rule.Object{t.Pod(p, name, namePath), origins.Derive(p, pod.ServiceKind, name, service)}
}

func isPlainName(name string) bool {
	return strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789-") == ""
}

// mpiChild returns a worker's Pod, or the launcher's Job.
func (j job) mpiChild(p *rule.Pass, r role) *rule.Object {
	name, t := j.podName(r, r.count()-1), j.template(r)
	if r.name == launcher {
		name = j.launcherName()
	}
	t.Label(labelDomain+"job-role", strings.ToLower(r.name), r.path)
	t.Spec.Hostname, t.Spec.Subdomain = name, j.Name
	t.Added("spec.hostname", rule.NamePath)
	t.Added("spec.subdomain", rule.NamePath)
	t.AddVolume(corev1.Volume{Name: "ssh-auth", VolumeSource: corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: j.Name + "-ssh"}}})
	t.AddMount(0, corev1.VolumeMount{Name: "ssh-auth", MountPath: cmp.Or(j.Spec.SSHAuthMountPath, "/root/.ssh")})
	if r.name == worker {
		t.Label(labelDomain+"replica-index", strconv.Itoa(int(r.count()-1)), r.replicasPath())
		return t.Pod(p, name, rule.NamePath)
	}
	config := &corev1.ConfigMapVolumeSource{LocalObjectReference: corev1.LocalObjectReference{Name: j.Name + "-config"}}
	t.AddVolume(corev1.Volume{Name: "mpi-job-config", VolumeSource: corev1.VolumeSource{ConfigMap: config}})
	t.AddMount(0, corev1.VolumeMount{Name: "mpi-job-config", MountPath: "/etc/mpi"})
	return t.Job(p, name, batchv1.JobSpec{}, nil)
}
