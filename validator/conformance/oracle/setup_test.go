package oracle

import (
	"fmt"
	"math/rand/v2"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/schedulertest"
)

const (
	gpu       = "example.com/gpu"
	poolLabel = "example.com/pool"
	spotTaint = "example.com/spot"
)

var (
	levels = []string{"example.com/block", "example.com/rack", corev1.LabelHostname}
	gates  = release.Kueue.Default().Gates()
)

// setUp is a generated cluster that Kueue's webhooks would accept.
type setUp struct {
	*rand.Rand
	schedulertest.Cluster
	// busy set-ups have Workloads submitted before the one that is asked about.
	busy bool
	// groups holds the resources of each resource group, and groupFlavors its flavors.
	groups       [][]corev1.ResourceName
	groupFlavors [][]*api.ResourceFlavor
}

func newSetUp(seed int) *setUp {
	s := &setUp{Rand: rand.New(rand.NewPCG(uint64(seed), 2))}
	s.Gate = func(name string) bool { return gates[name].Default }
	s.busy, s.FairSharing = s.percent(50), s.percent(25)
	if s.FairSharing && s.percent(30) {
		s.PreemptionStrategies = []string{pick(s, "LessThanOrEqualToFinalShare", "LessThanInitialShare")}
	}
	if s.percent(35) {
		s.addTopology()
	}
	s.addFlavors()
	s.addNodes()
	s.addQueues()
	return s
}

func (s *setUp) percent(chance int) bool { return s.IntN(100) < chance }

func pick[T any](s *setUp, choices ...T) T { return choices[s.IntN(len(choices))] }

func units(n int) resource.Quantity { return *resource.NewQuantity(int64(n), resource.DecimalSI) }

func kueueKind(kind string) metav1.TypeMeta {
	return metav1.TypeMeta{APIVersion: api.SchemeGroupVersion.String(), Kind: kind}
}

func (s *setUp) addTopology() {
	topology := &api.Topology{TypeMeta: kueueKind("Topology"), ObjectMeta: metav1.ObjectMeta{Name: "hall"}}
	for _, label := range levels[:pick(s, 2, 3, 3)] {
		topology.Spec.Levels = append(topology.Spec.Levels, api.TopologyLevel{NodeLabel: label})
	}
	s.Topologies = []*api.Topology{topology}
}

func (s *setUp) addFlavors() {
	for i, name := range []string{"standard", "spot", "reserved"}[:pick(s, 1, 2, 2, 3)] {
		flavor := &api.ResourceFlavor{TypeMeta: kueueKind("ResourceFlavor"), ObjectMeta: metav1.ObjectMeta{Name: name}}
		if s.Topologies != nil && (i == 0 || s.percent(60)) {
			flavor.Spec.TopologyName = new(api.TopologyReference("hall"))
		}
		if flavor.Spec.TopologyName != nil || s.percent(60) {
			// Now and then two flavors share their Nodes.
			flavor.Spec.NodeLabels = map[string]string{poolLabel: pick(s, name, name, name, name, "standard")}
		}
		if s.percent(10) {
			flavor.Spec.NodeTaints = s.taints()
		}
		if s.percent(10) {
			flavor.Spec.Tolerations = s.tolerations()
		}
		s.Flavors = append(s.Flavors, flavor)
	}
	s.groups, s.groupFlavors = [][]corev1.ResourceName{{corev1.ResourceCPU, gpu}}, [][]*api.ResourceFlavor{s.Flavors}
	if len(s.Flavors) > 1 && s.percent(25) {
		s.groups, s.groupFlavors = [][]corev1.ResourceName{{gpu}, {corev1.ResourceCPU}}, [][]*api.ResourceFlavor{s.Flavors[1:], s.Flavors[:1]}
	}
	if s.percent(15) {
		s.groups[0] = append(s.groups[0], corev1.ResourcePods)
	}
}

func (s *setUp) taints() []corev1.Taint {
	effect := pick(s, corev1.TaintEffectNoSchedule, corev1.TaintEffectNoExecute, corev1.TaintEffectPreferNoSchedule)
	return []corev1.Taint{{Key: spotTaint, Value: "true", Effect: effect}}
}

func (s *setUp) tolerations() []corev1.Toleration {
	return []corev1.Toleration{pick(s,
		corev1.Toleration{Operator: corev1.TolerationOpExists},
		corev1.Toleration{Key: spotTaint, Operator: corev1.TolerationOpExists, Effect: corev1.TaintEffectNoSchedule},
		corev1.Toleration{Key: spotTaint, Operator: corev1.TolerationOpEqual, Value: pick(s, "true", "false")})}
}

func (s *setUp) addNodes() {
	for i := range len(s.Topologies) * (3 + s.IntN(8)) {
		name, rack := fmt.Sprint("node-", i), s.IntN(4)
		node := &corev1.Node{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Node"}, ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{
			poolLabel: pick(s, s.Flavors[0], pick(s, s.Flavors...)).Name,
			levels[0]: fmt.Sprint("block-", rack/2), levels[1]: fmt.Sprint("rack-", rack), levels[2]: name,
		}}}
		node.Status.Allocatable = corev1.ResourceList{
			corev1.ResourceCPU: units(pick(s, 2, 4, 4, 6, 8)), gpu: units(pick(s, 2, 4, 8)), corev1.ResourcePods: units(pick(s, 110, 110, 110, 2)),
		}
		node.Status.Conditions = []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue}}
		switch s.IntN(40) {
		case 0:
			node.Spec.Unschedulable = true
		case 1:
			node.Status.Conditions[0].Status = corev1.ConditionFalse
		case 2:
			delete(node.Labels, levels[1])
		case 3:
			node.Labels[corev1.LabelHostname] = "node-0"
		case 4, 5, 6:
			node.Spec.Taints = s.taints()
		}
		if s.Nodes = append(s.Nodes, node); s.busy && s.percent(10) {
			s.Pods = append(s.Pods, &corev1.Pod{
				TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Pod"}, ObjectMeta: metav1.ObjectMeta{Name: "agent-on-" + name, Namespace: "default"},
				Spec: corev1.PodSpec{NodeName: name, Containers: containers(corev1.ResourceList{corev1.ResourceCPU: units(1)})},
			})
		}
	}
}

