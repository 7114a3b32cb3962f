package coverage

import (
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

var kindNotChecked = &rule.Rule{
	ID: "kind-not-checked", Stage: rule.Apply, Warning: true, Releases: kueue.AnyRelease,
	Summary: "A job names a queue, but is of a kind whose Pods and admission jobsetcheck does not check.",
	Advice:  "Apply it, and check the Workload that Kueue makes for it together with the queues.",
	Check: rule.OnWritten(func(p *rule.Pass) {
		kind := rule.KindPath.Text(p.Text.Value)
		if p.Kind != nil || kind == "" || !mayRunPods(p) {
			return
		}
		if path, queue := queueLabel(p.Text.Value); queue != "" {
			p.Warnf(path, "%s %s names the queue %s, but jobsetcheck does not check this kind's Pods or its admission, so the verdict does not cover it. "+
				"Once it is applied, check its Workload with the queues: kubectl get workloads -n %s -o yaml.",
				phrase.Shorten(kind), phrase.Value(p.Name), phrase.Value(queue), phrase.Shorten(p.Namespace)).FollowsFrom(rule.AnyError)
		}
	}),
}

// mayRunPods leaves out what a controller made, and Kubernetes' other kinds, which get the label when a tool puts it on everything.
func mayRunPods(p *rule.Pass) bool {
	group, _, grouped := strings.Cut(p.APIVersion, "/")
	custom := grouped && strings.Contains(group, ".") && !strings.HasSuffix(group, ".k8s.io") || group == "sparkoperator.k8s.io"
	return (custom || group == "apps" || group == "batch") && p.Wrote("spec") && !p.Wrote("metadata.ownerReferences")
}

// queueLabel finds the label on the object itself, or else on one of its templates.
func queueLabel(value map[string]any) (path rule.Path, queue string) {
	if queue = kueue.QueuePath.Text(value); queue != "" {
		return kueue.QueuePath, queue
	}
	rule.Path("spec").Walk(value["spec"], func(at rule.Path, found any) bool {
		if name, isText := found.(string); isText && queue == "" && at.Last() == kueue.QueueLabel && at.Parent().Last() == "labels" {
			path, queue = at, name
		}
		return queue == ""
	})
	return path, queue
}
