package recorder

import (
	"regexp"
	"slices"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/conformance/plane"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/recording"
)

// observation is what the cluster shows of a submission so far.
type observation struct {
	// These say why children are not created, why a Workload waits, why a queue is inactive, and why an admitted job does not start.
	failed, waiting, inactive, notStarted []string
	// podSets is what Kueue gave an admitted job.
	podSets []string
	// now is what became of a job in a busy cluster.
	now string
	// open marks a question that Kueue has not answered, which is an answer only if it stays so.
	open bool
	// awaited says what a controller or the scheduler has yet to do.
	awaited string
}

// equal leaves the words out, as Kueue may give its reasons in any order.
func (o observation) equal(other observation) bool {
	shape := func(o observation) [5]int {
		return [5]int{len(o.failed), len(o.waiting), len(o.inactive), len(o.notStarted), len(o.podSets)}
	}
	return shape(o) == shape(other) && o.now == other.now && o.open == other.open && o.awaited == other.awaited
}

func (s *submission) observe(listed []object) (seen observation) {
	inHome := slices.DeleteFunc(slices.Clone(listed), func(o object) bool { return namespace(o) != s.home() })
	if s.question.Busy {
		return observeBusy(ofKind(inHome, "Workload"))
	}
	job := s.stored
	if at := slices.IndexFunc(inHome, func(o object) bool { return uid(o) == uid(s.stored) }); at >= 0 {
		job = inHome[at]
	}
	if s.acting != plane.KueueAlone {
		seen.failed, seen.awaited = s.observeChildren(inHome)
		if suspended(job) {
			seen.awaited = ""
		}
	}
	if s.acting == plane.AllButKueue || len(seen.failed) > 0 {
		return seen
	}
	for _, queue := range ofKind(listed, "ClusterQueue", "LocalQueue") {
		if s.owns(queue) {
			seen.inactive = append(seen.inactive, seen.unmet(queue, "Active")...)
		}
	}
	s.observeWorkload(&seen, job, inHome)
	if len(seen.waiting)+len(seen.notStarted) > 0 && len(ofKind(inHome, "Workload")) > 0 && !slices.Contains(gatedKinds, kind(job)) {
		seen.awaited = ""
	}
	if s.acting == plane.Everything && s.question.has("Node") && len(seen.waiting)+len(seen.notStarted) == 0 && seen.awaited == "" {
		seen.observeScheduling(ofKind(inHome, "Pod"))
	}
	return seen
}

func (s *submission) observeWorkload(seen *observation, job object, inHome []object) {
	workloads := ofKind(inHome, "Workload")
	if len(workloads) == 0 {
		if suspended(job) || slices.ContainsFunc(ofKind(inHome, "Pod"), gatedByKueue) {
			seen.waiting, seen.open = []string{"Kueue made no Workload" + s.kueueComplaint(inHome)}, true
		}
		return
	}
	// Where each Pod has a Workload, one that is admitted shows that they can be.
	workload := workloads[max(0, slices.IndexFunc(workloads, func(w object) bool { return holds(w, "QuotaReserved") }))]
	if finished := plane.Condition(workload, "Finished"); finished["reason"] == "FailedToStart" {
		seen.notStarted = []string{plane.Text(finished, "message")}
		return
	}
	if seen.waiting = seen.unmet(workload, "QuotaReserved"); len(seen.waiting) > 0 {
		return
	}
	for _, assignment := range plane.Objects(workload, "status", "admission", "podSetAssignments") {
		var flavors []string
		for _, flavor := range plane.Child(assignment, "flavors") {
			flavors = append(flavors, strings.TrimSuffix(flavor.(string), s.suffix))
		}
		seen.podSets = append(seen.podSets, recording.PodSet(kind(s.jobs[0]), plane.Text(assignment, "name"), number(assignment, 0, "count"), flavors))
	}
	seen.podSets = slices.Compact(slices.Sorted(slices.Values(seen.podSets)))
	if holds(workload, "Admitted") && suspended(job) && !managedElsewhere(job) {
		seen.notStarted, seen.open = []string{"admitted, and still suspended" + s.kueueComplaint(inHome)}, true
	}
}

// kueueComplaint returns the last error that Kueue logged or reported for the submission, after a colon.
func (s *submission) kueueComplaint(inHome []object) string {
	said := s.recorder.Failures(s.home())[plane.Kueue]
	for _, event := range ofKind(inHome, "Event") {
		if len(said) == 0 && event["reason"] == "ErrWorkloadCompose" {
			said = []string{plane.Text(event, "message")}
		}
	}
	if len(said) == 0 {
		return ""
	}
	return ": " + said[len(said)-1]
}

// unmet says why a condition is not true.
func (o *observation) unmet(thing object, conditionType string) []string {
	condition := plane.Condition(thing, conditionType)
	switch {
	case condition == nil:
		o.open = true
		return []string{kind(thing) + " has no " + conditionType + " condition"}
	case condition["status"] != "True":
		return []string{plane.Text(condition, "message")}
	}
	return nil
}

var unprovisioned = regexp.MustCompile(`(?i)persistentvolumeclaim|resourceclaim|allocate all claims`)

// observeScheduling finds a Pod that no Node would take even if it were empty.
func (o *observation) observeScheduling(pods []object) {
	bound := func(pod object) bool { return plane.Text(pod, "spec", "nodeName") != "" }
	for _, pod := range pods {
		scheduled := plane.Condition(pod, "PodScheduled")
		message := plane.Text(scheduled, "message")
		switch {
		case bound(pod), plane.Text(pod, "spec", "schedulerName") != "default-scheduler":
		case plane.Field(pod, "spec", "schedulingGates") != nil:
			o.open = true
		case scheduled == nil || scheduled["reason"] == "SchedulingGated":
			o.awaited = "the scheduler did not try a Pod"
		case strings.Contains(message, "No preemption victims found") && slices.ContainsFunc(pods, bound):
			// It lacks only the room that its job's other Pods took.
		case unprovisioned.MatchString(message):
			// Nothing here provisions volumes or devices.
		default:
			o.notStarted = []string{message}
		}
	}
}

func gatedByKueue(pod object) bool {
	return slices.ContainsFunc(plane.Objects(pod, "spec", "schedulingGates"), func(gate object) bool { return gate["name"] == "kueue.x-k8s.io/admission" })
}

func holds(o object, conditionType string) bool {
	return plane.Condition(o, conditionType)["status"] == "True"
}

func uid(o object) string { return plane.Text(o, "metadata", "uid") }
