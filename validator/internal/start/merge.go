package start

import (
	"github.com/jobsetcheck/jobsetcheck/validator/internal/handover"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

var templateConflict = &rule.Rule{
	ID: "template-conflict", Stage: rule.Start, Releases: kueue.AnyRelease,
	Summary: "A Pod template has a label, annotation or node selector that Kueue must write with another value, so Kueue fails the job.",
	Advice:  "Remove what Kueue writes itself. It is often left over from a copy of a running job.",
	Explains: []string{
		"invalid admission check PodSetUpdate: conflict for *: conflict for key=", "conflict for key=*, value1=*, value2=", "FailedToStart",
	},
	Check: ForHandover(func(p *rule.Pass, h *handover.Handover) {
		for _, w := range h.Writes {
			for _, clash := range w.Clashes {
				reportClash(p, w, clash)
			}
		}
	}),
}

func reportClash(p *rule.Pass, w *handover.Write, clash handover.Entry) {
	path := w.Set.TemplatePath.Join(clash.Path())
	has := phrase.Value((*clash.In(&w.Set.Template.ObjectMeta, w.Set.Spec()))[clash.Key])
	const outcome = "Kueue does not overwrite it: it marks the Workload FailedToStart, and nothing runs."
	switch {
	case w.Meant != w.Set && (clash.Flavor != nil || clash.Value == w.Meant.Name):
		f := Stuckf(p, w.Handover, path, "Kueue gives %q what it worked out for %q, as it lists the members of a pod set group side by side: "+
			"%s=%s, where this has %s. "+
			"%s List the group's members next to each other.", w.Set.Name, w.Meant.Name, clash.Key, clash.Value, has, outcome)
		if f.See(p.Object, w.Meant.Path, "the pod set that it is taken for"); clash.Flavor != nil {
			f.See(clash.Flavor.Object, handover.NodeLabelPath(clash.Key), "the flavor's label")
		}
	case clash.Flavor != nil:
		Stuckf(p, w.Handover, path, "This selects %s=%s, and ResourceFlavor %q has %s. %s Remove the selector.",
			clash.Key, has, clash.Flavor.Name, phrase.Value(clash.Value), outcome).
			See(clash.Flavor.Object, handover.NodeLabelPath(clash.Key), "the flavor's label").Fix("Remove the selector", manifest.Remove(path))
	default:
		writes := phrase.Value(clash.Value)
		if clash.Map == handover.Annotations {
			writes = "the name of its new Workload"
		}
		f := Stuckf(p, w.Handover, path, "%s is %s, but Kueue sets it to %s at admission. %s Remove it.", clash.Key, has, writes, outcome).DependsOn(w.QueuePath)
		if clash.Value == w.Set.Name {
			f.DependsOn(w.Set.Path.Child("name"))
		}
		f.FixOnCreate(true, "Remove "+kueue.Short(clash.Key), manifest.Remove(path))
	}
}
