package apps

import (
	"fmt"
	"slices"
	"strconv"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/apiserver"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/operator"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/pod"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue/jobwebhook"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

const (
	claimsPath         rule.Path = "spec.volumeClaimTemplates"
	serviceNamePath    rule.Path = "spec.serviceName"
	updateStrategyPath rule.Path = "spec.updateStrategy"
)

// StatefulSetKind is the StatefulSet, for Object.Derive.
var StatefulSetKind = &rule.Kind{
	GroupKind:   schema.GroupKind{Group: appsv1.GroupName, Kind: "StatefulSet"},
	Integration: workload.Integration{Framework: "statefulset", Serving: true, SkipsTopology: true},
	NewView:     rule.View[appsv1.StatefulSet],
	Default:     rule.For(defaultStatefulSet),
	Validate:    validator(apiserver.StatefulSet),
	Checks: map[*rule.Rule]func(*rule.Pass){
		jobwebhook.QueuedTemplateImmutable: jobwebhook.ForUpdate(jobwebhook.CheckShapes),
		jobwebhook.QueuedSizeImmutable:     jobwebhook.ForUpdate(checkScaling),
	},
	Workloads: rule.Adapter(adaptStatefulSet),
	Children:  statefulSetChildren,
}

func defaultStatefulSet(p *rule.Pass, set *appsv1.StatefulSet) {
	// kubectl leaves this default in place when a later file chooses OnDelete.
	if p.Value != nil && set.Spec.UpdateStrategy.Type == "" {
		p.Set(updateStrategyPath.Child("type"), string(appsv1.RollingUpdateStatefulSetStrategyType))
		p.Default(updateStrategyPath.Child("rollingUpdate", "partition"), int64(0))
	}
	jobwebhook.DefaultServing(p)
}

// ordinals returns the numbers of the first and the last Pod.
func ordinals(spec *appsv1.StatefulSetSpec) (first, last int64) {
	first = max(0, int64(ptr.Deref(spec.Ordinals, appsv1.StatefulSetOrdinals{}).Start))
	return first, first + max(1, int64(ptr.Deref(spec.Replicas, 1))) - 1
}

func adaptStatefulSet(p *rule.Pass, sts *appsv1.StatefulSet) workload.Workload {
	first, last := ordinals(&sts.Spec)
	pods := report.Names{First: fmt.Sprintf("%s-%d", p.Name, first), Last: fmt.Sprintf("%s-%d", p.Name, last)}
	set := podSet(&sts.Spec.Template)
	set.PerReplica, set.SizePaths, set.CountPaths = ptr.Deref(sts.Spec.Replicas, 1), []rule.Path{replicasPath}, []rule.Path{replicasPath}
	set.Host = func() workload.Host {
		return workload.Host{Name: pods.Last, Subdomain: sts.Spec.ServiceName, Paths: []rule.Path{serviceNamePath}}
	}
	set.Names = func() workload.Names {
		names := workload.Names{Own: p.Name}
		if set.PerReplica > 0 {
			names.Pods = pods
		}
		if service := sts.Spec.ServiceName; set.PerReplica > 0 && service != "" {
			names.Hosts = &report.Names{First: pods.First + "." + service, Last: pods.Last + "." + service}
		}
		return names
	}
	w := workload.Workload{
		Meta: &sts.ObjectMeta, MetaPath: "metadata", Home: workload.OnOtherJob, Suspended: sts.Status.ReadyReplicas == 0,
		PodSets: []workload.PodSet{set}, ClaimsPath: claimsPath, Claims: Claims(sts.Spec.VolumeClaimTemplates, claimsPath, pods.First),
	}
	switch parent := sts.Spec.Template.Annotations[kueue.SuspendingParentAnnotation]; {
	case set.PerReplica == 0, parent != "" && parent != p.Kind.Framework:
		w.QueuedAs = workload.Nothing
	case sts.Labels[kueue.QueueLabel] == "" && parent == "" && sts.Spec.Template.Labels[kueue.QueueLabel] != "" && p.Readable(kueue.QueuePath):
		w.QueuedAs = []workload.Workload{pod.FromTemplate(p, set, set.Count(), replicasPath)}
	}
	return w
}

// Claims returns the claims that a StatefulSet's Pod of that name gets from the templates at a path.
func Claims(templates []corev1.PersistentVolumeClaim, path rule.Path, podName string) (claims []workload.Claim) {
	for i := range templates {
		claims = append(claims, workload.Claim{Template: &templates[i], Path: path.Index(i), Name: templates[i].Name + "-" + podName})
	}
	return claims
}

// statefulSetChildren returns the last Pod, which has the longest name, after its claims.
func statefulSetChildren(p *rule.Pass) (made []*rule.Object) {
	spec := &p.View.(*appsv1.StatefulSet).Spec
	showPlan(p)
	NoteNoReplicas(p, ptr.Deref(spec.Replicas, 1))
	if ptr.Deref(spec.Replicas, 1) == 0 {
		return nil
	}
	_, last := ordinals(spec)
	name, t := fmt.Sprintf("%s-%d", p.Name, last), operator.NewTemplate(&spec.Template, templatePath)
	t.Spec.Hostname, t.Spec.Subdomain = name, spec.ServiceName
	t.Added("spec.hostname", rule.NamePath)
	t.Copied("spec.subdomain", serviceNamePath)
	t.Label(appsv1.ControllerRevisionHashLabelKey, p.Name+"-"+TemplateHash, rule.NamePath)
	t.Label(appsv1.StatefulSetPodNameLabel, name, rule.NamePath)
	t.Label(appsv1.PodIndexLabel, strconv.FormatInt(last, 10), replicasPath)
	for _, claim := range Claims(spec.VolumeClaimTemplates, claimsPath, name) {
		t.Added(mount(&t.Spec, claim), claim.Path.Join(rule.NamePath))
		// A template without a name has its own error.
		if claim.Template.Name != "" {
			made = append(made, deriveClaim(p, claim))
		}
	}
	return append(made, derivePod(p, t, name))
}

// mount gives a Pod the volume for a claim, in place of any of that name, and returns its path.
func mount(spec *corev1.PodSpec, claim workload.Claim) rule.Path {
	i := slices.IndexFunc(spec.Volumes, func(v corev1.Volume) bool { return v.Name == claim.Template.Name })
	if i < 0 {
		i, spec.Volumes = len(spec.Volumes), append(spec.Volumes, corev1.Volume{Name: claim.Template.Name})
	}
	spec.Volumes[i].VolumeSource = corev1.VolumeSource{PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: claim.Name}}
	return rule.Path("spec.volumes").Index(i)
}

