package pod

import (
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// onGroup makes a Check that runs once for each group that waits for Kueue, on the Pod that stands for it.
func onGroup(check func(*rule.Pass, *group)) func(*rule.Pass) {
	return rule.For(func(p *rule.Pass, _ *corev1.Pod) {
		if g := queuedGroup(p); g != nil && g.ledBy(p) && g.total() > 0 && gated(p) {
			check(p, g)
		}
	})
}

// refusef reports what keeps a group out: an error if that is certain, and else a warning that leaves the stage undecided.
func refusef(p *rule.Pass, certain bool, path rule.Path, format string, args ...any) *rule.Finding {
	if certain {
		return p.Errorf(path, format, args...)
	}
	p.Conclude(report.Skipped)
	return p.Warnf(path, format, args...)
}

var groupIncomplete = &rule.Rule{
	ID: "pod-group-incomplete", Stage: rule.Queue, Releases: kueue.AnyRelease,
	Summary:  "A Pod group has fewer Pods than its total count, so Kueue makes no Workload for it.",
	Advice:   "Create all the group's Pods together, or correct pod-group-total-count.",
	Explains: []string{"group has fewer runnable pods than expected"},
	Check: rule.All(onGroup(func(p *rule.Pass, g *group) {
		if len(g.members) >= g.total() || g.admitsFast() {
			return
		}
		// A template's Pods may join the group too.
		others := slices.ContainsFunc(p.Input.All, func(o *rule.Object) bool { return o.Kind.Children != nil && o.Namespace == p.Namespace })
		reportIncomplete(p, !others, countPath, g.name, int64(len(g.members)), g.total())
	}), checkTemplateGroups),
}

// checkTemplateGroups is for a group whose Pods a controller makes from one template.
func checkTemplateGroups(p *rule.Pass) {
	for _, job := range kueue.JobsOf(p) {
		if job.Home != workload.OnPod || p.Kind.Children == nil || !job.Held(p) {
			continue
		}
		name, _ := kueue.PodGroup(job.Meta, job.Config.IdentifiesByAnnotation())
		has, total := job.PodSets[0].Count(), kueue.PodGroupCount(job.Meta)
		if name != "" && has < int64(total) && job.Meta.Annotations[kueue.FastAdmissionAnnotation] != "true" {
			others := slices.ContainsFunc(p.Input.All, func(o *rule.Object) bool {
				return o.Kind.Workloads != nil && o.Namespace == p.Namespace && o.Text != p.Text
			})
			reportIncomplete(p, !others, job.AnnotationPath(kueue.PodGroupCountAnnotation), name, has, total)
		}
	}
}

func reportIncomplete(p *rule.Pass, alone bool, path rule.Path, name string, has int64, total int) {
	refusef(p, alone && p.Input.Complete && !p.Input.Partial, path,
		"The group %s is to have %d Pods, and the input has %d. Kueue admits none until all exist, so a Pod cannot create the others once it runs. "+
			"Create them all together, correct the count, or set %s.", phrase.Value(name), total, has, kueue.Short(kueue.FastAdmissionAnnotation))
}

var groupMismatch = &rule.Rule{
	ID: "pod-group-mismatch", Stage: rule.Queue, Releases: kueue.AnyRelease,
	Summary: "The Pods of a group differ in their queue or total count, outnumber that count, or have an index outside it.",
	Advice:  "Give every Pod of the group the same queue-name and pod-group-total-count, and create that many.",
	Explains: []string{
		"has different queue names", "has different 'kueue.x-k8s.io/pod-group-total-count' values", "Excess pod deleted",
		"incorrect label value * for Pod",
	},
	Check: onGroup(func(p *rule.Pass, g *group) {
		checkIndexes(p, g)
		if !checkAgreement(p, g) || len(g.members) <= g.total() {
			return
		}
		p.Warnf(countPath, "The group %s has %d Pods, and a total count of %d. Kueue deletes the %d that came last. Raise the count on every Pod, or remove some.",
			phrase.Value(g.name), len(g.members), g.total(), len(g.members)-g.total())
	}),
}

// checkAgreement reports whether all the Pods name one queue and one count.
func checkAgreement(p *rule.Pass, g *group) (agreed bool) {
	agreed = true
	head := g.pod(0)
	for _, setting := range []struct {
		path rule.Path
		of   func(*corev1.Pod) string
	}{
		{kueue.QueuePath, func(pod *corev1.Pod) string { return pod.Labels[kueue.QueueLabel] }},
		{countPath, func(pod *corev1.Pod) string { return strconv.Itoa(kueue.PodGroupCount(&pod.ObjectMeta)) }},
	} {
		i := slices.IndexFunc(g.members, func(o *rule.Object) bool { return setting.of(o.View.(*corev1.Pod)) != setting.of(head) })
		if i < 0 {
			continue
		}
		agreed = false
		// A count that is not one has its own finding.
		if !g.members[0].Readable(setting.path) || setting.of(head) == "0" || setting.of(g.pod(i)) == "0" {
			continue
		}
		// Kueue may make the Workload before the Pod that differs is created.
		formed := i >= kueue.PodGroupCount(&head.ObjectMeta) || g.admitsFast()
		refusef(p.On(g.members[i]), !formed, setting.path,
			"In the group %s, Pod %s has %s and Pod %s has %s. Kueue makes no Workload from Pods that disagree. Give them all the same.",
			phrase.Value(g.name), phrase.Value(g.members[i].Name), describe(setting.path, setting.of(g.pod(i))),
			phrase.Value(g.members[0].Name), describe(setting.path, setting.of(head))).
			DependsOn(setting.path).See(g.members[0], setting.path, "the first Pod of the group")
	}
	return agreed
}

func describe(path rule.Path, value string) string {
	if value == "" {
		return "no " + kueue.Short(path.Last())
	}
	return kueue.Short(path.Last()) + " " + phrase.Value(value)
}

// checkIndexes finds ranks that Kueue refuses. It reads that of one Pod, which may be any.
func checkIndexes(p *rule.Pass, g *group) {
	var bad []rule.Place
	for i, member := range g.members {
		key, pod := kueue.PodIndexLabel, g.pod(i)
		from, copied := pod.Annotations[kueue.PodIndexLabelAnnotation]
		if copied = copied && kueue.Gate(p, kueue.GateTopology); copied {
			key = from
		}
		value, labelled := pod.Labels[key]
		if index, err := strconv.ParseUint(value, 10, 31); (labelled || copied) && (err != nil || int(index) >= g.total()) && member.Readable("metadata") {
			bad = append(bad, rule.Place{Object: member, Path: rule.LabelsPath.Key(key)})
		}
	}
	if len(bad) > 0 {
		refusef(p.On(bad[0].Object), len(bad) == len(g.members), bad[0].Path,
			"In a group of %d, the label %s must be a number from 0 to %d. Kueue makes no Workload if it reads one that is not.",
			g.total(), phrase.Shorten(kueue.Short(bad[0].Path.Last())), g.total()-1)
	}
}
