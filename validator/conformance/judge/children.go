package judge

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/conformance/plane"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

const (
	queueLabel = "kueue.x-k8s.io/queue-name"
	// mostJobs caps a replicated job's replicas. It leaves an index of two digits.
	mostJobs = 11
	// mostPods is the parallelism above which a quota stops Pods, after they have passed every other check.
	mostPods = 4
)

// childrenStage lets the JobSet and Job controllers create what they would, for each JobSet and Job in a namespace of its own.
func (j *Judge) childrenStage(ctx context.Context, trials []*trial) error {
	type parent struct {
		trial  *trial
		object object
	}
	var parents []parent
	for _, t := range trials {
		t.entry.Through = report.Children
		for _, o := range ofKind(objectsOf(t.documents), "JobSet", "Job") {
			parents = append(parents, parent{t, o})
		}
	}
	if len(parents) == 0 {
		return nil
	}
	if err := j.Run(ctx, trials[0].settings, release.JobSet); err != nil {
		return err
	}
	each("children", parents, func(p parent) {
		failures, err := j.raise(ctx, p.trial, p.object)
		if refusal, ok := errors.AsType[*plane.Refusal](err); ok {
			p.trial.stopAt(report.Apply, "it is refused once it is cut down to run here: "+refusal.Message)
			return
		}
		p.trial.note(&p.trial.entry.Children, failures, err)
	})
	return nil
}

func (t *trial) stopAt(stage report.Stage, reason string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.entry.Through, t.entry.Unasked = stage, stabilise(reason)
}

func (j *Judge) raise(ctx context.Context, t *trial, parent object) (failures []string, err error) {
	written := cmp.Or(namespace(parent), t.namespace())
	// The node-selector strategy puts the namespace in a label, where its length counts.
	box := j.newSandbox(t, exempt(written) || bytes.Contains(encode(parent), []byte("jobset.sigs.k8s.io/node-selector")))
	home := written + box.suffix
	core, jobs := "/api/v1/namespaces/"+home, "/apis/batch/v1/namespaces/"+home+"/jobs"
	defer j.names.hold([]string{"Namespace/" + home})()
	defer func() {
		err = errors.Join(err, box.clear(ctx, jobs, core+"/pods"))
		if box.suffix == "" {
			err = errors.Join(err, box.clear(ctx, core+"/services", core+"/persistentvolumeclaims", core+"/events"))
		}
	}()

	for _, o := range ofKind(objectsOf(t.documents), "LimitRange", "PersistentVolumeClaim") {
		// Kueue holds a queued job against the LimitRanges before any Pod is tried.
		if cmp.Or(namespace(o), t.namespace()) == written && (kind(o) != "LimitRange" || !labelled(parent)) {
			if _, err := box.create(ctx, moved(o, home)); err != nil {
				return nil, err
			}
		}
	}
	parent = runnable(moved(parent, home))
	if slices.ContainsFunc(jobSpecs(parent), func(spec object) bool { return number(spec, 1, "parallelism") > mostPods }) {
		if err := box.forbidPods(ctx, home); err != nil {
			return nil, err
		}
	}
	seen := len(j.Failures(release.JobSet, home))
	stored, err := box.create(ctx, parent)
	if err != nil || managedElsewhere(stored) {
		return nil, err
	}
	err = j.Until(ctx, "the children of "+name(stored), func() (done bool, err error) {
		if failures = slices.DeleteFunc(j.Failures(release.JobSet, home)[seen:], repeated); len(failures) > 0 {
			failures = failures[:1]
			return true, nil
		}
		created, err := j.List(ctx, jobs)
		if err != nil || int64(len(created)) < jobCount(stored) {
			return false, err
		}
		if len(created) == 0 {
			return j.hasService(ctx, stored)
		}
		failures, done, err = j.podOutcomes(ctx, home, created)
		return done, err
	})
	return failures, err
}

// repeated reports whether a controller only failed to create something twice, as its cache lagged.
func repeated(message string) bool { return strings.Contains(message, "already exists") }

