package output

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/fatih/color"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// A busy cluster has thousands of workloads, and a terminal room for a few.
const (
	workloadsDrawn  = 3
	workloadsListed = 10
	workloadsNamed  = 5
)

var stateOrder = []report.State{report.Waits, report.Preempts, report.Fits, report.Running, report.Finished}

func isPending(o report.Object) bool {
	return o.Now.State != report.Running && o.Now.State != report.Finished
}

func isUnsubmitted(o report.Object) bool { return isPending(o) && o.Now.Cluster == nil }

// queued returns the workloads that the user most likely asks about, and the others, each with the waiting first.
// They ask about those that the cluster has not seen yet, or else about the pending ones.
func (run Run) queued() (subjects, others []report.Object) {
	all := slices.DeleteFunc(slices.Clone(run.Objects), func(o report.Object) bool { return o.Now == nil })
	slices.SortStableFunc(all, func(a, b report.Object) int {
		return slices.Index(stateOrder, a.Now.State) - slices.Index(stateOrder, b.Now.State)
	})
	isSubject := isPending
	if slices.ContainsFunc(all, isUnsubmitted) {
		isSubject = isUnsubmitted
	}
	for _, o := range all {
		if isSubject(o) {
			subjects = append(subjects, o)
		} else {
			others = append(others, o)
		}
	}
	return subjects, others
}

// busyCluster adds what becomes of the queued workloads now: the foremost in full, and the rest as a table.
func (s *screen) busyCluster(run Run) {
	subjects, others := run.queued()
	drawn := min(len(subjects), workloadsDrawn)
	for _, o := range subjects[:drawn] {
		s.now(o)
	}
	rest := slices.Concat(subjects[drawn:], others)
	if len(rest) == 0 {
		return
	}
	rows := [][]string{{"NOW", "WORKLOAD", "REASON"}}
	for _, o := range rest[:min(len(rest), workloadsListed)] {
		rows = append(rows, []string{stateName(o.Now), objectName(o), o.Now.Reason})
	}
	s.table("", rows)
	if len(rest) > workloadsListed {
		s.linef("and %d more, which --output json lists", len(rest)-workloadsListed)
	}
	s.linef("")
}

func (s *screen) now(o report.Object) {
	now, tint := o.Now, color.FgYellow
	if now.State == report.Fits {
		tint = color.FgGreen
	}
	s.linef("%s: %s", s.style(objectName(o), color.Bold), s.style(stateName(now), tint, color.Bold))
	s.linef("  %s", now.Reason)
	for _, change := range now.Help {
		s.linef("  Would help: %s", change)
	}
	if c := now.Cluster; c != nil {
		lead := "The cluster says"
		if c.Disagrees {
			lead = "But the cluster says"
		}
		s.linef("  %s: %s", lead, strings.TrimSuffix(cmp.Or(c.Reason, c.Type)+": "+c.Message, ": "))
	}
	s.workloads("Preempts", now.Victims, len(now.Victims))
	s.workloads("Ahead of it", now.Ahead, workloadsNamed)
	s.workloads("Held by", now.Holders, workloadsNamed)
	if now.Picture != nil {
		s.picture(now.Picture)
	}
	s.linef("")
}

func (s *screen) workloads(lead string, workloads []report.WorkloadRef, most int) {
	var names []string
	for _, w := range workloads[:min(len(workloads), most)] {
		names = append(names, fmt.Sprintf("%s/%s (priority %d)", w.Namespace, cmp.Or(w.Owner, w.Name), w.Priority))
	}
	if len(workloads) > most {
		names = append(names, "others")
	}
	if len(names) > 0 {
		s.linef("  %s: %s", lead, phrase.And(names))
	}
}

func stateName(now *report.Now) string {
	switch {
	case now.State == report.Preempts:
		return fmt.Sprintf("preempts %d", len(now.Victims))
	case now.State == report.Fits && now.Borrows:
		return "fits by borrowing"
	case now.State == report.Fits:
		return "fits now"
	}
	return string(now.State)
}

// subjectsThat returns the subjects that are in a state.
func (run Run) subjectsThat(state report.State) []report.Object {
	subjects, _ := run.queued()
	return slices.DeleteFunc(subjects, func(o report.Object) bool { return o.Now.State != state })
}
