package queuerules

import (
	"fmt"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/need"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/queuerules/route"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// listNotChecked says what a route leaves undecided.
func (s subject) listNotChecked() {
	for _, gap := range s.Gaps {
		s.Skipf(gap.Path, "%s", gap.Reason)
	}
	if s.Queued && !s.Measured {
		s.Conclude(report.Skipped)
	}
	if s.Decision != nil {
		s.listUndecided()
	}
	if len(s.Absent) > 0 {
		var kinds []string
		for _, a := range s.Absent {
			kinds = append(kinds, a.Kind+" "+phrase.And(phrase.Quoted(a.Names)))
			s.Needs(s.needFor(a))
		}
		s.Skipf(s.AbsentAt, "The input lacks %s, so admission is not fully checked.", strings.Join(kinds, ", and "))
	}
}

func (s subject) needFor(a route.Absence) report.Need {
	switch a.Kind {
	case "ResourceClaimTemplate":
		return need.Object(a.Kind, s.Namespace, a.Names[0])
	case "PriorityClass", "RuntimeClass", "ProvisioningRequestConfig", "MultiKueueConfig":
		return need.Object(a.Kind, "", a.Names[0])
	}
	return need.Queues
}

func (s subject) listUndecided() {
	d := s.Decision
	if d.Snapshot.AdmitsConcurrently() && d.Inexact != scheduler.UnknownClaims {
		s.Skipf(s.QueuePath, "Concurrent admission is not checked.")
	}
	if d.Fits() {
		for _, u := range d.Unplaced {
			s.Skipf(s.SetOf(u.Workers).RequestPath(), "%s", s.whyUnplaced(u))
			if u.Reason == scheduler.NodesAbsent {
				s.Needs(need.Nodes)
			}
		}
	}
	if d.Misplaced != nil && d.Inexact != 0 {
		m := s.misplacement()
		s.Skipf(m.path, "%s may not be placed (%s). That is not checked, as %s.",
			phrase.Sentence(s.Labels(d.Misplaced.Sets()...)), m.problem, route.WhyInexact(d.Inexact))
	}
	for _, u := range s.unmetChoices() {
		if s.undecided(u) {
			s.Skipf(s.QueuePath, "%s may not fit in ClusterQueue %q. That is not checked, as %s.",
				phrase.Sentence(s.Labels(u.Sets...)), s.Queue.Name, route.WhyInexact(d.Inexact))
		}
	}
}

func (s subject) whyUnplaced(u scheduler.Unplaced) string {
	switch u.Reason {
	case scheduler.Delayed:
		return fmt.Sprintf("Placement on Nodes is not checked, as it may wait for AdmissionCheck %q.", u.Flavor.DelayedBy)
	case scheduler.NodesAbsent:
		return fmt.Sprintf("Whether the Pods fit in the domains of Topology %q is not checked, as the input has no Node.", s.FlavorOf(u.Flavor).TopologyObject.Name)
	case scheduler.NodesUnreadable:
		return "Placement on Nodes is not checked, as a Node cannot be read or has definitions that differ."
	case scheduler.NodesUnsized:
		return "Placement on Nodes is not checked, as no Node in the input has status.allocatable or status.capacity."
	case scheduler.SchedulerLibrary:
		return fmt.Sprintf("Placement on Nodes is not checked with the %s gate.", scheduler.GateSchedulerLibrary)
	case scheduler.InvalidSlices:
		return "Placement on Nodes is not checked until the slice sizes are valid."
	}
	return fmt.Sprintf("Whether the pod sets fit on the Nodes together is not checked exactly, as %s.", route.WhyInexact(u.Inexact))
}
