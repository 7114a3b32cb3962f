package jobwebhook

import (
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/api/validate/content"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
)

// placements are the annotations of which a Pod template may have one.
var placements = []string{kueue.RequiredTopologyAnnotation, kueue.PreferredTopologyAnnotation, kueue.UnconstrainedTopologyAnnotation}

var topologyConflict = &rule.Rule{
	ID: "topology-annotation-conflict", Stage: rule.Apply, Releases: kueue.AnyRelease,
	Summary:  "A Pod template has more than one of Kueue's required, preferred and unconstrained topology annotations.",
	Advice:   "Keep one of the three on each Pod template.",
	Explains: []string{"must not contain more than one topology annotation"},
	Check:    rule.All(forPodSets(checkPlacements), noteIgnoredTopology),
}

var noteIgnoredTopology = ForJob(func(p *rule.Pass, job *kueue.Job) {
	if p.Parent != nil || job.Config.Gate(kueue.GateTopology) {
		return
	}
	for _, set := range job.PodSets {
		if i := slices.IndexFunc(podSetAnnotations, set.Has); i >= 0 {
			job.Config.NoteTopologyOff(p, set.AnnotationPath(podSetAnnotations[i]))
			return
		}
	}
})

func checkPlacements(p *rule.Pass, job *kueue.Job, set *workload.PodSet) {
	found := slices.DeleteFunc(slices.Clone(placements), func(key string) bool { return !set.Has(key) })
	if len(found) < 2 {
		return
	}
	names := make([]string, len(found))
	for i, key := range found {
		names[i] = kueue.Short(key)
	}
	last := len(found) - 1
	f := p.Errorf(set.AnnotationPath(found[last]), "%s has %s, but Kueue allows only one topology annotation there. Keep one.",
		templateName(job, set), phrase.And(names)).AtKey()
	for i, key := range found {
		if i < last {
			f.See(p.Object, set.AnnotationPath(key), "%s is set here", names[i])
		}
		// A group needs a level, and the same one in both its members.
		if set.Has(kueue.GroupNameAnnotation) && key == kueue.UnconstrainedTopologyAnnotation {
			continue
		}
		var removals []manifest.Change
		for _, other := range slices.Concat(found[:i], found[i+1:]) {
			removals = append(removals, manifest.Remove(set.AnnotationPath(other)))
		}
		f.Fix("Keep only "+names[i], removals...)
	}
}

// templateName starts a sentence about a pod set's template.
func templateName(j *kueue.Job, set *workload.PodSet) string {
	if j.PodSetNoun != "" {
		return "The Pod template of " + phrase.Value(set.Name)
	}
	if j.Home == workload.OnPod && j.Object.Parent == nil {
		return "The Pod"
	}
	return "The Pod template"
}

var topologyValue = &rule.Rule{
	ID: "topology-annotation-value", Stage: rule.Apply, Releases: kueue.AnyRelease,
	Summary: "One of Kueue's topology annotations has a value of the wrong form.",
	Advice:  `Give a level as its node label's key, podset-unconstrained-topology as "true" or "false", and a slice size as a whole number from 1.`,
	Explains: []string{
		"annotations[kueue.x-k8s.io/podset-*-topology]: Invalid value: *: name part must consist of alphanumeric characters",
		"annotations[kueue.x-k8s.io/podset-*-topology]: Invalid value",
		"podset-unconstrained-topology]: Invalid value: *: must be a boolean value",
		"podset-slice-size]: Invalid value: *: must be a numeric value",
		"podset-slice-size]: Invalid value: *: must be greater than or equal to 1",
		"denied the request: strconv.ParseBool: parsing *: invalid syntax",
		"denied the request: strconv.ParseInt: parsing",
	},
	Check: forPodSets(checkTopologyValues),
}

func checkTopologyValues(p *rule.Pass, _ *kueue.Job, set *workload.PodSet) {
	for _, key := range []string{kueue.RequiredTopologyAnnotation, kueue.PreferredTopologyAnnotation, kueue.SliceTopologyAnnotation} {
		if level, found := set.Annotation(key); found && len(content.IsLabelKey(level)) > 0 {
			path := set.AnnotationPath(key)
			f := p.Errorf(path, "%s is %s, which is not the key of a node label. Name one level of the Topology, such as kubernetes.io/hostname.",
				kueue.Short(key), phrase.Value(level))
			// A selector's "key=value", or stray space, still shows which level was meant.
			meant, _, _ := strings.Cut(level, "=")
			if meant = strings.TrimSpace(meant); len(content.IsLabelKey(meant)) == 0 {
				f.Fix("Change to "+phrase.Value(meant), manifest.Set(path, meant))
			}
		}
	}
	if value, found := set.Annotation(kueue.UnconstrainedTopologyAnnotation); found {
		if _, err := strconv.ParseBool(value); err != nil {
			path := set.AnnotationPath(kueue.UnconstrainedTopologyAnnotation)
			p.Errorf(path, `%s is %s, but it names no level: it is a switch. Use "true" or "false".`,
				kueue.Short(kueue.UnconstrainedTopologyAnnotation), phrase.Value(value)).
				Fix(`Change to "true"`, manifest.Set(path, "true"))
		}
	}
	if value, found := set.Annotation(kueue.SliceSizeAnnotation); found {
		if size, ok := kueue.SliceSize(set); !ok || size < 1 {
			p.Errorf(set.AnnotationPath(kueue.SliceSizeAnnotation), "%s is %s. Give the number of Pods in one slice, a whole number from 1.",
				kueue.Short(kueue.SliceSizeAnnotation), phrase.Value(value))
		}
	}
}
