package recorder

import (
	"context"

	"github.com/jobsetcheck/jobsetcheck/validator/conformance/plane"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/recording"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// busyStage submits each case's JobSet beside its admitted Workloads. No controller owns those, so a victim keeps its quota and shows as preempted.
func (r *Recorder) busyStage(ctx context.Context, settings plane.Settings, questions []*question) error {
	var submissions []*submission
	for _, q := range questions {
		submissions = append(submissions, r.newSubmission(q, ofKind(q.objects, "JobSet"), plane.KueueAlone, false))
	}
	return r.submitAll(ctx, settings, submissions)
}

func observeBusy(workloads []object) (seen observation) {
	var victims []string
	seen.awaited = "Kueue did not try the Workload"
	state := report.Waits
	for _, workload := range workloads {
		switch {
		case holds(workload, "Preempted"):
			victims = append(victims, name(workload))
		case len(owners(workload)) > 0 && plane.Condition(workload, "QuotaReserved") != nil:
			if seen.awaited = ""; holds(workload, "QuotaReserved") {
				state = report.Fits
			}
		}
	}
	if len(victims) > 0 {
		state = report.Preempts
	}
	seen.now = recording.Now(state, victims)
	return seen
}