func moved(o object, home string) object {
	o = fresh(o, home)
	plane.Child(o, "metadata")["namespace"] = home
	dropNulls(o)
	return o
}

// runnable removes what would keep a parent's children from being created now: Kueue, suspension and start-up order.
func runnable(parent object) object {
	delete(plane.Child(parent, "metadata", "labels"), queueLabel)
	spec := plane.Child(parent, "spec")
	delete(spec, "suspend")
	delete(spec, "startupPolicy")
	delete(spec, "ttlSecondsAfterFinished")
	for _, replicated := range plane.Objects(spec, "replicatedJobs") {
		delete(replicated, "dependsOn")
		if number(replicated, 1, "replicas") > mostJobs {
			replicated["replicas"] = int64(mostJobs)
		}
	}
	if number(spec, 0, "coordinator", "jobIndex") >= mostJobs {
		plane.Child(spec, "coordinator")["jobIndex"] = int64(mostJobs - 1)
	}
	return parent
}

func jobSpecs(parent object) []object {
	specs := []object{plane.Child(parent, "spec")}
	for _, replicated := range plane.Objects(parent, "spec", "replicatedJobs") {
		specs = append(specs, plane.Child(replicated, "template", "spec"))
	}
	return specs
}

func jobCount(parent object) (count int64) {
	if kind(parent) == "Job" {
		return 1
	}
	for _, replicated := range plane.Objects(parent, "spec", "replicatedJobs") {
		count += max(0, number(replicated, 1, "replicas"))
	}
	return count
}

func managedElsewhere(o object) bool {
	manager := plane.Text(o, "spec", "managedBy")
	return manager != "" && manager != "jobset.sigs.k8s.io/jobset-controller" && manager != "kubernetes.io/job-controller"
}

func (s *sandbox) forbidPods(ctx context.Context, home string) error {
	none := object{"pods": "0"}
	_, err := s.create(ctx, object{
		"apiVersion": "v1", "kind": "ResourceQuota", "metadata": object{"name": "no-flood", "namespace": home}, "spec": object{"hard": none},
	})
	if err != nil {
		return err
	}
	return s.setStatus(ctx, object{"hard": none, "used": none})
}

// hasService tells when the controller is done with a JobSet that has no Jobs.
func (j *Judge) hasService(ctx context.Context, jobSet object) (bool, error) {
	if plane.Field(jobSet, "spec", "network", "enableDNSHostnames") != true {
		return true, nil
	}
	subdomain := cmp.Or(plane.Text(jobSet, "spec", "network", "subdomain"), name(jobSet))
	_, err := j.Call(ctx, http.MethodGet, "/api/v1/namespaces/"+namespace(jobSet)+"/services/"+subdomain, nil)
	return err == nil, fault(err)
}

// podOutcomes is done when each Job has made a Pod, failed to, or has none to make. It returns the first failure.
func (j *Judge) podOutcomes(ctx context.Context, home string, jobs []object) (failures []string, done bool, err error) {
	events, err := j.List(ctx, "/api/v1/namespaces/"+home+"/events")
	tried := map[string]bool{}
	for _, event := range events {
		message := plane.Text(event, "message")
		if reason := event["reason"]; reason != "SuccessfulCreate" && reason != "FailedCreate" || plane.Transient(message) || repeated(message) {
			continue
		}
		tried[plane.Text(event, "involvedObject", "uid")] = true
		// With no scheduler, a follower under exclusive placement waits for its leader for ever.
		waits := strings.Contains(message, `"vpod.kb.io" denied`) || strings.Contains(message, "exceeded quota: no-flood")
		if event["reason"] == "FailedCreate" && !waits {
			failures = append(failures, stabilise(message))
		}
	}
	done = !slices.ContainsFunc(jobs, func(job object) bool {
		idle := number(job, 1, "spec", "parallelism") == 0 || number(job, 1, "spec", "completions") == 0 ||
			managedElsewhere(job) || len(plane.Objects(job, "status", "conditions")) > 0
		return !idle && !tried[plane.Text(job, "metadata", "uid")]
	})
	slices.Sort(failures)
	return failures[:min(1, len(failures))], done, err
}
