package jobwebhook

import (
	"slices"
	"strconv"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
)

var groupAnnotation = &rule.Rule{
	ID: "podset-group-annotation", Stage: rule.Apply, Releases: kueue.AnyRelease,
	Summary: "A pod set group's name is a number, or stands beside slices, or has no required or preferred topology beside it.",
	Advice:  "Name the group with a word, give it a required or preferred level, and leave out slices.",
	Explains: []string{
		"podset-group-name]: Invalid value: *: must not be a number",
		"podset-group-name]: Forbidden: may not be set when",
	},
	Check: forPodSets(checkGroupName),
}

func checkGroupName(p *rule.Pass, job *kueue.Job, set *workload.PodSet) {
	name, found := set.Annotation(kueue.GroupNameAnnotation)
	if !found {
		return
	}
	path := set.AnnotationPath(kueue.GroupNameAnnotation)
	_, notNumber := strconv.ParseUint(name, 10, 64)
	sliced, removals := among(set, kueue.SliceTopologyAnnotation, kueue.SliceSizeAnnotation, kueue.SliceConstraintsAnnotation)
	if len(sliced) > 0 {
		p.Errorf(removals[0].Path, "A pod set in the group %s cannot also be cut into slices. Remove %s, or the group name.", phrase.Value(name), phrase.And(sliced)).
			AtKey().See(p.Object, path, "the group is named here").Fix("Remove the slices", removals...)
	}
	switch {
	case levelKey(set) == "":
		f := p.Errorf(path, "The group %s has no level to be placed in. Add %s or %s beside it, or remove the group name.",
			phrase.Value(name), kueue.Short(kueue.RequiredTopologyAnnotation), kueue.Short(kueue.PreferredTopologyAnnotation)).
			AtKey().DependsOn(path.Parent())
		partner := slices.IndexFunc(job.PodSets, func(other workload.PodSet) bool {
			return other.Path != set.Path && other.Has(kueue.GroupNameAnnotation) && other.Template.Annotations[kueue.GroupNameAnnotation] == name
		})
		if partner < 0 {
			f.Fix("Remove the group name", manifest.Remove(path))
		} else if other := &job.PodSets[partner]; levelKey(other) != "" && !set.Has(kueue.UnconstrainedTopologyAnnotation) {
			f.Fix("Match "+phrase.Value(other.Name), manifest.Set(set.AnnotationPath(levelKey(other)), other.Template.Annotations[levelKey(other)]))
		}
	case notNumber == nil:
		p.Errorf(path, "A group's name cannot be a number. Use a name such as %s in both its pod sets.", phrase.Value("group-"+name))
	}
}

// levelKey returns the annotation that gives the pod set's topology level, or "".
func levelKey(s *workload.PodSet) string {
	for _, key := range []string{kueue.RequiredTopologyAnnotation, kueue.PreferredTopologyAnnotation} {
		if s.Has(key) {
			return key
		}
	}
	return ""
}

var groupMembers = &rule.Rule{
	ID: "podset-group-members", Stage: rule.Apply, Releases: kueue.AnyRelease,
	Summary: "A pod set group is not one single-Pod leader and one set of workers that ask for the same topology.",
	Advice:  "Put the group name on exactly two replicated jobs, one of them with one Pod, and give both the same topology annotation.",
	Explains: []string{
		"can only define groups of exactly 2 pod sets",
		"can only define groups where at least one pod set has only 1 replica",
		"topology consistent with * in group",
	},
	Check: ForJob(func(p *rule.Pass, job *kueue.Job) {
		if job.PodSetNoun == "" || p.Kind.SkipsTopology || !job.Config.Gate(kueue.GateTopology) {
			return
		}
		if p.Kind.SkipsGroups {
			return
		}
		var names []string
		groups := map[string][]*workload.PodSet{}
		for i := range job.PodSets {
			set := &job.PodSets[i]
			if !p.Readable(set.AnnotationPath(kueue.GroupNameAnnotation)) {
				return
			}
			if name, found := set.Annotation(kueue.GroupNameAnnotation); found {
				if groups[name] == nil {
					names = append(names, name)
				}
				groups[name] = append(groups[name], set)
			}
		}
		for _, name := range names {
			// A member without a level has its own finding.
			if !slices.ContainsFunc(groups[name], func(set *workload.PodSet) bool { return levelKey(set) == "" }) {
				checkGroup(p, job.PodSetNoun, phrase.Value(name), groups[name])
			}
		}
	}),
}

func checkGroup(p *rule.Pass, noun, name string, members []*workload.PodSet) {
	first, last := members[0], members[len(members)-1]
	path := last.AnnotationPath(kueue.GroupNameAnnotation)
	switch {
	case len(members) == 1:
		p.Errorf(path, "Only %s is in the group %s, but a group is two %ss: a leader and its workers. Give the other the same group name, or remove it here.",
			phrase.Value(last.Name), name, noun).Fix("Remove the group name", manifest.Remove(path))
		return
	case len(members) > 2:
		p.Errorf(path, "The group %s has %s, but a group is exactly two: a leader and its workers. Take the others out of it.",
			name, phrase.Count(len(members), noun)).
			See(p.Object, first.AnnotationPath(kueue.GroupNameAnnotation), "the first member")
		return
	case first.Count() != 1 && last.Count() != 1:
		p.Errorf(path, "The group %s needs a leader of one Pod, but %s runs %s and %s runs %s. Give one of them one Pod, or remove the group.",
			name, phrase.Value(first.Name), Arithmetic(first), phrase.Value(last.Name), Arithmetic(last)).
			DependsOn(slices.Concat(first.CountPaths, last.CountPaths)...).See(p.Object, first.AnnotationPath(kueue.GroupNameAnnotation), "the other member")
	}
	key, otherKey := levelKey(last), levelKey(first)
	level, otherLevel := last.Template.Annotations[key], first.Template.Annotations[otherKey]
	if key == otherKey && level == otherLevel || conflicted(first) || conflicted(last) {
		return
	}
	changes := []manifest.Change{manifest.Set(last.AnnotationPath(otherKey), otherLevel)}
	if key != otherKey {
		changes = append(changes, manifest.Remove(last.AnnotationPath(key)))
	}
	p.Errorf(last.AnnotationPath(key), "In the group %s, %s has %s %s but %s has %s %s. Give both the same annotation and level.",
		name, phrase.Value(last.Name), kueue.Short(key), phrase.Value(level), phrase.Value(first.Name), kueue.Short(otherKey), phrase.Value(otherLevel)).
		See(p.Object, first.AnnotationPath(otherKey), "the other member's level").Fix("Match "+phrase.Value(first.Name), changes...)
}

// conflicted reports whether the pod set has both kinds of level, so that the one it will keep is not known.
func conflicted(s *workload.PodSet) bool {
	return s.Has(kueue.RequiredTopologyAnnotation) && s.Has(kueue.PreferredTopologyAnnotation)
}
