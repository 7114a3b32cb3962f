package scheduler_test

import (
	"fmt"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"
	"sigs.k8s.io/yaml"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/schedulertest"
)

const gpu = "nvidia.com/gpu"

// scene is a cluster with the flavors a and b. Its parts are written as YAML.
type scene struct {
	schedulertest.Cluster
	clock int64
}

func parse[T any](format string, args ...any) *T {
	value := new(T)
	if err := yaml.UnmarshalStrict(fmt.Appendf(nil, "{"+format+"}", args...), value); err != nil {
		panic(err)
	}
	return value
}

func newScene() *scene {
	s := &scene{}
	s.Gate = func(name string) bool { return release.Kueue.Default().Gates()[name].Default }
	s.Flavors = []*api.ResourceFlavor{parse[api.ResourceFlavor]("metadata: {name: a}"), parse[api.ResourceFlavor]("metadata: {name: b}")}
	s.Pending = map[string][]*api.Workload{}
	return s
}

// queue has a quota of GPUs in each flavor: a number, and any limits after it.
func (s *scene) queue(name, spec string, quotas ...string) *scene {
	for i, quota := range quotas {
		quotas[i] = fmt.Sprintf("{name: %c, resources: [{name: %s, nominalQuota: %s}]}", 'a'+i, gpu, quota)
	}
	s.ClusterQueues = append(s.ClusterQueues, parse[api.ClusterQueue](
		"metadata: {name: %s}, spec: {resourceGroups: [{coveredResources: [%s], flavors: [%s]}], %s}", name, gpu, strings.Join(quotas, ", "), spec))
	return s
}

func (s *scene) cohort(name, parent string) *scene {
	s.Cohorts = append(s.Cohorts, parse[api.Cohort]("metadata: {name: %s}, spec: {parentName: %s}", name, parent))
	return s
}

func (s *scene) flavor(i int, spec string) *scene {
	s.Flavors[i].Spec = *parse[api.ResourceFlavorSpec]("%s", spec)
	return s
}

func (s *scene) fair() *scene {
	s.FairSharing = true
	return s
}

// racks gives flavor a one Node in each of the racks r0, r1 and so on, with these GPUs.
func (s *scene) racks(gpus ...int) *scene {
	s.Topologies = []*api.Topology{parse[api.Topology]("metadata: {name: hall}, spec: {levels: [{nodeLabel: rack}, {nodeLabel: %s}]}", corev1.LabelHostname)}
	for i, n := range gpus {
		s.Nodes = append(s.Nodes, parse[corev1.Node](
			"metadata: {name: n%d, labels: {rack: r%[1]d, %s: n%[1]d}}, status: {allocatable: {pods: 99, %[3]s: %[4]d}, conditions: [{type: Ready, status: 'True'}]}",
			i, corev1.LabelHostname, gpu, n))
	}
	return s.flavor(0, "topologyName: hall")
}

// pods is a pod set whose Pods take one GPU each.
func pods(count int, more, spec string) api.PodSet {
	return *parse[api.PodSet]("template: {spec: {containers: [{name: main, resources: {limits: {%s: 1}}}], %s}}, name: main, count: %d, %s", gpu, spec, count,
		more)
}

func (s *scene) workload(name string, priority int32, sets ...api.PodSet) *api.Workload {
	s.clock++
	wl := &api.Workload{Spec: api.WorkloadSpec{Priority: &priority, PodSets: sets}}
	wl.Name, wl.CreationTimestamp = name, metav1.NewTime(time.Unix(s.clock, 0))
	return wl
}

// run admits a workload, later than all before it. It goes on a Node if one is named.
func (s *scene) run(name, queue, flavor string, gpus int, priority int32, node ...string) *scene {
	wl := s.workload(name, priority, pods(gpus, "", ""))
	assigned := api.PodSetAssignment{
		Name: "main", Flavors: map[corev1.ResourceName]api.ResourceFlavorReference{gpu: api.ResourceFlavorReference(flavor)},
		ResourceUsage: corev1.ResourceList{gpu: *resource.NewQuantity(int64(gpus), resource.DecimalSI)},
	}
	if len(node) > 0 {
		assigned.TopologyAssignment = parse[api.TopologyAssignment](
			"levels: [%s], slices: [{domainCount: 1, valuesPerLevel: [{universal: %s}], podCounts: {universal: %d}}]", corev1.LabelHostname, node[0], gpus)
	}
	wl.Status.Admission = &api.Admission{ClusterQueue: api.ClusterQueueReference(queue), PodSetAssignments: []api.PodSetAssignment{assigned}}
	wl.Status.Conditions = []metav1.Condition{{Type: api.WorkloadQuotaReserved, Status: metav1.ConditionTrue, LastTransitionTime: wl.CreationTimestamp}}
	s.Admitted = append(s.Admitted, wl)
	return s
}

func (s *scene) wait(name, queue string, gpus int, priority int32) *scene {
	s.Pending[queue] = append(s.Pending[queue], s.workload(name, priority, pods(gpus, "", "")))
	return s
}

// submit returns a workload of priority 5, and the snapshot of the queue "pool".
func (s *scene) submit(sets ...api.PodSet) (*scheduler.Workload, *scheduler.Snapshot) {
	return s.Workload(s.workload("train", 5, sets...)), s.Snapshots()["pool"]
}

// admit puts the decision on one line.
func (s *scene) admit(sets ...api.PodSet) string {
	w, snapshot := s.submit(sets...)
	d := scheduler.Admit(w, snapshot)
	switch {
	case len(d.Ahead) > 0:
		return "behind " + d.Ahead[0].Name
	case d.Misplaced != nil:
		return "no room"
	case !d.Admitted():
		return "no quota"
	}
	var parts []string
	for _, set := range w.PodSets {
		parts = append(parts, fmt.Sprintf("%d in %s", d.Count(set), d.Flavors(set)[0].Name))
	}
	for _, v := range d.Victims {
		parts = append(parts, v.Name+" "+v.Reason)
	}
	return strings.Join(parts, ", ")
}
