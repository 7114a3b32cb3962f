package start

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/admission"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/apiserver"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/handover"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/view"
)

// UnsuspendRefused is shared with the kinds whose validation can refuse Kueue's update.
var UnsuspendRefused = &rule.Rule{
	ID: "unsuspend-refused", Stage: rule.Start, Releases: kueue.AnyRelease,
	Summary: "Kueue admits the job, but the update with which it would start it is refused, so the job holds its quota and stays suspended.",
	Advice:  "Fix what the message names, in the job or in the flavor. Only Kueue's log shows the refusal.",
	Explains: []string{
		"Unsuspending job*is invalid", "Unsuspending job*denied the request", "Unsuspending job*denied request",
		"spec.successPolicy.rules[*].succeededIndexes: Invalid value: *too large index",
	},
	Check: ForHandover(func(p *rule.Pass, h *handover.Handover) {
		for _, w := range h.Writes {
			for _, refusal := range w.Refused {
				reportToleration(p, w, refusal)
			}
		}
		if h.Certain() && !h.Gates() && !p.Kind.Patched && !p.Stored {
			admission.CheckUpdate(p, "the update with which Kueue starts this "+p.Kind.Kind, func(stored map[string]any) { unsuspend(stored, h) })
		}
	}),
}

func reportToleration(p *rule.Pass, w *handover.Write, refusal handover.Refusal) {
	at := rule.Path("spec.tolerations").Index(refusal.Index)
	reason, _, _ := strings.Cut(refusal.Error.Detail, " (e.g. ")
	f := Stuckf(p, w.Handover, w.QueuePath, "Kueue gives this %s ResourceFlavor %q, which has a toleration that Kubernetes refuses in a Pod (%s: "+
		"%s), so it never starts. "+
		"The queue's admin must correct the flavor.", p.Kind.Kind, refusal.Flavor.Name, phrase.Value(apiserver.Scalar(refusal.Error.BadValue)), reason).
		See(refusal.Flavor.Object, at, "the toleration")
	// Where no built-in kind holds the template, the update goes through, and the Pods are refused.
	for _, o := range p.Derived() {
		if _, isPod := o.View.(*corev1.Pod); isPod && !w.Gates() && o.Parent.Kind.Validate == nil && o.MadeFrom(w.Set) {
			f.Stage = rule.Children
		}
	}
}

// unsuspend does to a stored job what Kueue does to start it.
func unsuspend(stored map[string]any, h *handover.Handover) {
	h.Workload.SuspendPath.Set(stored, false)
	for _, w := range h.Writes {
		value, _ := w.Set.TemplatePath.Get(stored)
		template, written := value.(map[string]any)
		if !written {
			continue
		}
		var typed corev1.PodTemplateSpec
		view.Fill(&typed, template)
		w.MergeInto(&typed.ObjectMeta, &typed.Spec)
		merged, err := runtime.DefaultUnstructuredConverter.ToUnstructured(&typed)
		utilruntime.Must(err)
		for _, path := range []rule.Path{handover.Labels, handover.Annotations, handover.NodeSelector, "spec.tolerations", "spec.schedulingGates"} {
			if value, added := path.Get(merged); added {
				path.Set(template, value)
			}
		}
		if w.Pods < w.Set.Count() {
			w.Set.SizePaths[0].Set(stored, w.Pods)
		}
	}
}

var nodeNameGated = &rule.Rule{
	ID: "node-name-with-topology", Stage: rule.Children, Releases: kueue.AnyRelease,
	Summary:  "A Pod template sets nodeName, and its flavor has a Topology, for which Kueue adds a scheduling gate. A Pod cannot have both.",
	Advice:   "Select the Node with the label kubernetes.io/hostname instead.",
	Explains: []string{"Error creating: Pod * is invalid: spec.nodeName: Forbidden: cannot be set until all schedulingGates have been cleared"},
	Reword: rule.Reword(func(p *rule.Pass, pod *corev1.Pod, problem rule.Problem) bool {
		if !problem.Path.Is("spec.nodeName") || !strings.Contains(problem.Detail, "schedulingGates") || len(pod.Spec.SchedulingGates) > 0 {
			return false
		}
		w := handover.InTemplate(p)
		if w == nil || w.PlacedBy == nil {
			return false
		}
		p.Errorf(problem.Path, "ResourceFlavor %q has a Topology, so Kueue gives these Pods a scheduling gate, and a Pod that has one cannot set nodeName. "+
			"Select the Node by its label %s instead.", w.PlacedBy.Name, corev1.LabelHostname).See(w.PlacedBy.Object, "spec.topologyName", "the flavor's Topology").
			Fix("Select the Node by its label", manifest.Remove(problem.Path), manifest.Set(handover.NodeSelector.Key(corev1.LabelHostname), pod.Spec.NodeName))
		return true
	}),
}
