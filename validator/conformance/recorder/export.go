package recorder

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/conformance/plane"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/recording"
)

// Export stores a case's queue set-up under its own names, lets Kueue fill in its status, and runs kubectl with the arguments.
// It returns the case's input with what kubectl printed in the set-up's place.
func (r *Recorder) Export(ctx context.Context, c recording.Case, args []string) (files []validator.File, err error) {
	q := newQuestion(c)
	if err := r.Run(ctx, q.settings, plane.KueueAlone); err != nil {
		return nil, err
	}
	s := r.newSubmission(q, nil, plane.KueueAlone, true)
	defer func() { err = errors.Join(err, s.clear(ctx)) }()
	if err := s.setUp(ctx); err != nil {
		return nil, err
	}
	if err := r.catchUp(ctx, s); err != nil {
		return nil, err
	}
	command, err := r.Kubectl(ctx, q.namespace(), args...)
	if err != nil {
		return nil, err
	}
	var complaint strings.Builder
	command.Stderr = &complaint
	printed, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("kubectl %s: %w\n%s", strings.Join(args, " "), err, &complaint)
	}
	files = []validator.File{{Name: "queues.yaml", Text: string(printed)}}
	for _, job := range ofKind(q.objects, "JobSet", "Job") {
		files = append(files, validator.File{Name: name(job) + ".json", Text: string(encode(job))})
	}
	return files, nil
}
