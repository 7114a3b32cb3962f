package judge

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/jobsetcheck/jobsetcheck/validator/conformance/plane"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// decision is what Kueue has said so far about a submission.
type decision struct {
	waiting, inactive []string
	// open marks a question that Kueue has not answered, which is an answer only if it stays so.
	open bool
}

// awaitDecisions looks until Kueue, having caught up, has not changed its mind about anything.
func (j *Judge) awaitDecisions(ctx context.Context, batch []*submission) error {
	var decisions []decision
	steady := 0
	err := j.Until(ctx, "Kueue's decisions", func() (done bool, err error) {
		earlier := decisions
		if decisions, err = j.decisions(ctx, batch); err != nil {
			return false, err
		}
		if steady++; !slices.EqualFunc(earlier, decisions, decision.equal) {
			steady = 0
		}
		open := slices.ContainsFunc(decisions, func(d decision) bool { return d.open })
		if steady >= 3 || steady >= 1 && !open {
			return true, nil
		}
		time.Sleep(requeuePeriod)
		return false, j.catchUp(ctx, batch[0].trial.settings)
	})
	for i, d := range decisions {
		if t := batch[i].trial; t.entry.Through == report.Queue {
			t.note(&t.entry.Queue, d.waiting, nil)
			t.note(&t.entry.Inactive, d.inactive, nil)
		}
	}
	return err
}

// equal leaves the words out, as Kueue may give its reasons in any order.
func (d decision) equal(other decision) bool {
	return len(d.waiting) == len(other.waiting) && len(d.inactive) == len(other.inactive) && d.open == other.open
}

func (j *Judge) decisions(ctx context.Context, batch []*submission) ([]decision, error) {
	listed := map[string][]object{}
	for _, resource := range []string{"workloads", "clusterqueues", "localqueues"} {
		var err error
		if listed[resource], err = j.List(ctx, kueueAPI+"/"+resource); err != nil {
			return nil, err
		}
	}
	decisions := make([]decision, len(batch))
	for i, s := range batch {
		d := &decisions[i]
		for _, queue := range slices.Concat(listed["clusterqueues"], listed["localqueues"]) {
			if strings.HasSuffix(cmp.Or(namespace(queue), name(queue)), s.suffix) {
				d.inactive = append(d.inactive, d.unmet(queue, "Active")...)
			}
		}
		at := slices.IndexFunc(listed["workloads"], func(workload object) bool { return namespace(workload) == s.home() })
		switch logged := j.Failures(release.Kueue, s.home()); {
		case at >= 0:
			d.waiting = d.unmet(listed["workloads"][at], "QuotaReserved")
		case s.held:
			d.waiting, d.open = []string{strings.Join(append([]string{"Kueue made no Workload"}, logged[max(0, len(logged)-1):]...), ": ")}, true
		}
	}
	return decisions, nil
}

// unmet says why a condition is not true.
func (d *decision) unmet(o object, conditionType string) []string {
	condition := plane.Condition(o, conditionType)
	switch {
	case condition == nil:
		d.open = true
		return []string{kind(o) + " has no " + conditionType + " condition"}
	case condition["status"] != "True":
		return []string{plane.Text(condition, "message")}
	}
	return nil
}
