package recorder

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/jobsetcheck/jobsetcheck/validator/conformance/plane"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// applyStage sends each text, as written, in a server-side dry run, while no controller acts.
// Cases that need something stored come last, so that the others meet an empty cluster.
func (r *Recorder) applyStage(ctx context.Context, questions []*question) {
	var plain, stateful []*question
	for _, q := range questions {
		switch q.entry.Unasked = r.unaskable(q); {
		case q.entry.Unasked != "":
		case len(q.old) > 0 || slices.ContainsFunc(slices.Concat(q.objects, standInClasses(q.objects)), q.looksUp):
			stateful = append(stateful, q)
		default:
			plain = append(plain, q)
		}
	}
	conclude := func(q *question, refusals []string, err error) {
		if q.entry.Unasked == "" {
			q.entry.Through = report.Apply
		}
		q.note(&q.entry.Apply, refusals)
		q.fail(err)
	}
	each("apply", plain, func(q *question) {
		refusals, err := r.dryRun(ctx, q.documents, q.namespace())
		conclude(q, refusals, err)
	})
	each("apply, with stored objects", stateful, func(q *question) {
		refusals, err := r.dryRunAmongStored(ctx, q)
		conclude(q, refusals, err)
	})
}

func (r *Recorder) unaskable(q *question) string {
	if len(q.documents) == 0 {
		return "it holds no object of a kind that the recording has"
	}
	for _, operator := range q.operators() {
		if !r.Has(operator) {
			return "these releases are recorded without " + operator
		}
	}
	for _, crd := range ofKind(q.objects, "CustomResourceDefinition") {
		if installedGroup(plane.Text(crd, "spec", "group")) {
			return "it replaces a CRD of the running controllers"
		}
		if plane.Text(crd, "spec", "conversion", "strategy") == "Webhook" {
			return "its CRD needs a conversion webhook"
		}
	}
	return ""
}

// looksUp reports whether admission reads an object when it admits the case's others.
func (q *question) looksUp(o object) bool {
	switch kind(o) {
	case "CustomResourceDefinition", "PersistentVolumeClaim", "ResourceQuota", policyKind, bindingKind, "ConfigMap":
		return true
	case "LocalQueue":
		return name(o) == "default"
	case "Namespace":
		return q.has("Pod", policyKind) || q.settings.Kueue != nil
	case "PriorityClass":
		return q.has("Pod") || o["globalDefault"] == true
	case "Node", "LimitRange", "RuntimeClass":
		return q.has("Pod")
	case "TrainingRuntime", "ClusterTrainingRuntime":
		return q.has("TrainJob")
	}
	return isLeaderPod(o)
}

func isLeaderPod(o object) bool {
	return kind(o) == "Pod" && plane.Text(o, "metadata", "annotations", "batch.kubernetes.io/job-completion-index") == "0"
}

func (r *Recorder) dryRunAmongStored(ctx context.Context, q *question) (refusals []string, err error) {
	all := slices.Concat(objectsOf(q.old), q.objects)
	box := r.newSandbox(q, q.needsWholeCluster() || exempt(q.namespace()) ||
		slices.ContainsFunc(all, func(o object) bool { return namespace(o) != "" || kind(o) == "Namespace" || kind(o) == bindingKind }))
	home := q.namespace() + box.suffix
	// A cluster's Nodes and a leader Pod are there before the file is applied, wherever it has them.
	present := slices.DeleteFunc(slices.Clone(q.objects), func(o object) bool { return !q.looksUp(o) || kind(o) != "Node" && !isLeaderPod(o) })
	var classes []object
	if q.has("Pod") {
		classes = standInClasses(all)
	}
	if q.needsWholeCluster() {
		defer r.names.holdAll()()
	} else {
		defer r.names.hold(r.sharedNames(ctx, slices.Concat(all, classes), box))()
	}
	defer func() { err = errors.Join(err, box.clear(ctx)) }()

	if err := box.store(ctx, classes, home); err != nil {
		return nil, err
	}
	for _, old := range objectsOf(q.old) {
		if err := box.restore(ctx, old, home); err != nil {
			q.entry.Unasked = "the old object is refused: " + stabilise(err.Error())
			return nil, fault(err)
		}
	}
	if err := box.store(ctx, present, home); err != nil {
		return nil, err
	}
	for _, run := range q.runs() {
		refused, err := box.dryRunSteadily(ctx, run, home)
		if err != nil {
			return nil, err
		}
		refusals = append(refusals, refused...)
		lookedUp := slices.DeleteFunc(objectsOf(run), func(o object) bool { return !q.looksUp(o) })
		if err := box.store(ctx, lookedUp, home); err != nil {
			return nil, err
		}
	}
	return refusals, nil
}

