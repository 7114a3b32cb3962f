package recorder

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"time"

	"github.com/jobsetcheck/jobsetcheck/validator/conformance/plane"
)

const (
	// cacheLag is the time that webhooks and admission plugins get to see a stored object.
	cacheLag = 700 * time.Millisecond
	// policyLag is longer, as the API server compiles policies once a second.
	policyLag = 2500 * time.Millisecond
)

// sandbox keeps one case's stored objects apart from the others', and deletes them afterwards.
type sandbox struct {
	recorder *Recorder
	question *question
	// suffix makes names unique. It is empty for a case that needs its names as they are.
	suffix string
	paths  []string
	// namespaces holds the labels and annotations that it gave each namespace.
	namespaces map[string][]object
	// inEffectAt is when admission will have seen all that it stored.
	inEffectAt time.Time
	bound      bool
}

func (r *Recorder) newSandbox(q *question, keepNames bool) *sandbox {
	box := &sandbox{recorder: r, question: q, namespaces: map[string][]object{}}
	if !keepNames {
		box.suffix = fmt.Sprintf("-x%dx", r.sandboxes.Add(1))
	}
	return box
}

func (s *sandbox) create(ctx context.Context, o object) (object, error) {
	resource, err := s.recorder.Resource(ctx, o)
	if err != nil {
		return nil, err
	}
	if !resource.Namespaced {
		delete(plane.Child(o, "metadata"), "namespace")
	} else if err := s.recorder.provideNamespace(ctx, namespace(o)); err != nil {
		return nil, err
	}
	lag := cacheLag
	switch {
	case kind(o) == "Workload":
		lag = 0
	case slices.Contains(jobKinds, kind(o)):
		time.Sleep(time.Until(s.inEffectAt))
		lag = 0
	case kind(o) == bindingKind:
		s.confine(o)
		lag, s.bound = policyLag, true
	case kind(o) == policyKind:
		lag = policyLag
	}
	if isLeaderPod(o) {
		lag = cacheLag
	}
	defer func() {
		s.inEffectAt = slices.MaxFunc([]time.Time{s.inEffectAt, time.Now().Add(lag)}, time.Time.Compare)
	}()
	if kind(o) == "Namespace" {
		return s.labelNamespace(ctx, o)
	}
	stored, path, err := s.recorder.Create(ctx, o)
	if err != nil {
		return nil, err
	}
	s.paths = append(s.paths, path)
	switch kind(o) {
	case "CustomResourceDefinition":
		err = s.recorder.Established(ctx, path)
	case "ResourceQuota":
		err = s.setStatus(ctx, unusedQuota(stored))
	}
	return stored, err
}

// labelNamespace stands for creating one. A namespace is never deleted: no controller is there to finish that.
func (s *sandbox) labelNamespace(ctx context.Context, o object) (object, error) {
	if err := s.recorder.provideNamespace(ctx, name(o)); err != nil {
		return nil, err
	}
	metadata := object{"labels": ensure(o, "metadata", "labels"), "annotations": ensure(o, "metadata", "annotations")}
	stored, err := s.recorder.Call(ctx, http.MethodPatch, "/api/v1/namespaces/"+name(o), object{"metadata": metadata})
	if err == nil {
		s.namespaces[name(o)] = append(s.namespaces[name(o)], metadata)
	}
	return stored, err
}

// provideNamespace creates a namespace, if one can have that name.
func (r *Recorder) provideNamespace(ctx context.Context, namespace string) error {
	if _, known := r.namespaces.Load(namespace); known {
		return nil
	}
	_, err := r.Call(ctx, http.MethodPost, "/api/v1/namespaces", object{"metadata": object{"name": namespace}})
	if fault(err) != nil {
		return fmt.Errorf("creating the namespace %q: %w", namespace, err)
	}
	r.namespaces.Store(namespace, true)
	return nil
}

// confine limits a binding to the sandbox's namespaces.
func (s *sandbox) confine(binding object) {
	homes := []any{s.question.namespace() + s.suffix}
	for _, o := range s.question.objects {
		homes = append(homes, cmp.Or(namespace(o), s.question.namespace())+s.suffix)
	}
	selector := ensure(binding, "spec", "matchResources", "namespaceSelector")
	written, _ := selector["matchExpressions"].([]any)
	selector["matchExpressions"] = append(written, object{"key": namespaceLabel, "operator": "In", "values": homes})
}

// setStatus sets the status of the object that was created last.
func (s *sandbox) setStatus(ctx context.Context, status object) error {
	_, err := s.recorder.Call(ctx, http.MethodPatch, s.paths[len(s.paths)-1]+"/status", object{"status": status})
	return err
}

// clear deletes what was created, and takes back what namespaces were given.
func (s *sandbox) clear(ctx context.Context) (err error) {
	for _, path := range slices.Backward(s.paths) {
		err = errors.Join(err, s.recorder.Delete(ctx, path))
	}
	if s.paths = nil; s.suffix != "" {
		return err
	}
	for namespace, given := range s.namespaces {
		taken := object{}
		for _, metadata := range given {
			for field := range metadata {
				for key := range maps.Keys(plane.Child(metadata, field)) {
					ensure(taken, field)[key] = nil
				}
			}
		}
		_, patchErr := s.recorder.Call(ctx, http.MethodPatch, "/api/v1/namespaces/"+namespace, object{"metadata": taken})
		err = errors.Join(err, patchErr)
	}
	// The next case may use the same namespace.
	if s.bound {
		time.Sleep(policyLag)
	}
	return err
}

// fault returns err, unless it is the API server's refusal.
func fault(err error) error {
	if _, refused := errors.AsType[*plane.Refusal](err); refused {
		return nil
	}
	return err
}