func deriveClaim(p *rule.Pass, claim workload.Claim) *rule.Object {
	made := claim.Template.DeepCopy()
	made.Name, made.Namespace = claim.Name, p.Namespace
	child := p.Derive(pod.ClaimKind, made.Name, made, func(path rule.Path) rule.Path {
		if path.Is(rule.NamespacePath) {
			return path
		}
		return claim.Path.Join(path)
	})
	// The name is valid if the StatefulSet's and the template's are.
	child.CheckedInParent = []rule.Path{rule.NamePath}
	return child
}

func checkScaling(p *rule.Pass, u jobwebhook.Update) {
	was, is := u.Old.PodSets[0].PerReplica, u.Updated.PodSets[0].PerReplica
	switch left := p.Old.View.(*appsv1.StatefulSet).Status.Replicas; {
	case was == is || is == 0 || !u.Updated.Held(p) || !p.Old.Readable(replicasPath):
	case was != 0:
		p.Errorf(replicasPath, "Kueue admits a StatefulSet's Pods together, so replicas can change only to or from 0, not from %d to %d. "+
			"Delete the StatefulSet and create it again, or use a Deployment or a LeaderWorkerSet, which scale under Kueue.", was, is).
			DependsOn(replicasPath).Fix(fmt.Sprintf("Change back to %d", was), manifest.Set(replicasPath, int64(was)))
	case left > 0:
		p.Warnf(replicasPath, "Kueue refuses to scale a StatefulSet up while it is scaling down, and this one still had %s. Wait until it has none.",
			phrase.Count(left, "Pod")).See(p.Old, "status.replicas", "when it was exported")
	}
}
