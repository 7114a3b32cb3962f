package oracle

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"
)

// earlierWorkload is small and plain, so that several fill the cluster.
func (s *setUp) earlierWorkload(i int) *api.Workload {
	return s.workload(fmt.Sprintf("run-%02d", i), s.IntN(3), s.podSet("main", 1+s.IntN(3)))
}

// lastWorkload is the one that is asked about.
func (s *setUp) lastWorkload() *api.Workload {
	var sets []api.PodSet
	for i := range pick(s, 1, 1, 1, 2, 2, 3) {
		set := s.podSet(fmt.Sprint("set-", i), pick(s, 1, 1, 2, 2, 3, 4, 4, 6, min(i, 1)))
		s.constrain(&set.Template.Spec)
		s.slice(&set)
		sets = append(sets, set)
	}
	switch last := &sets[len(sets)-1]; {
	case len(sets) == 1 && last.Count > 1 && last.TopologyRequest == nil && s.percent(30):
		last.MinCount = new(1 + s.Int32N(last.Count-1))
	case len(sets) == 2 && s.Topologies != nil && s.percent(40):
		group := &api.PodSetTopologyRequest{PodSetGroupName: new("group")}
		*pick(s, &group.Required, &group.Preferred) = new(pick(s, levels[:2]...))
		sets[0].Count, sets[0].TopologyRequest, last.TopologyRequest = 1, group, group
	}
	return s.workload("train", s.IntN(4), sets...)
}

func (s *setUp) workload(name string, priority int, sets ...api.PodSet) *api.Workload {
	return &api.Workload{
		TypeMeta: kueueKind("Workload"), ObjectMeta: metav1.ObjectMeta{Name: name, Namespace: "default", UID: types.UID(name)},
		Spec: api.WorkloadSpec{QueueName: api.LocalQueueName(pick(s, s.ClusterQueues...).Name), Priority: new(int32(priority)), PodSets: sets},
	}
}

func (s *setUp) podSet(name string, count int) api.PodSet {
	requests := corev1.ResourceList{}
	if s.percent(92) {
		requests[corev1.ResourceCPU] = units(pick(s, 1, 1, 2, 2, 3))
	}
	if s.percent(40) {
		requests[gpu] = units(pick(s, 0, 1, 1, 1, 2, 2))
	}
	set := api.PodSet{Name: api.PodSetReference(name), Count: int32(count)}
	set.Template.Spec = corev1.PodSpec{RestartPolicy: corev1.RestartPolicyNever, Containers: containers(requests)}
	if s.Topologies != nil && s.percent(70) {
		level := new(pick(s, s.Topologies[0].Spec.Levels...).NodeLabel)
		set.TopologyRequest = pick(s, &api.PodSetTopologyRequest{Required: level}, &api.PodSetTopologyRequest{Required: level},
			&api.PodSetTopologyRequest{Preferred: level}, &api.PodSetTopologyRequest{Unconstrained: new(true)})
	}
	return set
}

func containers(requests corev1.ResourceList) []corev1.Container {
	return []corev1.Container{{Name: "main", Image: "registry.example/train:1.0", Resources: corev1.ResourceRequirements{Requests: requests, Limits: requests}}}
}

func (s *setUp) constrain(spec *corev1.PodSpec) {
	pool := pick(s, s.Flavors...).Name
	if s.percent(10) {
		spec.NodeSelector = map[string]string{poolLabel: pool}
	}
	if s.percent(10) {
		requirement := pick(s,
			corev1.NodeSelectorRequirement{Key: poolLabel, Operator: pick(s, corev1.NodeSelectorOpIn, corev1.NodeSelectorOpNotIn), Values: []string{pool}},
			corev1.NodeSelectorRequirement{Key: levels[1], Operator: corev1.NodeSelectorOpNotIn, Values: []string{"rack-0"}})
		spec.Affinity = &corev1.Affinity{NodeAffinity: &corev1.NodeAffinity{RequiredDuringSchedulingIgnoredDuringExecution: &corev1.NodeSelector{
			NodeSelectorTerms: []corev1.NodeSelectorTerm{{MatchExpressions: []corev1.NodeSelectorRequirement{requirement}}},
		}}}
	}
	if s.percent(30) {
		spec.Tolerations = s.tolerations()
	}
}

func (s *setUp) slice(set *api.PodSet) {
	if set.TopologyRequest != nil && set.Count > 1 && s.percent(30) {
		set.TopologyRequest.PodSetSliceRequiredTopology, set.TopologyRequest.PodSetSliceSize = new(pick(s, levels[1:]...)), new(1+s.Int32N(set.Count))
	}
}
