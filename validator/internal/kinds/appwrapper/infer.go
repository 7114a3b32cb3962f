package appwrapper

import (
	"regexp"
	"slices"

	"k8s.io/utils/ptr"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
)

// inferred returns the pod sets that AppWrapper finds in a kind that it knows. They have places and counts, but no templates yet.
// It reads the object as written, before any default, and does not count as Kueue does for the same kind.
func (c component) inferred() (sets []workload.PodSet) {
	spec := c.templatePath().Child("spec")
	switch c.apiVersion() + " " + c.kind() {
	case "v1 Pod":
		return []workload.PodSet{single(c.templatePath())}
	case "apps/v1 Deployment", "apps/v1 StatefulSet":
		return c.replicated(spec)
	case "batch/v1 Job":
		return []workload.PodSet{c.job(spec)}
	case "jobset.x-k8s.io/v1alpha2 JobSet":
		for _, at := range c.items(spec.Child("replicatedJobs")) {
			if c.at(at.Child("template")) != nil {
				set, replicas := c.job(at.Child("template", "spec")), at.Child("replicas")
				set.Replicas, set.ReplicaNoun, set.CountPaths = c.count(replicas, 1), "Job", append([]rule.Path{replicas}, set.CountPaths...)
				sets = append(sets, set)
			}
		}
	case "kubeflow.org/v1 PyTorchJob":
		roles := spec.Child("pytorchReplicaSpecs")
		return c.replicated(roles.Child("Master"), roles.Child("Worker"))
	case "ray.io/v1 RayCluster":
		return c.ray(spec)
	case "ray.io/v1 RayJob":
		return c.ray(spec.Child("rayClusterSpec"))
	}
	return sets
}

// knownKinds are those of inferred, for a message.
var knownKinds = []string{"Pod", "Deployment", "StatefulSet", "Job", "JobSet", "PyTorchJob", "RayCluster", "RayJob"}

func single(template rule.Path) workload.PodSet {
	return workload.PodSet{Path: template, TemplatePath: template, Replicas: 1, PerReplica: 1}
}

func sized(template rule.Path, count int32, from ...rule.Path) workload.PodSet {
	set := single(template)
	set.PerReplica, set.SizePaths, set.CountPaths = count, from, from
	return set
}

// replicated returns a pod set for each of these blocks that has a template beside its replicas.
func (c component) replicated(blocks ...rule.Path) (sets []workload.PodSet) {
	for _, at := range blocks {
		if template, replicas := at.Child("template"), at.Child("replicas"); c.at(template) != nil {
			sets = append(sets, sized(template, c.count(replicas, 1), replicas))
		}
	}
	return sets
}

func (c component) job(spec rule.Path) workload.PodSet {
	parallelism, completions := spec.Child("parallelism"), spec.Child("completions")
	pods := c.count(parallelism, 1)
	return sized(spec.Child("template"), min(pods, c.count(completions, pods)), parallelism, completions)
}

func (c component) ray(cluster rule.Path) []workload.PodSet {
	head := single(cluster.Child("headGroupSpec", "template"))
	return append([]workload.PodSet{head}, c.replicated(c.items(cluster.Child("workerGroupSpecs"))...)...)
}

func (c component) items(list rule.Path) []rule.Path {
	items, _ := c.at(list).([]any)
	paths := make([]rule.Path, len(items))
	for i := range items {
		paths[i] = list.Index(i)
	}
	return paths
}

func (c component) count(path rule.Path, otherwise int32) int32 {
	if number, isNumber := c.at(path).(int64); isNumber {
		return int32(number)
	}
	return otherwise
}

var declaredPathForm = regexp.MustCompile(`^template(\.[^.\[]+|\[\d+\])*$`)

// templateOf returns the place that a declared pod set names, or "" if its path is malformed.
func (c component) templateOf(set declaredPodSet) rule.Path {
	if !declaredPathForm.MatchString(set.Path) {
		return ""
	}
	return c.path.Join(rule.Path(set.Path))
}

func (d declaredPodSet) count() int32 { return ptr.Deref(d.Replicas, 1) }

func indexOfTemplate(sets []workload.PodSet, template rule.Path) int {
	return slices.IndexFunc(sets, func(set workload.PodSet) bool { return template != "" && set.TemplatePath.Is(template) })
}

// podSets returns the declared pod sets, or else the inferred ones.
func (c component) podSets() (sets []workload.PodSet) {
	inferred := c.inferred()
	if len(c.Declared) == 0 {
		return inferred
	}
	for i, declared := range c.Declared {
		template := c.templateOf(declared)
		if k := indexOfTemplate(inferred, template); k >= 0 && inferred[k].Count() == int64(declared.count()) {
			sets = append(sets, inferred[k])
		} else if template != "" {
			sets = append(sets, sized(template, declared.count(), c.declaredPath().Index(i).Child("replicas")))
		}
	}
	return sets
}

// podSpec returns the spec of the Pod template at a path, or nil if there is none.
func (c component) podSpec(template rule.Path) map[string]any {
	spec, _ := c.at(template.Child("spec")).(map[string]any)
	return spec
}
