package recorder

import (
	"context"
	_ "embed"
	"errors"
	"net/http"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/conformance/plane"
)

//go:embed canary.yaml
var canary string

// catchUp returns when Kueue has seen everything that was created before the call. Each kind's changes reach
// Kueue in order, so it is enough that it marks a new set-up active and reserves quota for a Workload in it.
func (r *Recorder) catchUp(ctx context.Context, s *submission) (err error) {
	if s.acting == plane.AllButKueue || !s.question.withKueue {
		return nil
	}
	settings := s.question.settings
	box := r.newSandbox(&question{}, false)
	defer func() { err = errors.Join(err, box.clear(ctx)) }()
	if err := box.createAll(ctx, objectsOf(readDocuments([]validator.File{{Text: canary}}, nil))); err != nil {
		return err
	}
	queuePath, workloadPath := box.paths[len(box.paths)-2], box.paths[len(box.paths)-1]
	return r.Until(ctx, "Kueue to admit the canary", func() (bool, error) {
		queue, err := r.Call(ctx, http.MethodGet, queuePath, nil)
		if err != nil || plane.Condition(queue, "Active")["status"] != "True" {
			return false, err
		}
		workload, err := r.Call(ctx, http.MethodGet, workloadPath, nil)
		reserved := plane.Condition(workload, "QuotaReserved")
		// Under other settings the canary may never fit, and any answer has to do.
		return reserved["status"] == "True" || reserved != nil && (settings.Kueue != nil || len(settings.Gates) > 0), err
	})
}
