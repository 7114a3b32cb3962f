package objectwebhook

import (
	"maps"

	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

const specPath rule.Path = "spec"

// conversion turns a v1beta1 spec into a v1beta2 one, as Kueue's conversion webhook does.
type conversion struct {
	// spec is a shallow copy: its own entries may be replaced, but nothing under them changed.
	spec map[string]any
	// origins pairs a v1beta2 path with the v1beta1 path that it came from. The first that matches counts.
	origins [][2]rule.Path
}

func fromV1beta1(convert func(*conversion)) func(string, map[string]any) (map[string]any, func(rule.Path) rule.Path) {
	return func(apiVersion string, value map[string]any) (map[string]any, func(rule.Path) rule.Path) {
		spec, ok := value["spec"].(map[string]any)
		if apiVersion != v1beta1 || !ok {
			return value, nil
		}
		c := &conversion{spec: maps.Clone(spec)}
		convert(c)
		converted := maps.Clone(value)
		converted["spec"] = c.spec
		return converted, c.origin
	}
}

func (c *conversion) origin(path rule.Path) rule.Path {
	for _, pair := range c.origins {
		if rest, ok := path.Below(pair[0]); ok {
			return pair[1].Join(rest)
		}
	}
	return path
}

// take removes a v1beta1 field and returns its value.
func (c *conversion) take(name string) any {
	value := c.spec[name]
	delete(c.spec, name)
	return value
}

// cameFrom records the origin of a path. Both are relative to the spec.
func (c *conversion) cameFrom(converted, written rule.Path) {
	c.origins = append(c.origins, [2]rule.Path{specPath.Join(converted), specPath.Join(written)})
}

func (c *conversion) move(name string, to rule.Path) {
	if value := c.take(name); value != nil {
		to.Set(c.spec, value)
	}
	c.cameFrom(to, rule.Path(name))
}

func convertClusterQueue(c *conversion) {
	c.move("cohort", "cohortName")
	if names, _ := c.take("admissionChecks").([]any); len(names) > 0 {
		const converted, written rule.Path = "admissionChecksStrategy.admissionChecks", "admissionChecks"
		for i := range names {
			c.cameFrom(converted.Index(i).Child("name"), written.Index(i))
		}
		c.spec["admissionChecksStrategy"] = checksStrategy(names)
		c.cameFrom(converted, written)
		c.cameFrom(converted.Parent(), written)
	}
	if fungibility, ok := c.spec["flavorFungibility"].(map[string]any); ok {
		fungibility = maps.Clone(fungibility)
		for field, former := range formerFungibility {
			if fungibility[field] == former {
				fungibility[field] = string(api.MayStopSearch)
			}
		}
		c.spec["flavorFungibility"] = fungibility
	}
}

// checksStrategy is v1beta2's form of a list of admission checks.
func checksStrategy(names []any) map[string]any {
	checks := make([]any, len(names))
	for i, name := range names {
		checks[i] = map[string]any{"name": name}
	}
	return map[string]any{"admissionChecks": checks}
}

// formerFungibility holds, by field, the v1beta1 value that v1beta2 calls MayStopSearch.
var formerFungibility = map[string]string{"whenCanBorrow": "Borrow", "whenCanPreempt": "Preempt"}

func convertMultiKueueCluster(c *conversion) {
	delete(c.spec, "clusterSource")
	c.move("kubeConfig", "clusterSource.kubeConfig")
	c.move("clusterProfileRef", "clusterSource.clusterProfileRef")
}

func convertWorkload(c *conversion) {
	if ref := priorityClassRef(c.take("priorityClassSource"), c.take("priorityClassName")); ref != nil {
		c.spec["priorityClassRef"] = ref
	}
	c.cameFrom("priorityClassRef.name", "priorityClassName")
	c.cameFrom("priorityClassRef", "priorityClassName")
}

// priorityClassRef is v1beta2's form of a Workload's priority class, or nil for an unknown source.
func priorityClassRef(source, name any) map[string]any {
	switch source {
	case "kueue.x-k8s.io/workloadpriorityclass":
		return map[string]any{"group": string(api.WorkloadPriorityClassGroup), "kind": string(api.WorkloadPriorityClassKind), "name": name}
	case "scheduling.k8s.io/priorityclass":
		return map[string]any{"group": string(api.PodPriorityClassGroup), "kind": string(api.PodPriorityClassKind), "name": name}
	}
	return nil
}
