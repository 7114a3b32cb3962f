package pod

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	coredefaults "k8s.io/kubernetes/pkg/apis/core/v1"
	"k8s.io/utils/ptr"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/apiserver"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
)

// membersPath is where a Pod's view is taken to hold the other Pods of its group, so that one workload can point into them all.
const membersPath rule.Path = "members"

// group is the Pods of the input that name one group.
type group struct {
	name    string
	members []*rule.Object
}

// groups holds each Pod's group, under both ways in which Kueue may read its name.
type groups map[bool]map[*manifest.Object]*group

func indexGroups(in *rule.Input) groups {
	return groups{false: groupPods(in, false), true: groupPods(in, true)}
}

func groupPods(in *rule.Input, byAnnotation bool) map[*manifest.Object]*group {
	type key struct {
		namespace, name string
		file            *manifest.Source
	}
	pods := rule.IndexOf[corev1.Pod](in)
	byKey, byPod := map[key]*group{}, map[*manifest.Object]*group{}
	// Files that define the same Pod are overlays, and each has a group of its own.
	overlaid := map[key]bool{}
	each := func(visit func(*rule.Object, *corev1.Pod, key)) {
		for _, o := range pods.Objects {
			pod := o.View.(*corev1.Pod)
			if name, _ := kueue.PodGroup(&pod.ObjectMeta, byAnnotation); name != "" && pod.Status.Phase != corev1.PodFailed {
				visit(o, pod, key{namespace: o.Namespace, name: name})
			}
		}
	}
	each(func(o *rule.Object, pod *corev1.Pod, k key) {
		overlaid[k] = overlaid[k] || pod.GenerateName == "" && pods.Find(o.Namespace, o.Name).All[0].Text.Source != o.Text.Source
	})
	seen := map[*group]map[string]bool{}
	each(func(o *rule.Object, pod *corev1.Pod, k key) {
		if overlaid[k] {
			k.file = o.Text.Source
		}
		if byKey[k] == nil {
			byKey[k] = &group{name: k.name}
			seen[byKey[k]] = map[string]bool{}
		}
		g := byKey[k]
		byPod[o.Text] = g
		if !seen[g][o.Name] || pod.GenerateName != "" {
			seen[g][o.Name], g.members = true, append(g.members, o)
		}
	})
	return byPod
}

// groupOf returns the group of a Pod of the input, or nil.
func groupOf(p *rule.Pass) *group {
	meta := &p.View.(*corev1.Pod).ObjectMeta
	if name, _ := kueue.PodGroup(meta, true); name == "" || p.Parent != nil {
		return nil
	}
	return rule.Memo(p.Input, indexGroups)[kueue.ConfigOf(p).IdentifiesByAnnotation()][p.Text]
}

// queuedGroup is groupOf, if Kueue has to admit the group.
func queuedGroup(p *rule.Pass) *group {
	if g := groupOf(p); g != nil && (g.pod(g.first()).Labels[kueue.QueueLabel] != "" || kueue.ConfigOf(p).ManageJobsWithoutQueueName) {
		return g
	}
	return nil
}

// linkMembers makes the paths below membersPath lead to the Pods of the group.
func linkMembers(p *rule.Pass) {
	g := groupOf(p)
	if g == nil {
		return
	}
	p.Base = func(path rule.Path) (rule.Place, bool) {
		if !strings.HasPrefix(string(path), string(membersPath)+"[") {
			return rule.Place{}, false
		}
		i, _ := strconv.Atoi(path.Steps()[1])
		rest, _ := path.Below(membersPath.Index(i))
		return rule.Place{Object: g.members[i], Path: rest}, true
	}
}

func (g *group) pod(i int) *corev1.Pod { return g.members[i].View.(*corev1.Pod) }

// first is the index of the Pod that stands for the group: the first that names a queue.
func (g *group) first() int {
	return max(0, slices.IndexFunc(g.members, func(o *rule.Object) bool { return o.View.(*corev1.Pod).Labels[kueue.QueueLabel] != "" }))
}

// ledBy reports whether the pass's Pod stands for a group that has not started.
func (g *group) ledBy(p *rule.Pass) bool {
	return g.members[g.first()].Text == p.Text && !slices.ContainsFunc(g.members, isSnapshot)
}

func (g *group) total() int { return kueue.PodGroupCount(&g.pod(g.first()).ObjectMeta) }

func (g *group) admitsFast() bool {
	return g.pod(g.first()).Annotations[kueue.FastAdmissionAnnotation] == "true"
}

// workloads returns the group's one workload for the Pod that stands for it, and nothing for the others.
func (g *group) workloads(p *rule.Pass) []workload.Workload {
	if !g.ledBy(p) || g.total() == 0 {
		return workload.Nothing
	}
	meta := &p.View.(*corev1.Pod).ObjectMeta
	_, namePath := kueue.PodGroup(meta, kueue.ConfigOf(p).IdentifiesByAnnotation())
	w := workload.Workload{
		Meta: meta, MetaPath: "metadata", Home: workload.OnPod, Framework: frameworkOf(meta),
		PodSetsPath: rule.Path("metadata").Join(namePath), PodSetNoun: "role",
	}
	roles := map[string]*workload.PodSet{}
	// Kueue deletes the Pods beyond the count.
	for i, member := range g.members[:min(len(g.members), g.total())] {
		hash := roleHash(g.pod(i))
		if roles[hash] != nil {
			roles[hash].PerReplica++
			continue
		}
		at := membersPath.Index(i)
		if member.Text == p.Text {
			at = ""
		}
		set := podSet(g.pod(i), at)
		set.Name, set.Label, set.Path = strings.ToLower(hash), member.Name, at.Child("metadata")
		roles[hash] = &set
		if g.admitsFast() {
			set.PerReplica, set.CountPaths = int32(min(g.total(), math.MaxInt32)), []rule.Path{countPath}
			break
		}
	}
	for _, hash := range slices.Sorted(maps.Keys(roles)) {
		w.PodSets = append(w.PodSets, *roles[hash])
	}
	return []workload.Workload{w}
}

// roleHash is the name that Kueue gives a Pod's pod set. Pod sets get their flavors in the order of these names.
func roleHash(pod *corev1.Pod) string {
	if hash, found := pod.Annotations[kueue.RoleHashAnnotation]; found {
		return hash
	}
	pod = pod.DeepCopy()
	coredefaults.SetObjectDefaults_Pod(pod)
	apiserver.TolerateLostNodes(&pod.Spec)
	spec := &pod.Spec
	containers := func(list []corev1.Container) (shapes []map[string]any) {
		for _, c := range list {
			shapes = append(shapes, map[string]any{"ports": c.Ports, "resources": map[string]any{"requests": c.Resources.Requests}})
		}
		return shapes
	}
	shape := map[string]any{
		"affinity": spec.Affinity, "containers": containers(spec.Containers), "initContainers": containers(spec.InitContainers),
		"nodeSelector": spec.NodeSelector, "overhead": spec.Overhead, "priority": ptr.Deref(spec.Priority, 0), "resourceClaims": spec.ResourceClaims,
		"runtimeClassName": spec.RuntimeClassName, "tolerations": spec.Tolerations, "topologySpreadConstraints": spec.TopologySpreadConstraints,
	}
	if spec.Resources != nil {
		shape["resources"] = spec.Resources.Requests
	}
	// These types always marshal.
	text, _ := json.Marshal(map[string]any{"spec": shape})
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:4])
}
