package recorder

import (
	"context"
	"errors"
	"log"
	"net/http"
	"slices"
	"time"

	"github.com/jobsetcheck/jobsetcheck/validator/conformance/plane"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

const (
	// batchSize bounds the queues that exist at once, which Kueue copies in every scheduling cycle.
	batchSize = 50
	// requeuePeriod is how long Kueue gathers changes before it looks at waiting Workloads again.
	requeuePeriod = time.Second
	// patience is how long nothing may change before a silent controller is given up on.
	patience = 40 * time.Second
)

// submitAll submits in batches, but one at a time what keeps its names.
func (r *Recorder) submitAll(ctx context.Context, settings plane.Settings, submissions []*submission) error {
	if len(submissions) == 0 {
		return nil
	}
	log.Printf("submitting %d jobs to %s", len(submissions), submissions[0].acting)
	if err := r.Run(ctx, settings, submissions[0].acting); err != nil {
		return err
	}
	together := slices.DeleteFunc(slices.Clone(submissions), func(s *submission) bool { return s.suffix == "" })
	alone := slices.DeleteFunc(slices.Clone(submissions), func(s *submission) bool { return s.suffix != "" })
	for _, batch := range slices.Concat(slices.Collect(slices.Chunk(together, batchSize)), slices.Collect(slices.Chunk(alone, 1))) {
		err := r.submit(ctx, batch)
		each("clearing", batch, func(s *submission) { s.question.fail(errors.Join(err, s.clear(ctx))) })
		if err := r.sweep(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (r *Recorder) submit(ctx context.Context, batch []*submission) error {
	refused := map[*submission]*bool{}
	for _, s := range batch {
		refused[s] = new(bool)
		r.ForgetFailures(s.home())
	}
	for _, step := range []func(*submission, context.Context) error{(*submission).setUp, (*submission).createJobs} {
		each("submitting", batch, func(s *submission) {
			if *refused[s] {
				return
			}
			err := step(s, ctx)
			if *refused[s] = err != nil; *refused[s] {
				s.noteRefusal(err)
			}
		})
		if err := r.catchUp(ctx, batch[0]); err != nil {
			return err
		}
	}
	if batch = slices.DeleteFunc(slices.Clone(batch), func(s *submission) bool { return *refused[s] }); len(batch) == 0 {
		return nil
	}
	observations, err := r.awaitSteadiness(ctx, batch)
	for i, seen := range observations {
		batch[i].noteObservation(seen)
	}
	return err
}

func (s *submission) noteRefusal(err error) {
	switch q := s.question; {
	case fault(err) != nil, q.Busy:
		q.fail(err)
	case len(s.jobs) > 0 && kind(s.jobs[0]) == "CronJob":
		q.note(&q.entry.Children, []string{err.Error()})
	case s.acting == plane.AllButKueue:
		q.stopAt(report.Apply, "it is refused once it is cut down to run here: "+err.Error())
	default:
		q.stopAt(report.Children, "it is refused once its names are made unique: "+err.Error())
	}
}

func (s *submission) noteObservation(seen observation) {
	q := s.question
	if q.Busy {
		if q.entry.Now = seen.now; seen.awaited != "" {
			q.fail(errors.New(seen.awaited))
		}
		return
	}
	q.note(&q.entry.Children, seen.failed)
	q.note(&q.entry.Queue, seen.waiting)
	q.note(&q.entry.Inactive, seen.inactive)
	q.note(&q.entry.Start, seen.notStarted)
	switch {
	case seen.awaited != "" && s.acting == plane.AllButKueue:
		q.stopAt(report.Apply, seen.awaited)
	case seen.awaited != "" && len(seen.podSets) == 0:
		q.stopAt(report.Children, seen.awaited)
	case seen.awaited != "":
		q.stopAt(report.Queue, seen.awaited)
	}
	if len(seen.podSets) > 0 {
		if q.entry.Admitted == nil {
			q.entry.Admitted = map[string][]string{}
		}
		q.entry.Admitted[kind(s.jobs[0])+"/"+name(s.jobs[0])] = seen.podSets
	}
}

// awaitSteadiness looks until the controllers have done their work and Kueue, having caught up, has not changed its mind.
func (r *Recorder) awaitSteadiness(ctx context.Context, batch []*submission) ([]observation, error) {
	var observations []observation
	for steady, changed := 0, time.Now(); ; {
		objects, err := r.listAll(ctx)
		if err != nil {
			return nil, err
		}
		earlier := observations
		observations = nil
		for _, s := range batch {
			observations = append(observations, s.observe(objects))
		}
		if steady++; !slices.EqualFunc(earlier, observations, observation.equal) {
			steady, changed = 0, time.Now()
		}
		awaited := slices.ContainsFunc(observations, func(o observation) bool { return o.awaited != "" })
		open := slices.ContainsFunc(observations, func(o observation) bool { return o.open })
		switch {
		case awaited && time.Since(changed) < patience:
			time.Sleep(min(time.Duration(steady+1)*requeuePeriod, patience/8))
			continue
		case steady >= 3, steady >= 1 && !open, batch[0].acting == plane.AllButKueue:
			return observations, nil
		}
		time.Sleep(requeuePeriod)
		if err := r.catchUp(ctx, batch[0]); err != nil {
			return nil, err
		}
	}
}

// observedKinds are what controllers create or report on, owners first.
var observedKinds = [][2]string{
	{"trainer.kubeflow.org/v1alpha1", "TrainJob"}, {"ray.io/v1", "RayJob"}, {"ray.io/v1", "RayService"}, {"ray.io/v1", "RayCluster"},
	{"leaderworkerset.x-k8s.io/v1", "LeaderWorkerSet"}, {"apps/v1", "Deployment"}, {"apps/v1", "ReplicaSet"}, {"apps/v1", "StatefulSet"},
	{"kubeflow.org/v1", "PyTorchJob"}, {"kubeflow.org/v1", "TFJob"}, {"kubeflow.org/v1", "JAXJob"}, {"kubeflow.org/v1", "PaddleJob"},
	{"kubeflow.org/v1", "XGBoostJob"}, {"kubeflow.org/v2beta1", "MPIJob"}, {"workload.codeflare.dev/v1beta2", "AppWrapper"},
	{"jobset.x-k8s.io/v1alpha2", "JobSet"}, {"batch/v1", "Job"}, {"v1", "Pod"}, {"v1", "Service"}, {"v1", "PersistentVolumeClaim"},
	{"kueue.x-k8s.io/v1beta2", "Workload"}, {"kueue.x-k8s.io/v1beta2", "ClusterQueue"}, {"kueue.x-k8s.io/v1beta2", "LocalQueue"}, {"v1", "Event"},
}

// listAll returns the objects of observedKinds, but the API server's own Service.
func (r *Recorder) listAll(ctx context.Context) ([]object, error) {
	var all []object
	for _, k := range observedKinds {
		resource, err := r.Resource(ctx, object{"apiVersion": k[0], "kind": k[1]})
		if plane.HasCode(err, http.StatusNotFound) {
			continue
		} else if err != nil {
			return nil, err
		}
		objects, err := r.List(ctx, resource.Everywhere())
		if err != nil {
			return nil, err
		}
		for _, o := range objects {
			if o["apiVersion"], o["kind"] = k[0], k[1]; kind(o) != "Service" || name(o) != "kubernetes" {
				all = append(all, o)
			}
		}
	}
	return all, nil
}

// sweep stands in for the garbage collector. Controllers may replace what it deletes until their owners are gone.
func (r *Recorder) sweep(ctx context.Context) error {
	return r.Until(ctx, "an empty cluster", func() (bool, error) {
		left, err := r.listAll(ctx)
		for _, k := range observedKinds {
			faults := make(chan error, len(left))
			each("sweeping", ofKind(left, k[1]), func(o object) {
				resource, err := r.Resource(ctx, o)
				if err == nil {
					err = r.Delete(ctx, resource.Path(o))
				}
				faults <- fault(err)
			})
			for range len(faults) {
				err = errors.Join(err, <-faults)
			}
		}
		return len(left) == len(ofKind(left, "Event")), err
	})
}
