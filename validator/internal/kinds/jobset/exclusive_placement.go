package jobset

import (
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/utils/ptr"
	jobsetapi "sigs.k8s.io/jobset/api/jobset/v1alpha2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/job"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/jobset/controller"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

var exclusiveTopology = rule.Path("metadata.annotations").Key(jobsetapi.ExclusiveKey)

var exclusiveNonIndexed = &rule.Rule{
	ID:       "exclusive-placement-non-indexed",
	Stage:    rule.Children,
	Summary:  "Exclusive placement needs a leader Pod, and a NonIndexed Job has none.",
	Advice:   "Make the Job Indexed, or use the node-selector strategy.",
	Explains: []string{"follower pod node selector not set", "follower pod node selector for topology domain not found"},
	Check: rule.For(func(p *rule.Pass, pod *corev1.Pod) {
		if p.Parent == nil || !controller.PlacedByWebhook(&pod.ObjectMeta) || controller.Leads(pod) {
			return
		}
		parent, ofJob := p.Parent.View.(*batchv1.Job)
		if !ofJob || ptr.Deref(parent.Spec.CompletionMode, "") != batchv1.NonIndexedCompletion {
			return
		}
		p.On(p.Parent).Errorf("spec.completionMode", "Exclusive placement puts a Job's Pods beside its Pod with index 0. A NonIndexed Job has no such leader, "+
			"so JobSet's webhook refuses every Pod. Use completionMode: Indexed, or the %s strategy.", jobsetapi.NodeSelectorStrategyKey).
			See(p.Object, exclusiveTopology, "Exclusive placement is asked for here.").
			Fix("Make the Job Indexed", job.MakeIndexed(parent)...)
	}),
}

// ExclusiveTopologyInvalid is shared with the kinds that have exclusive placement too.
var ExclusiveTopologyInvalid = &rule.Rule{
	ID:      "exclusive-topology-invalid",
	Stage:   rule.Children,
	Summary: "The exclusive-topology annotation does not hold a Node label's key, so no leader Pod can be created.",
	Advice:  "Set it to the key of the Node label that marks a domain, such as cloud.google.com/gke-nodepool.",
	Explains: []string{
		"podAffinity.requiredDuringSchedulingIgnoredDuringExecution[*].topologyKey: Invalid value",
		"podAffinity.requiredDuringSchedulingIgnoredDuringExecution[*].topologyKey: Required value",
	},
	Reword: rule.Reword(func(p *rule.Pass, pod *corev1.Pod, problem rule.Problem) bool {
		// The webhook's terms follow the written ones, and the view does not have them.
		if !problem.Path.Is("spec.affinity.*.requiredDuringSchedulingIgnoredDuringExecution[*].topologyKey") || p.Has(problem.Path.Parent()) {
			return false
		}
		ReportExclusiveTopology(p, exclusiveTopology, pod.Annotations[jobsetapi.ExclusiveKey])
		return true
	}),
}

// ReportExclusiveTopology refuses the annotation at a path, whose value is no label key.
func ReportExclusiveTopology(p *rule.Pass, path rule.Path, topology string) {
	f := p.Errorf(path, "%s is not a label key, so the leader Pods, which get it as their affinity's topologyKey, are refused. "+
		"Give the key of the Node label that marks a domain, such as cloud.google.com/gke-nodepool.", phrase.Value(topology))
	if key, _, cut := strings.Cut(strings.Replace(topology, ":", "=", 1), "="); cut && len(validation.IsQualifiedName(key)) == 0 {
		f.Fix("Keep only the key "+phrase.Value(key), manifest.Set(path, key))
	}
}
