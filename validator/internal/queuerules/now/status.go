package now

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/quota"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/usage"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// How far a Workload has come. Of a job's several, that which has come least far speaks for it.
const (
	queued = iota
	reserved
	running
	finished
)

func (w *stored) progress() int {
	switch {
	case w.is(api.WorkloadFinished):
		return finished
	case !w.reserved():
		return queued
	case w.is(api.WorkloadEvicted) || len(w.unreadyChecks()) > 0 || meta.IsStatusConditionFalse(w.Status.Conditions, api.WorkloadAdmitted):
		return reserved
	}
	return running
}

func (w *stored) unreadyChecks() []api.AdmissionCheckState {
	if w.is(api.WorkloadAdmitted) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(w.Status.AdmissionChecks), func(check api.AdmissionCheckState) bool { return check.State == api.CheckStateReady })
}

// setAside says why Kueue does not try a pending Workload at present, or returns "".
func (w *stored) setAside() string {
	evicted, requeued, quota := w.condition(api.WorkloadEvicted), w.condition(api.WorkloadRequeued), w.condition(api.WorkloadQuotaReserved)
	failed := slices.DeleteFunc(w.unreadyChecks(), func(check api.AdmissionCheckState) bool { return check.State == api.CheckStatePending })
	switch state := w.Status.RequeueState; {
	case !ptr.Deref(w.Spec.Active, true):
		return fmt.Sprintf("Workload %q is deactivated%s, so Kueue skips it. Set its spec.active to true to queue it again.", w.Name, because(evicted))
	case state != nil && state.RequeueAt != nil && !w.is(api.WorkloadRequeued):
		return fmt.Sprintf("It was evicted%s, and backs off until %s before Kueue queues it again (retry %d).",
			because(evicted), state.RequeueAt.UTC().Format(time.RFC3339), max(ptr.Deref(state.Count, 1), 1))
	case len(failed) > 0:
		return fmt.Sprintf("Kueue does not queue it while %s.", checkStates(failed))
	case requeued != nil && requeued.Status == metav1.ConditionFalse:
		return fmt.Sprintf("Kueue has taken it out of its queue%s.", because(requeued))
	case quota != nil && quota.Reason == api.WorkloadOnHold:
		return fmt.Sprintf("It is on hold%s.", because(quota))
	}
	return ""
}

// because quotes a condition's message, after a space.
func because(c *metav1.Condition) string {
	if c == nil || c.Message+c.Reason == "" {
		return ""
	}
	return fmt.Sprintf(" (%s)", quote(cmp.Or(c.Message, c.Reason)))
}

// quote keeps a cluster's words to one short line.
func quote(message string) string {
	const longest = 160
	if runes := []rune(message); len(runes) > longest {
		message = string(runes[:longest]) + "…"
	}
	return strconv.Quote(message)
}

func checkStates(checks []api.AdmissionCheckState) string {
	clauses := make([]string, len(checks))
	for i, check := range checks {
		clauses[i] = fmt.Sprintf("AdmissionCheck %s is in state %s%s",
			phrase.Value(check.Name), phrase.Shorten(string(check.State)), because(&metav1.Condition{Message: check.Message}))
	}
	return phrase.And(clauses)
}

// fromStatus answers for a workload whose Workload is not in its queue, and reports whether that is so.
func (a *asker) fromStatus() bool {
	w := a.own
	switch progress := w.progress(); {
	case progress == finished:
		a.sayf(report.Finished, "It has finished%s, and holds no quota.", because(w.condition(api.WorkloadFinished)))
	case progress == running:
		a.sayf(report.Running, "It is admitted, and %s.", a.holds())
		if meta.IsStatusConditionFalse(w.Status.Conditions, api.WorkloadPodsReady) {
			a.addf("Not all of its Pods are ready.")
		}
	case progress == reserved && w.is(api.WorkloadEvicted):
		a.sayf(report.Waits, "It is being evicted%s. It %s until its Pods have stopped.", because(w.condition(api.WorkloadEvicted)), a.holds())
	case progress == reserved && len(w.unreadyChecks()) > 0:
		a.sayf(report.Waits, "It %s, but is not admitted while %s. That is up to the check's controller.", a.holds(), checkStates(w.unreadyChecks()))
	case progress == reserved:
		a.sayf(report.Waits, "It %s, but is not admitted yet%s.", a.holds(), because(w.condition(api.WorkloadAdmitted)))
	case w.setAside() != "":
		a.sayf(report.Waits, "%s", w.setAside())
	default:
		return false
	}
	a.Busy = a.State == report.Waits && ptr.Deref(w.Spec.Active, true)
	return true
}

