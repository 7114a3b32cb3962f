package trainjob

import (
	"slices"
	"strconv"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// A TrainJob's pod sets have the paths of its JobSet, such as spec.replicatedJobs[0], though its text has no such field.
// The JobSet's labels and annotations stand under jobSetMetaPath. A build says who wrote what is there.
const jobSetMetaPath rule.Path = "spec.template.metadata"

// jobSetFields are the fields of a JobSet's spec that a TrainJob's does not have.
var jobSetFields = []string{
	"replicatedJobs", "network", "successPolicy", "failurePolicy", "startupPolicy", "coordinator", "ttlSecondsAfterFinished", "volumeClaimPolicies",
}

// An override is a part of the JobSet that Trainer takes from one field, or, if it is added, makes because of that field.
type override struct {
	part  rule.Path
	from  rule.Place
	added bool
}

func (b *build) copied(part rule.Path, from rule.Place) {
	b.overrides = append(b.overrides, override{part, from, false})
}

func (b *build) added(part rule.Path, cause rule.Place) {
	b.overrides = append(b.overrides, override{part, cause, true})
}

func (b *build) inJob(path rule.Path) rule.Place { return rule.Place{Object: b.object, Path: path} }
func (b *build) inRuntime(path rule.Path) rule.Place {
	return rule.Place{Object: b.runtime, Path: path}
}

// inTemplate returns the path in the JobSet that one of the TrainJob's stands for, if it stands for one.
func inTemplate(job *rule.Object, path rule.Path) (rule.Path, bool) {
	rest, below := path.Below("spec")
	if !below || rest == "" {
		return "", false
	}
	// A field of that name in the TrainJob itself is a mistake, whose finding belongs there.
	field := rest.Steps()[0]
	if job.Text != nil {
		if _, stray := rule.Path("spec").Child(field).Get(job.Text.Value); stray {
			return "", false
		}
	}
	if rest, below := path.Below(jobSetMetaPath); below {
		return rule.Path("metadata").Join(rest), true
	}
	return path, slices.Contains(jobSetFields, field)
}

func (b *build) overrideOf(path rule.Path) (override, bool) {
	for _, o := range slices.Backward(b.overrides) {
		if rest, below := path.Below(o.part); below {
			if !o.added {
				o.from.Path = o.from.Path.Join(rest)
			}
			return o, true
		}
	}
	return override{}, false
}

// attach makes the TrainJob's paths lead to whoever wrote them.
func (b *build) attach() {
	layers := []layer{{b.inRuntime(templatePath), b.runtime.Value}}
	for path := range b.job.patches() {
		layers = append(layers, layer{b.inJob(path), b.object.Value})
	}
	b.object.Added = func(path rule.Path) bool {
		path, claimed := inTemplate(b.object, path)
		o, _ := b.overrideOf(path)
		return claimed && o.added
	}
	b.object.Base = func(path rule.Path) (rule.Place, bool) {
		path, claimed := inTemplate(b.object, path)
		if !claimed {
			return rule.Place{}, false
		}
		if o, found := b.overrideOf(path); found {
			return o.from, true
		}
		// The last layer that has the value wrote it. What none has belongs to the first of those that come closest.
		var best rule.Place
		steps, closest := path.Steps(), -1
		for _, l := range layers {
			if at, depth := l.follow(steps, b.value); depth > closest || depth == len(steps) && isLeaf(path, b.value) {
				best, closest = at, depth
			}
		}
		return best, true
	}
}

// isLeaf holds for a value that a patch replaces whole, where it would merge into a map or into a list with keys.
func isLeaf(path rule.Path, merged map[string]any) bool {
	value, _ := path.Get(merged)
	_, isMap := value.(map[string]any)
	return !isMap && mergeKeys[path.Last()] == "" && mergeKeys[path.Parent().Parent().Last()] != path.Last()
}

// A layer is the runtime's template, or a patch of it, with the value of the object that holds it.
type layer struct {
	rule.Place
	value map[string]any
}

// mergeKeys names the field by which a patch pairs the items of each list. It replaces any other list.
var mergeKeys = map[string]string{
	"replicatedJobs": "name", "containers": "name", "initContainers": "name", "volumes": "name", "env": "name",
	"imagePullSecrets": "name", "schedulingGates": "name", "volumeMounts": "mountPath",
}

// follow returns the layer's own path for steps in the merged template, and how many of the steps it has.
func (l layer) follow(steps []string, merged any) (at rule.Place, depth int) {
	at = l.Place
	own, has := l.Path.Get(l.value)
	for i, step := range steps {
		next := rule.Path("").Child(step)
		_, isList := merged.([]any)
		if _, err := strconv.Atoi(step); isList || err == nil {
			next = rule.Path("").Key(step)
		}
		merged, _ = next.Get(merged)
		if items, _ := own.([]any); isList && mergeKeys[steps[i-1]] != "" {
			key := rule.Path(mergeKeys[steps[i-1]])
			k := slices.IndexFunc(items, func(item any) bool { return key.Text(item) == key.Text(merged) })
			if k < 0 {
				k = len(items)
			}
			next = rule.Path("").Index(k)
		}
		if at.Path = at.Path.Join(next); has {
			if own, has = next.Get(own); has {
				depth++
			}
		}
	}
	return at, depth
}
