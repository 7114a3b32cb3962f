package judge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/jobsetcheck/jobsetcheck/validator/conformance/plane"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// applyStage judges each text, as written, by a server-side dry run, while no controller acts.
// Cases that need something stored come last, so that the others meet an empty cluster.
func (j *Judge) applyStage(ctx context.Context, trials []*trial) {
	var plain, stateful []*trial
	for _, t := range trials {
		switch t.entry.Unasked = unaskable(t); {
		case t.entry.Unasked != "":
		case len(t.old)+len(consulted(t)) > 0:
			stateful = append(stateful, t)
		default:
			plain = append(plain, t)
		}
	}
	each("apply", plain, func(t *trial) {
		refusals, err := j.dryRun(ctx, t, t.namespace())
		t.entry.Through = report.Apply
		t.note(&t.entry.Apply, refusals, err)
	})
	each("apply, with stored objects", stateful, func(t *trial) {
		refusals, err := j.dryRunAmongStored(ctx, t)
		if t.entry.Unasked == "" {
			t.entry.Through = report.Apply
		}
		t.note(&t.entry.Apply, refusals, err)
	})
}

func unaskable(t *trial) string {
	if len(t.documents) == 0 {
		return "it holds no object of JobSet, Kueue or their Jobs and Pods"
	}
	for _, crd := range ofKind(objectsOf(t.documents), "CustomResourceDefinition") {
		if g := plane.Text(crd, "spec", "group"); g == "jobset.x-k8s.io" || g == "kueue.x-k8s.io" {
			return "it replaces a CRD of the running controllers"
		}
		if plane.Text(crd, "spec", "conversion", "strategy") == "Webhook" {
			return "its CRD needs a conversion webhook"
		}
	}
	return ""
}

// consulted returns the objects that admission looks up when it judges the others.
func consulted(t *trial) []object {
	objects := objectsOf(t.documents)
	hasPods := len(ofKind(objects, "Pod")) > 0
	return slices.DeleteFunc(objects, func(o object) bool {
		switch kind(o) {
		case "CustomResourceDefinition", "PersistentVolumeClaim":
			return false
		case "LocalQueue":
			return name(o) != "default"
		case "Node", "LimitRange":
			return !hasPods
		case "Pod":
			return plane.Text(o, "metadata", "annotations", "batch.kubernetes.io/job-completion-index") != "0"
		}
		return true
	})
}

func (j *Judge) dryRunAmongStored(ctx context.Context, t *trial) (refusals []string, err error) {
	all := objectsOf(slices.Concat(t.old, t.documents))
	box := j.newSandbox(t, slices.ContainsFunc(all, func(o object) bool { return namespace(o) != "" }) || exempt(t.namespace()))
	home := t.namespace() + box.suffix
	defer j.names.hold(j.sharedNames(ctx, all, box))()
	defer func() { err = errors.Join(err, box.clear(ctx)) }()

	for _, old := range objectsOf(t.old) {
		err := box.restore(ctx, old, home)
		if refusal, ok := errors.AsType[*plane.Refusal](err); ok {
			t.entry.Unasked = "the old object is refused: " + stabilise(refusal.Message)
			return nil, nil
		}
		if err != nil {
			return nil, err
		}
	}
	lookedUp := consulted(t)
	for _, o := range lookedUp {
		// The dry run reports a refusal again.
		if _, err := box.create(ctx, applied(fresh(o, home))); fault(err) != nil {
			return nil, err
		}
	}
	refusals, err = j.dryRun(ctx, t, home)
	if err != nil || len(lookedUp) == 0 {
		return refusals, err
	}
	// Webhooks read from caches, which lag. An answer counts once it has been given twice, some time apart.
	err = j.Until(ctx, "a steady answer", func() (bool, error) {
		time.Sleep(500 * time.Millisecond)
		earlier := refusals
		refusals, err = j.dryRun(ctx, t, home)
		return len(earlier) == len(refusals), err
	})
	return refusals, err
}

// exempt reports whether Kueue leaves the jobs of a namespace alone.
func exempt(namespace string) bool { return namespace == "kube-system" || namespace == "kueue-system" }

// sharedNames lists the names that another case could store or look up as well.
func (j *Judge) sharedNames(ctx context.Context, objects []object, box *sandbox) []string {
	var names []string
	for _, o := range objects {
		if node := plane.Text(o, "spec", "nodeName"); node != "" {
			names = append(names, "Node/"+node)
		}
		if resource, err := j.Resource(ctx, o); err != nil || !resource.Namespaced {
			names = append(names, kind(o)+"/"+name(o))
		} else if box.suffix == "" {
			names = append(names, "Namespace/"+cmp.Or(namespace(o), box.trial.namespace()))
		}
	}
	return names
}

func (j *Judge) dryRun(ctx context.Context, t *trial, home string) ([]string, error) {
	objects := objectsOf(t.documents)
	if err := j.provideNamespace(ctx, home); err != nil {
		return nil, err
	}
	for _, o := range objects {
		if err := j.provideNamespace(ctx, cmp.Or(namespace(o), home)); err != nil {
			return nil, err
		}
	}
	if j.UseKubectl || slices.ContainsFunc(t.documents, func(d document) bool { return len(d.objects) == 0 }) {
		return j.dryRunWithKubectl(ctx, t.documents, home)
	}
	var refusals []string
	for _, o := range objects {
		err := j.dryRunDirectly(ctx, o, home)
		if fault(err) != nil {
			return nil, err
		}
		if err != nil {
			refusals = append(refusals, err.Error())
		}
	}
	return refusals, nil
}

// provideNamespace creates a namespace, if one can have that name.
func (j *Judge) provideNamespace(ctx context.Context, namespace string) error {
	if _, known := j.namespaces.Load(namespace); known {
		return nil
	}
	_, err := j.Call(ctx, http.MethodPost, "/api/v1/namespaces", object{"metadata": object{"name": namespace}})
	if fault(err) != nil {
		return fmt.Errorf("creating the namespace %q: %w", namespace, err)
	}
	j.namespaces.Store(namespace, true)
	return nil
}

// fault returns err, unless it is the API server's refusal.
func fault(err error) error {
	if _, refused := errors.AsType[*plane.Refusal](err); refused {
		return nil
	}
	return err
}
