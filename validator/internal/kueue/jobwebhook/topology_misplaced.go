package jobwebhook

import (
	"maps"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
)

// podSetAnnotations are read from a Pod template's annotations, and from nowhere else in a job.
var podSetAnnotations = []string{
	kueue.RequiredTopologyAnnotation, kueue.PreferredTopologyAnnotation, kueue.UnconstrainedTopologyAnnotation,
	kueue.SliceTopologyAnnotation, kueue.SliceSizeAnnotation, kueue.SliceConstraintsAnnotation, kueue.GroupNameAnnotation,
}

var topologyMisplaced = &rule.Rule{
	ID: "topology-annotation-misplaced", Stage: rule.Apply, Warning: true, Releases: kueue.AnyRelease,
	Summary: "One of Kueue's topology annotations is outside the Pod template's annotations, where it does nothing.",
	Advice:  "Move it to the annotations of the Pod template.",
	Check: ForJob(func(p *rule.Pass, job *kueue.Job) {
		if p.Parent != nil || !job.Config.Gate(kueue.GateTopology) {
			return
		}
		for _, s := range strays(job) {
			for _, key := range s.keys {
				s.report(p, job, key)
			}
		}
	}),
}

// stray is a map of labels or annotations that holds pod set annotations to no effect.
type stray struct {
	path   rule.Path
	where  string
	values map[string]string
	keys   []string
	// The pod sets that they were meant for are PodSets[from:to].
	from, to int
}

func strays(job *kueue.Job) []stray {
	var found []stray
	add := func(path rule.Path, where string, values map[string]string, from, to int) {
		var keys []string
		for _, key := range podSetAnnotations {
			if _, ok := values[key]; ok {
				keys = append(keys, key)
			}
		}
		if len(keys) > 0 {
			found = append(found, stray{path, where, values, keys, from, to})
		}
	}
	addBoth := func(path rule.Path, owner string, meta *metav1.ObjectMeta, from, to int) {
		add(path.Child("annotations"), "on "+owner, meta.Annotations, from, to)
		add(path.Child("labels"), "as a label of "+owner, meta.Labels, from, to)
	}
	// A Pod is its own template.
	if job.Home != workload.OnPod {
		addBoth(job.MetaPath, "the "+job.Kind+" itself", job.Meta, 0, len(job.PodSets))
	}
	for i, set := range job.PodSets {
		if wrapper := set.Wrapper; wrapper != nil {
			addBoth(wrapper.MetaPath, wrapper.Name, wrapper.Meta, i, i+1)
		}
		add(set.TemplatePath.Join(rule.LabelsPath), "as a label", set.Template.Labels, i, i+1)
	}
	return found
}

func (s stray) report(p *rule.Pass, job *kueue.Job, key string) {
	f := p.Warnf(s.path.Key(key), "%s does nothing %s: Kueue reads it only from a Pod template's annotations.", kueue.Short(key), s.where).AtKey()
	targets, removal := job.PodSets[s.from:s.to], manifest.Remove(s.path.Key(key))
	if len(targets) > 0 && !slices.ContainsFunc(targets, func(set workload.PodSet) bool { return !set.Has(key) }) {
		f.Addf("It is already set there, so remove this one.").See(p.Object, targets[0].AnnotationPath(key), "Kueue reads this one")
		if targets[0].Template.Annotations[key] == s.values[key] {
			f.SafeFix("Remove it", removal)
		} else {
			f.Fix("Remove it", removal)
		}
		return
	}
	for i := range targets {
		if set, rival := &targets[i], rivalAmong(key, targets[i].Template.Annotations); rival != "" {
			f.Addf("%s has %s, and Kueue allows only one of the two there. Remove this one, and give each Pod template the one that it needs.",
				templateName(job, set), kueue.Short(rival)).
				See(p.Object, set.AnnotationPath(rival), "Kueue reads this one").Fix("Remove it", removal)
			return
		}
	}
	if len(targets) == 1 {
		f.Addf("Move it to %s.", targets[0].TemplatePath.Join(rule.AnnotationsPath))
	} else {
		f.Addf("Move it to the Pod template of each %s that needs it.", job.PodSetNoun)
	}
	// Annotations such as a slice's level and size only work together.
	switch {
	case len(targets) == 1 && s.movable(p, job, s.keys):
		f.SafeFix(moveTitle(s.keys, targets), s.move(s.keys, targets)...)
	case s.movable(p, job, s.keys):
		f.Fix(moveTitle(s.keys, targets), s.move(s.keys, targets)...)
	case s.movable(p, job, []string{key}):
		f.Fix(moveTitle([]string{key}, targets), s.move([]string{key}, targets)...)
	case key != kueue.GroupNameAnnotation && len(targets) > 0:
		f.Addf("As things stand Kueue would refuse it there, so check again after moving it.")
	}
	if rival := rivalAmong(key, s.values); rival != "" {
		f.Addf("Move only one of it and %s, as Kueue refuses a template with both.", kueue.Short(rival))
	}
	f.Fix("Remove it", removal)
}

// rivalAmong returns an annotation that a Pod template cannot have beside key, or "".
func rivalAmong(key string, annotations map[string]string) string {
	for _, other := range placements {
		if _, found := annotations[other]; found && other != key && slices.Contains(placements, key) {
			return other
		}
	}
	return ""
}

func moveTitle(keys []string, targets []workload.PodSet) string {
	what, where := "it", "the Pod template's annotations"
	if len(keys) > 1 {
		what = "the " + phrase.Count(len(keys), "topology annotation")
	}
	if len(targets) > 1 {
		where = "every Pod template"
	}
	return "Move " + what + " to " + where
}

// movable reports whether Kueue would accept the job, and its Jobs, with these keys in their right place.
func (s stray) movable(p *rule.Pass, job *kueue.Job, keys []string) bool {
	moved := *job
	moved.Workload = new(*job.Workload)
	moved.PodSets = slices.Clone(job.PodSets[s.from:s.to])
	for i := range moved.PodSets {
		set := &moved.PodSets[i]
		if slices.ContainsFunc(keys, set.Has) {
			return false
		}
		template := *set.Template
		template.Annotations = map[string]string{}
		maps.Copy(template.Annotations, set.Template.Annotations)
		for _, key := range keys {
			template.Annotations[key] = s.values[key]
		}
		set.Template, set.Replicas = &template, min(set.Replicas, 1)
	}
	// Whether a group is whole turns on other pod sets, which one move does not fix.
	if len(moved.PodSets) == 0 || job.PodSetNoun != "" && slices.Contains(keys, kueue.GroupNameAnnotation) {
		return false
	}
	return !p.Finds(func(p *rule.Pass) {
		for i := range moved.PodSets {
			for _, check := range []podSetCheck{
				checkPlacements, checkTopologyValues, checkSlicePair, checkSliceBound, checkSliceLayers, checkGroupName, checkElasticTopology,
			} {
				check(p, &moved, &moved.PodSets[i])
			}
		}
	})
}

func (s stray) move(keys []string, targets []workload.PodSet) []manifest.Change {
	var changes []manifest.Change
	for _, key := range keys {
		changes = append(changes, manifest.Move(s.path.Key(key), targets[0].AnnotationPath(key)))
		for _, set := range targets[1:] {
			changes = append(changes, manifest.Set(set.AnnotationPath(key), s.values[key]))
		}
	}
	return changes
}
