package recorder

import (
	"context"
	"net/http"

	"github.com/jobsetcheck/jobsetcheck/validator/conformance/plane"
)

// store creates objects as "kubectl apply" would. It leaves out those that are refused, which a dry run reports.
func (s *sandbox) store(ctx context.Context, objects []object, home string) error {
	for _, o := range objects {
		if _, err := s.create(ctx, applied(fresh(o, home))); fault(err) != nil {
			return err
		}
	}
	return nil
}

// restore stores an old object: a file that was applied earlier, or what "kubectl get" printed, with its status.
func (s *sandbox) restore(ctx context.Context, old object, home string) error {
	o := fresh(old, home)
	resource, err := s.recorder.Resource(ctx, o)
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
	if printed && !suspended(old) && suspended(stored) {
		resume := object{}
		ensure(resume, suspendParent(o)...)["suspend"] = false
		if _, err := s.recorder.Call(ctx, http.MethodPatch, resource.Path(o), resume); err != nil {
			return err
		}
	}
	if status := plane.Child(old, "status"); len(status) > 0 {
		return s.setStatus(ctx, status)
	}
	return nil
}

// createAll creates objects under the sandbox's names. Of two with one name, the first counts.
func (s *sandbox) createAll(ctx context.Context, objects []object) error {
	for _, o := range objects {
		resource, err := s.recorder.Resource(ctx, o)
		if err != nil {
			return err
		}
		o = s.isolate(o, resource.Namespaced)
		_, err = s.create(ctx, o)
		if err == nil && kind(o) == "Workload" && o["status"] != nil {
			err = s.setStatus(ctx, plane.Child(o, "status"))
		}
		if err == nil && kind(o) == "AdmissionCheck" {
			err = s.setStatus(ctx, checkStatus(o))
		}
		if err != nil && !plane.HasCode(err, http.StatusConflict) {
			return err
		}
	}
	return nil
}
