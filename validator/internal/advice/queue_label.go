package advice

import (
	"fmt"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
)

var queueLabelMisplaced = &rule.Rule{
	ID: "queue-label-misplaced", Stage: rule.Apply, Warning: true, Releases: release.Kueue.Any(),
	Summary: "The queue's label is on a level where Kueue ignores it, overwrites it, or counts only some of the Pods.",
	Advice:  "Move kueue.x-k8s.io/queue-name to the metadata that the message names.",
	Check: rule.All(checkInheritedQueue, rule.OnWritten(func(p *rule.Pass) {
		home := queueHome(p)
		// A controller copies labels to what it creates.
		if home == nil || p.Wrote("metadata.ownerReferences") {
			return
		}
		rule.Path("").Walk(p.Text.Value, func(at rule.Path, value any) bool {
			if queue, isText := value.(string); isText && queue != "" && at.Last() == kueue.QueueLabel && at.Parent().Last() == "labels" {
				checkQueueLabel(p, home, at, queue)
			}
			return !at.Is("status")
		})
	})),
}

// checkInheritedQueue finds the label on a job's child, where it comes from another object that the job builds on, such as a TrainJob's runtime.
func checkInheritedQueue(p *rule.Pass) {
	root := p.Root()
	if p.Parent != root || root.Kind.Framework == "" || kueue.QueuePath.Text(root.Value) != "" {
		return
	}
	if p.WrittenAt(kueue.QueuePath).Object != root && p.Wrote(kueue.QueuePath) {
		p.Warnf(kueue.QueuePath, "This label goes to the %s of %s %s, and Kueue does not queue the %[2]s by it. Put it in the %[2]s's metadata.labels.",
			p.Kind.Kind, root.Kind.Kind, phrase.Value(root.Name)).AtKey()
	}
}

// queueHome returns the workload whose metadata should name the queue.
// It is nil for a JobSet, a Job and a Pod, whose labels keyMisplaced checks.
func queueHome(p *rule.Pass) *workload.Workload {
	workloads := p.Workloads()
	if len(workloads) == 0 || p.Kind.Framework == "" {
		return nil
	}
	switch whole := &workloads[0]; {
	case whole.Home&(workload.OnJobSet|workload.OnJob|workload.OnPod) != 0:
	case whole.Home != 0:
		return whole
	case len(whole.QueuedAs) > 0:
		return &whole.QueuedAs[0]
	}
	return nil
}

func checkQueueLabel(p *rule.Pass, home *workload.Workload, path rule.Path, queue string) {
	right, used := home.LabelPath(kueue.QueueLabel), home.Meta.Labels[kueue.QueueLabel]
	if queue == used || path.Is(right) {
		return
	}
	if used != "" {
		f := p.Warnf(path, "This label does nothing: the %s waits in LocalQueue %s,", p.Kind.Kind, phrase.Value(used)).DependsOn(right)
		if p.Wrote(right) {
			f.Addf("which %s names. Remove one of the two.", right.Parent()).See(p.Object, right, "Kueue reads this one")
			offerUnlessSelected(p, f, "Remove it", manifest.Remove(path))
		} else {
			f.Addf("which Kueue gives to one that names no queue in %s. Move it there.", right.Parent())
			offerUnlessSelected(p, f, "Move it to "+string(right.Parent()), manifest.Move(path, right))
		}
		return
	}
	effect, isTemplate := "Kueue does not queue the "+p.Kind.Kind+" by a label here.", false
	for set := range p.PodSets() {
		isTemplate = isTemplate || path.Within(set.TemplatePath.Child("metadata"))
	}
	switch counted := podsIn(home.QueuedAs...); {
	case counted > 0 && counted < podsIn(*home):
		effect = fmt.Sprintf("With the label on a Pod template, Kueue admits single Pods, and counts only %d of the %d against the quota.", counted, podsIn(*home))
	case isTemplate && home.QueuedAs != nil:
		return
	case isTemplate:
		effect = fmt.Sprintf("With the label on a Pod template, Kueue does not admit the %s as a whole: at most it admits these Pods one by one.", p.Kind.Kind)
	}
	f := p.Warnf(path, "%s Move it to %s.", effect, right.Parent()).AtKey().DependsOn(right)
	offerUnlessSelected(p, f, "Move it to "+string(right.Parent()), manifest.Move(path, right))
}

// offerUnlessSelected offers a fix that takes the label away, unless the object's selector needs it.
func offerUnlessSelected(p *rule.Pass, f *rule.Finding, title string, change manifest.Change) {
	if !p.Wrote(rule.Path("spec.selector.matchLabels").Key(kueue.QueueLabel)) {
		f.FixOnCreate(false, title, change)
	}
}

func podsIn(workloads ...workload.Workload) (pods int64) {
	for _, w := range workloads {
		copies := int64(1)
		if w.Copies != nil {
			copies = w.Copies.Count
		}
		for _, set := range w.PodSets {
			pods += copies * set.Count()
		}
	}
	return pods
}