// holds says what the Workload has reserved.
func (a *asker) holds() string {
	h := usage.HolderOf(a.own.Workload, a.options)
	if h == nil {
		return "holds its quota"
	}
	return fmt.Sprintf("holds %s in ClusterQueue %s", a.quantities(h.Quota), phrase.Value(h.ClusterQueue))
}

// fromJobStatus answers for an exported job whose Workload the input lacks, unless it is still queued.
// Its quota is in its ClusterQueue's status already, and must not be asked for again.
func (a *asker) fromJobStatus() bool {
	job, w := cmp.Or(a.pass.Old, a.pass.Object), a.Route.Workload
	if !job.Stored || !a.Route.Queued || w.Submitted != nil {
		return false
	}
	if ending := endOf(job); ending != "" {
		a.sayf(report.Finished, "Its status says %s, so it holds no quota.", ending)
		return true
	}
	if w.SuspendPath == "" {
		return true // Kueue gates its Pods, so only their Workloads tell.
	}
	if suspended, _ := w.SuspendPath.Get(job.Text.Value); suspended == true {
		return false
	}
	a.sayf(report.Running, "It was not suspended when it was exported, so Kueue had admitted it.")
	return true
}

// endOf returns the condition by which an exported job has finished, or "".
func endOf(job *rule.Object) string {
	written, _ := rule.Path("status.conditions").Get(job.Text.Value)
	conditions, _ := written.([]any)
	for _, item := range conditions {
		c, _ := item.(map[string]any)
		if kind, _ := c["type"].(string); c["status"] == "True" && slices.Contains([]string{"Complete", "Completed", "Succeeded", "Failed"}, kind) {
			return kind
		}
	}
	return ""
}

// recallEviction adds how a pending workload lost its quota.
func (a *asker) recallEviction() {
	if a.State != "" && a.own.is(api.WorkloadEvicted) {
		evicted := a.own.condition(api.WorkloadEvicted)
		a.addf("It had quota before, and was evicted at %s (%s).", evicted.LastTransitionTime.UTC().Format(time.RFC3339), phrase.Shorten(evicted.Reason))
	}
}

var unusedQuota = regexp.MustCompile(`insufficient unused quota for (\S+) in flavor (\S+), (\S+) more needed`)

// compareWithCluster sets the Workload's own word beside ours.
func (a *asker) compareWithCluster() {
	w := a.own
	kind := map[int]string{queued: api.WorkloadQuotaReserved, reserved: api.WorkloadAdmitted, running: api.WorkloadAdmitted, finished: api.WorkloadFinished}
	c := w.condition(kind[w.progress()])
	if w.is(api.WorkloadEvicted) && (w.progress() == reserved || w.progress() == queued && w.setAside() != "") {
		c = w.condition(api.WorkloadEvicted)
	}
	if c == nil {
		c = &metav1.Condition{Type: kind[w.progress()], Message: "Kueue has not set this condition yet."}
	}
	a.Cluster = &report.Condition{Type: c.Type, Reason: c.Reason, Message: c.Message}
	switch {
	case a.State == "":
		// The input lacks the queues, so the cluster's word is all there is.
		a.sayf(report.Waits, "It has no quota yet%s.", because(c))
	case a.decision == nil || c.Status != metav1.ConditionFalse:
	case a.State == report.Preempts:
		a.Cluster.Disagrees = !strings.Contains(c.Message, "Pending the preemption")
	default:
		a.Cluster.Disagrees = a.State == report.Fits || len(a.decision.Ahead) == 0 && a.otherSums(c.Message)
	}
}

// otherSums reports whether a message of Kueue's misses another amount than we do. Kueue writes it when it tries the workload, and not again.
func (a *asker) otherSums(message string) bool {
	return slices.ContainsFunc(unusedQuota.FindAllStringSubmatch(message, -1), func(match []string) bool {
		key := quota.Key{Flavor: match[2], Resource: corev1.ResourceName(match[1])}
		theirs, err := resource.ParseQuantity(match[3])
		if err != nil || slices.ContainsFunc(a.workload.PodSets, func(set *scheduler.PodSet) bool { return set.MinCount < set.Count }) {
			return false
		}
		for _, c := range a.decision.Choices {
			for _, t := range c.Trials {
				if t.Name == key.Flavor && a.missing(c, t, key.Resource) == quota.AmountOf(key.Resource, theirs) {
					return false
				}
			}
		}
		return true
	})
}
