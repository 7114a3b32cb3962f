package recorder

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/conformance/plane"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/recording"
)

// Member is a user who may read the namespace of a Held case, and nothing else.
const Member = "member"

// Held is a case whose queue set-up is in the cluster under its own names, with the status that Kueue gave it.
type Held struct {
	*submission
	// Jobs are the case's jobs, a file each.
	Jobs []validator.File
}

// Hold stores a case's queue set-up for as long as use runs.
func (r *Recorder) Hold(ctx context.Context, c recording.Case, use func(Held) error) (err error) {
	q := newQuestion(c)
	if err := r.Run(ctx, q.settings, plane.KueueAlone); err != nil {
		return err
	}
	held := Held{submission: r.newSubmission(q, ofKind(q.objects, "JobSet", "Job"), plane.KueueAlone, true)}
	for _, job := range held.jobs {
		held.Jobs = append(held.Jobs, validator.File{Name: name(job) + ".json", Text: string(encode(job))})
	}
	defer func() { err = errors.Join(err, held.clear(ctx), r.sweep(ctx)) }()
	if err := held.setUp(ctx); err != nil {
		return err
	}
	if err := errors.Join(held.admitMember(ctx), r.catchUp(ctx, held.submission)); err != nil {
		return err
	}
	return use(held)
}

func (h Held) admitMember(ctx context.Context) error {
	const group = "rbac.authorization.k8s.io"
	metadata, all := object{"name": Member, "namespace": h.home()}, []any{"*"}
	_, roleErr := h.create(ctx, object{
		"apiVersion": group + "/v1", "kind": "Role", "metadata": metadata,
		"rules": []any{object{"apiGroups": all, "resources": all, "verbs": []any{"get", "list"}}},
	})
	_, bindingErr := h.create(ctx, object{
		"apiVersion": group + "/v1", "kind": "RoleBinding", "metadata": metadata,
		"roleRef":  object{"apiGroup": group, "kind": "Role", "name": Member},
		"subjects": []any{object{"apiGroup": group, "kind": "User", "name": Member}},
	})
	return errors.Join(roleErr, bindingErr)
}

// Submit creates the jobs, waits for Kueue's answer, and returns the first as kubectl names it.
func (h Held) Submit(ctx context.Context) (string, error) {
	if err := h.createJobs(ctx); err != nil {
		return "", err
	}
	_, err := h.recorder.awaitSteadiness(ctx, []*submission{h.submission})
	return strings.ToLower(kind(h.stored)) + "/" + name(h.stored), err
}

// Kubectl returns what kubectl prints in the case's namespace. A plugin may exit with 1.
func (h Held) Kubectl(ctx context.Context, args ...string) (string, error) {
	command, err := h.recorder.Kubectl(ctx, h.home(), args...)
	if err != nil {
		return "", err
	}
	var complaint strings.Builder
	command.Stderr = &complaint
	printed, err := command.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || exit.ExitCode() != 1 || len(printed) == 0) {
		return "", fmt.Errorf("kubectl %s: %w\n%s", strings.Join(args, " "), err, &complaint)
	}
	return string(printed), nil
}
