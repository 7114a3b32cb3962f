package objectwebhook

import (
	"maps"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

const (
	podSetsPath          = specPath + ".podSets"
	priorityClassRefPath = specPath + ".priorityClassRef"
)

var workloadPodSet = &rule.Rule{
	ID: "workload-pod-set-invalid", Stage: rule.Apply, Releases: kueue.AnyRelease,
	Summary: `A Workload's pod set asks for the reserved resource "pods" or a negative amount, or has invalid metadata or half a slice request.`,
	Advice:  "Request only real resources, in amounts of 0 or more, and give a slice both its level and its size.",
	Explains: []string{
		"the key is reserved for internal kueue use",
		"vworkload.kb.io*spec.podSets[*].template.",
		"topologyRequest.podSetSliceSize: ",
		"subGroupCount: negative value * is deprecated",
	},
	Check: rule.For(func(p *rule.Pass, w *api.Workload) {
		for i := range w.Spec.PodSets {
			set, path := &w.Spec.PodSets[i], podSetsPath.Index(i)
			checkTemplateMetadata(p, path.Child("template"), &set.Template)
			checkPodResources(p, path.Child("template", "spec"), &set.Template.Spec)
			if set.TopologyRequest != nil {
				checkTopologyRequest(p, path.Child("topologyRequest"), set.TopologyRequest)
			}
		}
	}),
}

func checkTemplateMetadata(p *rule.Pass, path rule.Path, template *corev1.PodTemplateSpec) {
	if !kueue.Gate(p, kueue.GateWorkloadMetadata) {
		return
	}
	for _, f := range p.Collect(func() { checkLabels(p, path.Join(rule.LabelsPath), template.Labels) }) {
		kueue.UnderGate(kueue.GateWorkloadMetadata, f)
	}
	path = path.Join(rule.AnnotationsPath)
	for _, key := range slices.Sorted(maps.Keys(template.Annotations)) {
		if len(apivalidation.ValidateAnnotations(map[string]string{key: ""}, nil)) > 0 {
			kueue.UnderGate(kueue.GateWorkloadMetadata, p.Errorf(path.Key(key), "%s is not a valid annotation key. Use %s.", phrase.Value(key), labelKeyForm)).AtKey()
		}
	}
	if apivalidation.ValidateAnnotationsSize(template.Annotations) != nil {
		kueue.UnderGate(kueue.GateWorkloadMetadata, p.Errorf(path, "These annotations take more than %d bytes in all. Shorten them.",
			apivalidation.TotalAnnotationSizeLimitB)).AtKey()
	}
}

func checkPodResources(p *rule.Pass, path rule.Path, pod *corev1.PodSpec) {
	checkContainers := func(field string, containers []corev1.Container) {
		for i, container := range containers {
			resources := path.Child(field).Index(i).Child("resources")
			checkResourceList(p, resources.Child("requests"), container.Resources.Requests)
			if p.Input.Cluster.In(kueue.SinceV19) {
				checkResourceList(p, resources.Child("limits"), container.Resources.Limits)
			}
		}
	}
	checkContainers("initContainers", pod.InitContainers)
	checkContainers("containers", pod.Containers)
	if pod.Resources != nil && p.Input.Cluster.In(kueue.SinceV19) {
		checkResourceList(p, path.Child("resources", "requests"), pod.Resources.Requests)
		checkResourceList(p, path.Child("resources", "limits"), pod.Resources.Limits)
	}
}

func checkResourceList(p *rule.Pass, list rule.Path, resources corev1.ResourceList) {
	for _, name := range slices.Sorted(maps.Keys(resources)) {
		path, quantity := list.Key(string(name)), resources[name]
		if name == corev1.ResourcePods {
			p.Errorf(path, `Kueue counts "pods" itself, from the pod set's count. Remove this entry.`).AtKey().Fix("Remove it", manifest.Remove(path))
		} else if quantity.Sign() < 0 && kueue.Gate(p, kueue.GateWorkloadQuantities) {
			kueue.UnderGate(kueue.GateWorkloadQuantities, p.Errorf(path, "The amount of %s is %s. Use 0 or more.", phrase.Value(string(name)), shown(quantity)))
		}
	}
}

func checkTopologyRequest(p *rule.Pass, path rule.Path, request *api.PodSetTopologyRequest) {
	if count := request.SubGroupCount; count != nil && *count < 0 && p.Input.Cluster.In(kueue.SinceV19) {
		p.Warnf(path.Child("subGroupCount"), "subGroupCount is %d. Kueue warns that a later release will refuse a negative count. Use 0 or more.", *count)
	}
	if !kueue.Gate(p, kueue.GateWorkloadSlices) {
		return
	}
	levelPath, sizePath := path.Child("podSetSliceRequiredTopology"), path.Child("podSetSliceSize")
	switch level, size := request.PodSetSliceRequiredTopology, request.PodSetSliceSize; {
	case level != nil && size == nil:
		kueue.UnderGate(kueue.GateWorkloadSlices, p.Errorf(levelPath, "podSetSliceRequiredTopology needs the size of a slice. Add podSetSliceSize.")).AtKey().
			DependsOn(sizePath)
	case level == nil && size != nil:
		kueue.UnderGate(kueue.GateWorkloadSlices, p.Errorf(sizePath,
			"podSetSliceSize needs the level that each slice must fit in. Add podSetSliceRequiredTopology.")).AtKey().DependsOn(levelPath)
	case size != nil && *size < 1:
		kueue.UnderGate(kueue.GateWorkloadSlices, p.Errorf(sizePath, "podSetSliceSize is %d. Give the number of Pods in one slice, from 1.", *size))
	}
}

var workloadMinCount = &rule.Rule{
	ID: "workload-min-count", Stage: rule.Apply, Releases: kueue.AnyRelease,
	Summary: "A Workload has a minCount above its count, in more than one pod set, or while it is elastic.",
	Advice:  "Give minCount to one pod set at most, and keep it within that pod set's count.",
	Explains: []string{
		"minCount should be positive and less or equal to count",
		"at most one podSet can use minCount",
		"spec.podSets: Invalid value: *: partial admission and elastic job cannot be used together",
	},
	Check:  checkMinCounts,
	Reword: restates(checkMinCounts, "minCount should be positive"),
}

var checkMinCounts = rule.For(func(p *rule.Pass, w *api.Workload) {
	var first rule.Path
	for i, set := range w.Spec.PodSets {
		if set.MinCount == nil {
			continue
		}
		path := podSetsPath.Index(i).Child("minCount")
		var f *rule.Finding
		switch {
		case first != "":
			f = p.Errorf(path, "Only one pod set can have a minCount, and an earlier one does. Remove one.").See(p.Object, first, "the earlier minCount")
		case w.Annotations[kueue.ElasticAnnotation] == "true" && p.Input.Cluster.In(kueue.SinceV18) && kueue.Gate(p, kueue.GateElastic):
			f = kueue.NewInV18(p, p.Errorf(path, "An elastic Workload cannot also be admitted in part. Remove minCount or %s.", kueue.Short(kueue.ElasticAnnotation)))
		case *set.MinCount > set.Count:
			f = p.Errorf(path, "minCount is %d, but the pod set's count is %d. Lower minCount, or raise count.", *set.MinCount, set.Count).
				DependsOn(podSetsPath.Index(i).Child("count"))
		}
		if f != nil {
			f.Fix("Remove minCount", manifest.Remove(path))
		}
		if first == "" {
			first = path
		}
	}
})

var workloadPriority = &rule.Rule{
	ID: "workload-priority-invalid", Stage: rule.Apply, Releases: kueue.AnyRelease,
	Summary: "A Workload names a priority class without a priority, pairs the wrong group and kind, or has a priority boost that is no number.",
	Advice:  "Set priority beside the class, and pair kueue.x-k8s.io with WorkloadPriorityClass or scheduling.k8s.io with PriorityClass.",
	Explains: []string{
		"priority should not be nil when priorityClass",
		"PriorityClass kind is allowed for the",
		"priority-boost]: Invalid value",
	},
	Check:  rule.All(checkPriorityClass, checkPriorityBoost),
	Reword: restates(checkPriorityClass, "priority should not be nil", "PriorityClass kind is allowed"),
}

var checkPriorityClass = rule.For(func(p *rule.Pass, w *api.Workload) {
	named := priorityClassRefPath
	if p.APIVersion == v1beta1 {
		named = priorityClassNamePath
	}
	if p.Has(named) && w.Spec.Priority == nil {
		p.Errorf(named, "A Workload that names a priority class must also give its value. Add spec.priority.").AtKey().DependsOn(specPath.Child("priority"))
	}
	ref := w.Spec.PriorityClassRef
	if ref == nil {
		return
	}
	want := map[api.PriorityClassGroup]api.PriorityClassKind{
		api.WorkloadPriorityClassGroup: api.WorkloadPriorityClassKind,
		api.PodPriorityClassGroup:      api.PodPriorityClassKind,
	}[ref.Group]
	if path := priorityClassRefPath.Child("kind"); want != "" && ref.Kind != "" && ref.Kind != want {
		p.Errorf(path, "The priority class of the group %s is %s, not %s. Change the kind or the group.", ref.Group, want, phrase.Value(string(ref.Kind))).
			Fix("Change to "+string(want), manifest.Set(path, string(want)))
	}
})

var checkPriorityBoost = rule.For(func(p *rule.Pass, w *api.Workload) {
	if value, found := w.Annotations[kueue.PriorityBoostAnnotation]; found && kueue.Gate(p, kueue.GatePriorityBoost) {
		if _, err := strconv.ParseInt(value, 10, 32); err != nil {
			kueue.UnderGate(kueue.GatePriorityBoost, p.Errorf(rule.AnnotationsPath.Key(kueue.PriorityBoostAnnotation),
				`%s is %s. Give a whole number of 32 bits, such as "100" or "-5".`,
				kueue.Short(kueue.PriorityBoostAnnotation), phrase.Value(value)))
		}
	}
})
