package recorder

import (
	"cmp"
	"context"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/conformance/plane"
)

// Objects are created in this order, so that most references are met at once.
var (
	namespaceKinds = []string{
		"Namespace", "LimitRange", "PriorityClass", "RuntimeClass", "PersistentVolumeClaim", "ConfigMap",
		"ClusterTrainingRuntime", "TrainingRuntime",
	}
	queueKinds = []string{
		"Node", "DeviceClass", "ResourceClaimTemplate", "WorkloadPriorityClass", "Topology", "ResourceFlavor",
		"ProvisioningRequestConfig", "AdmissionCheck", "Cohort", "ClusterQueue", "LocalQueue",
	}
	// The apply stage has shown that these let the others in.
	lastKinds = []string{"ResourceQuota", policyKind, bindingKind}
)

// submission is one job alone in a copy of its case's other objects.
type submission struct {
	*sandbox
	acting plane.Acting
	// jobs holds one job or the Pods of one group. It is empty for a case with queues alone.
	jobs []object
	// stored is the first job as it was created, or nil.
	stored object
}

func (r *Recorder) newSubmission(q *question, jobs []object, acting plane.Acting, keepNames bool) *submission {
	s := &submission{acting: acting, jobs: jobs}
	s.sandbox = r.newSandbox(q, keepNames || q.needsWholeCluster() || exempt(s.writtenNamespace(q)))
	return s
}

func (s *submission) writtenNamespace(q *question) string {
	if len(s.jobs) == 0 {
		return q.namespace()
	}
	return cmp.Or(namespace(s.jobs[0]), q.namespace())
}

func (s *submission) home() string { return s.writtenNamespace(s.question) + s.suffix }

func (s *submission) setUp(ctx context.Context) error {
	kinds := slices.Concat(namespaceKinds, queueKinds, lastKinds)
	if s.acting == plane.AllButKueue {
		kinds = slices.Concat(namespaceKinds, lastKinds)
	}
	if s.question.Busy {
		// Without their LocalQueues, Kueue leaves the Workloads alone until they have their status.
		kinds = slices.Insert(kinds, slices.Index(kinds, "LocalQueue"), "Workload")
	}
	objects := standInClasses(s.question.objects)
	for _, k := range kinds {
		for _, o := range ofKind(s.question.objects, k) {
			if !s.leavesOut(o) {
				objects = append(objects, runnable(fresh(o, s.question.namespace())))
			}
		}
	}
	written := object{"name": s.writtenNamespace(s.question)}
	if s.acting == plane.Everything {
		ownNodes := object{"scheduler.alpha.kubernetes.io/node-selector": sandboxLabel + "=" + s.tag()}
		written["annotations"] = ownNodes
		objects = append(objects, object{"apiVersion": "v1", "kind": "Namespace", "metadata": written})
	}
	if limit, limited := s.podLimit(); limited {
		objects = append(objects, object{
			"apiVersion": "v1", "kind": "ResourceQuota", "metadata": object{"name": floodQuota, "namespace": written["name"]},
			"spec": object{"hard": object{"pods": strconv.Itoa(limit)}},
		})
	}
	return s.createAll(ctx, objects)
}

// leavesOut reports whether an object would not yet act on the job at this stage.
func (s *submission) leavesOut(o object) bool {
	if len(s.jobs) == 0 {
		return false
	}
	job := s.jobs[0]
	at := func(o object) int {
		return slices.IndexFunc(s.question.objects, func(other object) bool { return reflect.DeepEqual(o, other) })
	}
	switch {
	case isDefaultQueue(o):
		return !labelled(job) && at(o) > at(job)
	case kind(o) == "LimitRange" && kind(job) == "Pod":
		return at(o) > at(job)
	case kind(o) == "LimitRange":
		// Kueue holds a suspended job against the LimitRanges before any Pod is tried.
		return s.acting == plane.AllButKueue && s.question.withKueue && labelled(job) && !slices.Contains(gatedKinds, kind(job))
	}
	return false
}

// floodQuota keeps a large job from filling the cluster.
const floodQuota = "no-flood"

func (s *submission) podLimit() (limit int, limited bool) {
	switch {
	case s.acting == plane.KueueAlone:
		return 0, false
	case kind(s.jobs[0]) != "JobSet" && kind(s.jobs[0]) != "Job":
		return mostPods, true
	case s.acting == plane.Everything:
		return 0, false
	case s.question.has("ResourceQuota"):
		// Of two quotas that a Pod exceeds, a refusal names either.
		return mostPods, true
	}
	return 0, true
}

func (s *submission) createJobs(ctx context.Context) error {
	for _, job := range s.jobs {
		if kind(job) == "CronJob" {
			job = scheduledJob(job)
		}
		job = withOneUnit(runnable(s.isolate(job, true)))
		if s.acting == plane.AllButKueue {
			if job = withFewJobs(job); !slices.Contains(gatedKinds, kind(job)) {
				delete(plane.Child(job, "metadata", "labels"), queueLabel)
			}
		}
		stored, err := s.create(ctx, job)
		if err != nil {
			return err
		}
		if s.stored == nil {
			s.stored = stored
		}
	}
	return nil
}

// owns reports whether a listed object is the submission's.
func (s *submission) owns(o object) bool {
	return strings.HasSuffix(cmp.Or(namespace(o), name(o)), s.suffix)
}