// runs cuts the documents wherever one is admitted in the light of earlier ones, since kubectl applies them in order.
func (q *question) runs() [][]document {
	runs, lookedUp := [][]document{nil}, false
	for _, d := range q.documents {
		admitted := slices.ContainsFunc(d.objects, func(o object) bool { return !q.looksUp(o) || kind(o) == "Pod" || o["globalDefault"] == true })
		if lookedUp && admitted {
			runs, lookedUp = append(runs, nil), false
		}
		runs[len(runs)-1] = append(runs[len(runs)-1], d)
		lookedUp = lookedUp || slices.ContainsFunc(d.objects, q.looksUp)
	}
	return runs
}

// dryRunSteadily allows for webhooks' caches, which lag: an answer counts once it has been given twice, some time apart.
func (s *sandbox) dryRunSteadily(ctx context.Context, documents []document, home string) (refusals []string, err error) {
	lagging := time.Now().Before(s.inEffectAt)
	time.Sleep(time.Until(s.inEffectAt))
	if refusals, err = s.recorder.dryRun(ctx, documents, home); err != nil || !lagging {
		return refusals, err
	}
	err = s.recorder.Until(ctx, "a steady answer", func() (bool, error) {
		time.Sleep(cacheLag / 2)
		earlier := refusals
		refusals, err = s.recorder.dryRun(ctx, documents, home)
		return len(earlier) == len(refusals), err
	})
	return refusals, err
}

// exempt reports whether Kueue leaves the jobs of a namespace alone.
func exempt(namespace string) bool { return namespace == "kube-system" || namespace == "kueue-system" }

// sharedNames lists the names that another case could store or look up as well.
func (r *Recorder) sharedNames(ctx context.Context, objects []object, box *sandbox) []string {
	var names []string
	for _, o := range objects {
		for kind, keys := range map[string][]string{
			"Node": {"spec", "nodeName"}, "PriorityClass": {"spec", "priorityClassName"}, "RuntimeClass": {"spec", "runtimeClassName"},
			"ClusterTrainingRuntime": {"spec", "runtimeRef", "name"},
		} {
			if named := plane.Text(o, keys...); named != "" {
				names = append(names, kind+"/"+named)
			}
		}
		if resource, err := r.Resource(ctx, o); err == nil && resource.Namespaced {
			names = append(names, "Namespace/"+cmp.Or(namespace(o), box.question.namespace())+box.suffix)
		} else {
			names = append(names, kind(o)+"/"+name(o))
		}
	}
	return names
}

func (r *Recorder) dryRun(ctx context.Context, documents []document, home string) ([]string, error) {
	objects := objectsOf(documents)
	for _, o := range append(slices.Clone(objects), nil) {
		if err := r.provideNamespace(ctx, cmp.Or(namespace(o), home)); err != nil {
			return nil, err
		}
	}
	if r.UseKubectl || slices.ContainsFunc(documents, func(d document) bool { return len(d.objects) == 0 }) {
		return r.dryRunWithKubectl(ctx, documents, home)
	}
	var refusals []string
	for _, o := range objects {
		err := r.dryRunDirectly(ctx, o, home)
		if fault(err) != nil {
			return nil, err
		}
		if err != nil {
			refusals = append(refusals, err.Error())
		}
	}
	return refusals, nil
}
