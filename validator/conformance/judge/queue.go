package judge

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	"github.com/jobsetcheck/jobsetcheck/validator/conformance/plane"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

const (
	kueueAPI = "/apis/kueue.x-k8s.io/v1beta2"
	// batchSize bounds the queues that exist at once, which Kueue copies in every scheduling cycle.
	batchSize = 50
	// requeuePeriod is how long Kueue gathers changes before it looks at waiting Workloads again.
	requeuePeriod = time.Second
)

// setUpKinds are created in this order, so that most references are met at once.
var setUpKinds = []string{
	"Namespace", "Node", "LimitRange", "PriorityClass", "RuntimeClass", "WorkloadPriorityClass", "Topology", "ResourceFlavor",
	"ProvisioningRequestConfig", "AdmissionCheck", "Cohort", "ClusterQueue", "LocalQueue",
}

// submission is one job alone in a copy of its case's queue set-up, so that every queue is empty for it.
type submission struct {
	*sandbox
	// job is a JobSet, Job or Workload, or nil for a case with queues alone.
	job object
	// held is whether the job, as stored, waits for Kueue.
	held bool
}

// queueStage lets Kueue act alone, so that it decides on the full size of each job and no Pod is made.
func (j *Judge) queueStage(ctx context.Context, trials []*trial) error {
	var together, alone []*submission
	for _, t := range trials {
		t.entry.Through = report.Queue
		for _, job := range candidates(t) {
			// A Configuration can select namespaces by name.
			if exempt(cmp.Or(namespace(job), t.namespace())) || t.settings.Kueue != nil {
				alone = append(alone, &submission{sandbox: j.newSandbox(t, true), job: job})
			} else {
				together = append(together, &submission{sandbox: j.newSandbox(t, false), job: job})
			}
		}
	}
	if len(together)+len(alone) == 0 {
		return nil
	}
	if err := j.Run(ctx, trials[0].settings, release.Kueue); err != nil {
		return err
	}
	for _, batch := range slices.Concat(slices.Collect(slices.Chunk(together, batchSize)), slices.Collect(slices.Chunk(alone, 1))) {
		err := j.submit(ctx, batch)
		each("clearing queues", batch, func(s *submission) {
			workloads := kueueAPI + "/namespaces/" + s.home() + "/workloads"
			s.trial.note(&s.trial.entry.Queue, nil, errors.Join(err, s.clear(ctx, workloads)))
		})
	}
	return nil
}

// candidates returns the jobs that Kueue might manage. A single nil stands for queues with no job.
func candidates(t *trial) []object {
	if !t.withKueue {
		return nil
	}
	objects := objectsOf(t.documents)
	implied := t.settings.Kueue != nil || slices.ContainsFunc(ofKind(objects, "LocalQueue"), func(o object) bool { return name(o) == "default" })
	jobs := slices.DeleteFunc(ofKind(objects, "JobSet", "Job", "Workload"), func(o object) bool {
		return !implied && !labelled(o) && kind(o) != "Workload"
	})
	if len(jobs) == 0 && len(ofKind(objects, "ClusterQueue", "LocalQueue")) > 0 {
		return []object{nil}
	}
	return jobs
}

func labelled(job object) bool { return plane.Text(job, "metadata", "labels", queueLabel) != "" }

func (s *submission) home() string { return cmp.Or(namespace(s.job), s.trial.namespace()) + s.suffix }

func (j *Judge) submit(ctx context.Context, batch []*submission) error {
	step := func(work func(*submission) error) error {
		each("queues", batch, func(s *submission) {
			err := work(s)
			if refusal, ok := errors.AsType[*plane.Refusal](err); ok {
				s.trial.stopAt(report.Children, "it is refused once its names are made unique: "+refusal.Message)
				return
			}
			s.trial.note(&s.trial.entry.Queue, nil, err)
		})
		return j.catchUp(ctx, batch[0].trial.settings)
	}
	if err := step(func(s *submission) error { return s.setUp(ctx) }); err != nil {
		return err
	}
	if err := step(func(s *submission) error { return s.createJob(ctx) }); err != nil {
		return err
	}
	return j.awaitDecisions(ctx, batch)
}

func (s *submission) setUp(ctx context.Context) error {
	var objects []object
	for _, k := range setUpKinds {
		objects = append(objects, ofKind(objectsOf(s.trial.documents), k)...)
	}
	return s.furnish(ctx, objects)
}

func (s *sandbox) furnish(ctx context.Context, objects []object) error {
	for _, o := range objects {
		resource, err := s.judge.Resource(ctx, o)
		if err != nil {
			return err
		}
		isolated := s.isolate(o, resource.Namespaced)
		_, err = s.create(ctx, isolated)
		switch exists := plane.HasCode(err, http.StatusConflict); {
		case exists && kind(o) == "Namespace":
			labels := object{"labels": ensure(isolated, "metadata", "labels")}
			_, err = s.judge.Call(ctx, http.MethodPatch, resource.Path(isolated), object{"metadata": labels})
		case exists:
			err = nil
		case err == nil && kind(o) == "AdmissionCheck":
			err = s.setStatus(ctx, checkStatus(o))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// checkStatus stands in for an admission check's own controller, which is not running.
func checkStatus(check object) object {
	active := object{"type": "Active", "status": "True", "reason": "Active", "message": "", "lastTransitionTime": "2025-01-01T00:00:00Z"}
	if written := plane.Condition(check, "Active"); written != nil {
		active["status"] = written["status"]
	}
	return object{"conditions": []any{active}}
}

func (s *submission) createJob(ctx context.Context) error {
	if s.job == nil {
		return nil
	}
	job := s.isolate(s.job, true)
	delete(plane.Child(job, "spec"), "suspend")
	stored, err := s.create(ctx, job)
	s.held = plane.Field(stored, "spec", "suspend") == true || kind(job) == "Workload"
	return err
}
