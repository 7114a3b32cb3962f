package jobwebhook

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/apiserver"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/fieldpath"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// DefaultServing is the mutating webhook of a serving kind, which runs on update too.
// It marks the Pod templates of a queued object, for the Pod webhook to gate their Pods, and copies some of its labels over theirs.
func DefaultServing(p *rule.Pass, copied ...string) {
	job := kueue.WholeJobsOf(p)[0]
	if isSnapshot(p) || !job.Watched() || job.Owned() {
		return
	}
	DefaultQueueing(p, job)
	if job.QueuePath().Text(p.Value) == "" && !job.Held(p) {
		return
	}
	for _, set := range job.PodSets {
		p.Set(set.AnnotationPath(kueue.SuspendingParentAnnotation), p.Kind.Framework)
		for _, key := range copied {
			if value := job.LabelPath(key).Text(p.Value); value != "" {
				p.Set(set.TemplatePath.Join(rule.LabelsPath).Key(key), value)
			}
		}
	}
}

// isSnapshot holds for what kubectl printed, unless it is given as an update.
func isSnapshot(p *rule.Pass) bool { return p.Stored && p.Old == nil }

// WithDefaultQueue returns the metadata that an object made from a template has once Kueue's webhook has given it a queue, if it does.
func WithDefaultQueue(p *rule.Pass, template *metav1.ObjectMeta) *metav1.ObjectMeta {
	meta := *template
	if meta.Labels[kueue.QueueLabel] == "" && getsDefaultQueue(p) {
		meta.Labels = labels.Merge(meta.Labels, labels.Set{kueue.QueueLabel: defaultName})
	}
	return &meta
}

// QueuedTemplateImmutable is for the kinds whose Pods Kueue admits as a group. Their check is CheckShapes.
var QueuedTemplateImmutable = &rule.Rule{
	ID: "queued-template-immutable", Stage: rule.Apply, Releases: kueue.AnyRelease,
	Summary: "An update changes the requests, ports or placement of the Pods of a queued StatefulSet or LeaderWorkerSet.",
	Advice:  "Undo the change, or delete the object and create it again.",
	Explains: []string{
		`"vstatefulset.kb.io" denied the request: *spec.template.spec.*field is immutable`,
		`"vleaderworkerset.kb.io" denied the request: *Template.spec.*field is immutable`,
		"spec.leaderWorkerTemplate.leaderTemplate: Invalid value: *field is immutable",
	},
}

// QueuedSizeImmutable is for the same kinds.
var QueuedSizeImmutable = &rule.Rule{
	ID: "queued-size-immutable", Stage: rule.Apply, Releases: kueue.AnyRelease,
	Summary: "An update changes how many Pods a queued StatefulSet has, or a group of a queued LeaderWorkerSet.",
	Advice:  "Undo the change, or delete the object and create it again.",
	Explains: []string{
		`"vstatefulset.kb.io" denied the request: *spec.replicas: Invalid value: *: field is immutable`,
		"spec.replicas: Invalid value: *: field is immutable",
		"spec.leaderWorkerTemplate.size: Invalid value: *: field is immutable",
		"scaling down is still in progress", "workload from previous scale-down is still being deleted",
	},
}

// CheckShapes refuses a change to what the Workload of a queued object holds of its Pod templates.
func CheckShapes(p *rule.Pass, u Update) {
	if !u.Updated.Held(p) {
		return
	}
	for _, set := range u.Updated.PodSets {
		for _, old := range u.Old.PodSets {
			if old.TemplatePath == set.TemplatePath {
				for _, change := range set.SpecPath().Diff(shapeOf(old.Spec()), shapeOf(set.Spec())) {
					reportShapeChange(p, change)
				}
			}
		}
	}
}

func shapeOf(spec *corev1.PodSpec) map[string]any {
	// A typed Pod spec always converts.
	shape, _ := runtime.DefaultUnstructuredConverter.ToUnstructured(kueue.Shape(spec))
	return shape
}

func reportShapeChange(p *rule.Pass, change fieldpath.Difference) {
	if apiserver.SameQuantity(change) {
		return
	}
	path, what := change.Path, "cannot change ("+phrase.Was(change.Old)+")"
	oldItems, _ := change.Old.([]any)
	if items, _ := change.New.([]any); len(items) != len(oldItems) {
		what = fmt.Sprintf("cannot gain or lose items (it had %d)", len(oldItems))
	}
	f := p.Errorf(path, "%s %s while the %s is under Kueue, whose Workload fixes the Pods' requests, ports and placement. Delete the %[3]s and create it again.",
		path.Name(), what, p.Kind.Kind).DependsOn(path)
	f.Dropped = f.Dropped || !p.Old.Readable(path)
	if was := p.Old.WrittenValue(path); was != nil {
		f.See(p.Old, path, "before the update")
		if apiserver.Scalar(was) != "" {
			f.Fix("Change back to "+phrase.Value(was), manifest.Set(path, was))
		}
	}
}