func (s *setUp) addQueues() {
	homes := []api.CohortReference{""}
	if s.percent(70) {
		homes = nil
		for i := range pick(s, 1, 1, 2, 3, 4) {
			cohort := &api.Cohort{TypeMeta: kueueKind("Cohort"), ObjectMeta: metav1.ObjectMeta{Name: fmt.Sprint("cohort-", i)}}
			if i > 0 {
				cohort.Spec.ParentName = pick(s, homes...)
			}
			if s.percent(30) {
				cohort.Spec.ResourceGroups = s.resourceGroups(i > 0)
			}
			cohort.Spec.FairSharing = s.weight()
			s.Cohorts, homes = append(s.Cohorts, cohort), append(homes, api.CohortReference(cohort.Name))
		}
	}
	for i := range min(1+4*len(s.Cohorts), pick(s, 2, 2, 3, 4)) {
		s.ClusterQueues = append(s.ClusterQueues, &api.ClusterQueue{
			TypeMeta: kueueKind("ClusterQueue"), ObjectMeta: metav1.ObjectMeta{Name: fmt.Sprint("queue-", i)},
			Spec: api.ClusterQueueSpec{
				NamespaceSelector: &metav1.LabelSelector{}, CohortName: pick(s, homes...), ResourceGroups: s.resourceGroups(s.Cohorts != nil),
				QueueingStrategy:  pick(s, api.BestEffortFIFO, api.BestEffortFIFO, api.BestEffortFIFO, api.StrictFIFO),
				FlavorFungibility: s.fungibility(), Preemption: s.preemption(), FairSharing: s.weight(),
			},
		})
	}
}

// localQueue has the name of its ClusterQueue.
func localQueue(cq *api.ClusterQueue) *api.LocalQueue {
	return &api.LocalQueue{
		TypeMeta: kueueKind("LocalQueue"), ObjectMeta: metav1.ObjectMeta{Name: cq.Name, Namespace: "default"},
		Spec: api.LocalQueueSpec{ClusterQueue: api.ClusterQueueReference(cq.Name)},
	}
}

func (s *setUp) resourceGroups(limits bool) []api.ResourceGroup {
	var groups []api.ResourceGroup
	for g, names := range s.groups {
		group := api.ResourceGroup{CoveredResources: names}
		for _, i := range s.Perm(len(s.groupFlavors[g]))[:pick(s, len(s.groupFlavors[g]), 1+s.IntN(len(s.groupFlavors[g])))] {
			flavor := api.FlavorQuotas{Name: api.ResourceFlavorReference(s.groupFlavors[g][i].Name)}
			for _, name := range names {
				nominal := pick(s, 0, 2, 4, 4, 6, 8, 8, 12, 16)
				quota := api.ResourceQuota{Name: name, NominalQuota: units(nominal)}
				if limits && s.percent(15) {
					quota.BorrowingLimit = new(units(s.IntN(7)))
				}
				if limits && s.percent(15) {
					quota.LendingLimit = new(units(s.IntN(nominal + 1)))
				}
				flavor.Resources = append(flavor.Resources, quota)
			}
			group.Flavors = append(group.Flavors, flavor)
		}
		groups = append(groups, group)
	}
	return groups
}

func (s *setUp) weight() *api.FairSharing {
	if !s.FairSharing || s.percent(60) {
		return nil
	}
	return &api.FairSharing{Weight: new(resource.MustParse(pick(s, "0", "500m", "2", "3")))}
}

func (s *setUp) fungibility() *api.FlavorFungibility {
	f := &api.FlavorFungibility{
		WhenCanBorrow:  pick(s, api.MayStopSearch, api.MayStopSearch, api.TryNextFlavor),
		WhenCanPreempt: pick(s, api.TryNextFlavor, api.TryNextFlavor, api.MayStopSearch),
	}
	if f.WhenCanBorrow == api.TryNextFlavor && f.WhenCanPreempt == api.TryNextFlavor && s.percent(50) {
		f.Preference = new(pick(s, api.BorrowingOverPreemption, api.PreemptionOverBorrowing))
	}
	return f
}

func (s *setUp) preemption() *api.ClusterQueuePreemption {
	const never, lower = api.PreemptionPolicyNever, api.PreemptionPolicyLowerPriority
	p := &api.ClusterQueuePreemption{
		WithinClusterQueue:  pick(s, never, lower, lower, api.PreemptionPolicyLowerOrNewerEqualPriority),
		ReclaimWithinCohort: pick(s, never, lower, api.PreemptionPolicyAny, api.PreemptionPolicyAny),
	}
	if p.ReclaimWithinCohort != never && s.percent(35) {
		p.BorrowWithinCohort = &api.BorrowWithinCohort{Policy: api.BorrowWithinCohortPolicyLowerPriority, MaxPriorityThreshold: pick(s, nil, new(int32(1)))}
	}
	return p
}
