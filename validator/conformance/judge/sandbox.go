package judge

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"github.com/jobsetcheck/jobsetcheck/validator/conformance/plane"
)

// sandbox keeps one case's stored objects apart from the others', and deletes them afterwards.
type sandbox struct {
	judge *Judge
	trial *trial
	// suffix makes names unique. It is empty for a case that needs its names as they are.
	suffix string
	paths  []string
}

func (j *Judge) newSandbox(t *trial, keepNames bool) *sandbox {
	box := &sandbox{judge: j, trial: t}
	if !keepNames {
		box.suffix = fmt.Sprintf("-x%dx", j.sandboxes.Add(1))
	}
	return box
}

func (s *sandbox) create(ctx context.Context, o object) (object, error) {
	resource, err := s.judge.Resource(ctx, o)
	if err != nil {
		return nil, err
	}
	if !resource.Namespaced {
		delete(plane.Child(o, "metadata"), "namespace")
	} else if err := s.judge.provideNamespace(ctx, namespace(o)); err != nil {
		return nil, err
	}
	stored, path, err := s.judge.Create(ctx, o)
	// A namespace stays: no controller is there to finish deleting it.
	if err != nil || kind(o) == "Namespace" {
		return stored, err
	}
	s.paths = append(s.paths, path)
	if kind(o) == "CustomResourceDefinition" {
		err = s.judge.Established(ctx, path)
	}
	return stored, err
}

// restore stores an old object: a file that was applied earlier, or what "kubectl get" printed, with its status.
func (s *sandbox) restore(ctx context.Context, old object, home string) error {
	o := fresh(old, home)
	resource, err := s.judge.Resource(ctx, o)
	if err != nil {
		return err
	}
	if !resource.Namespaced {
		delete(plane.Child(o, "metadata"), "namespace")
	}
	printed := plane.Text(old, "metadata", "uid")+plane.Text(old, "metadata", "resourceVersion") != ""
	if !printed {
		o = applied(o)
	}
	stored, err := s.create(ctx, o)
	if err != nil || kind(o) == "Namespace" {
		return err
	}
	// Kueue suspends every new job. One that was printed while it ran had been resumed since.
	if printed && plane.Field(old, "spec", "suspend") != true && plane.Field(stored, "spec", "suspend") == true {
		if _, err := s.judge.Call(ctx, http.MethodPatch, resource.Path(o), object{"spec": object{"suspend": false}}); err != nil {
			return err
		}
	}
	if status := plane.Child(old, "status"); len(status) > 0 {
		return s.setStatus(ctx, status)
	}
	return nil
}

// setStatus sets the status of the object that was created last.
func (s *sandbox) setStatus(ctx context.Context, status object) error {
	_, err := s.judge.Call(ctx, http.MethodPatch, s.paths[len(s.paths)-1]+"/status", object{"status": status})
	return err
}

// clear deletes what was created, and then everything in the collections, which controllers have filled.
func (s *sandbox) clear(ctx context.Context, collections ...string) (err error) {
	for _, path := range slices.Backward(s.paths) {
		err = errors.Join(err, s.judge.Delete(ctx, path))
	}
	s.paths = nil
	for _, collection := range collections {
		left, listErr := s.judge.List(ctx, collection)
		err = errors.Join(err, listErr)
		for _, o := range left {
			err = errors.Join(err, s.judge.Delete(ctx, collection+"/"+name(o)))
		}
	}
	return err
}
