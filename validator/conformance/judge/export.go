package judge

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/recording"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
)

// Export stores a case's queue set-up under its own names, lets Kueue fill in its status, and runs kubectl with the arguments.
// It returns the case's input with what kubectl printed in the set-up's place.
func (j *Judge) Export(ctx context.Context, c recording.Case, args []string) (files []validator.File, err error) {
	t := newTrial(c)
	if err := j.Run(ctx, t.settings, release.Kueue); err != nil {
		return nil, err
	}
	s := &submission{sandbox: j.newSandbox(t, true)}
	defer func() { err = errors.Join(err, s.clear(ctx)) }()
	if err := s.setUp(ctx); err != nil {
		return nil, err
	}
	if err := j.catchUp(ctx, t.settings); err != nil {
		return nil, err
	}
	command, err := j.Kubectl(ctx, t.namespace(), args...)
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
	for _, job := range ofKind(objectsOf(t.documents), "JobSet", "Job") {
		files = append(files, validator.File{Name: name(job) + ".json", Text: string(encode(job))})
	}
	return files, nil
}
