package queuerules

import (
	"slices"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/need"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/queuerules/now"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/queuerules/route"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

var waitingForQuota = &rule.Rule{
	ID: "waiting-for-quota", Stage: rule.Queue, Note: true, Releases: kueue.AnyRelease,
	Summary: "A workload fits its queue, but waits for now: others hold the quota or the Nodes, or come before it.",
	Advice:  "Wait, ask for fewer Pods, use another queue, or give it a higher priority.",
	Explains: []string{
		"insufficient unused quota for * in flavor *", "Pending the preemption of * workload", "no longer fits after processing another workload",
		"has overlapping preemption targets with another workload",
	},
	Check: checkWaiting,
}

func checkWaiting(p *rule.Pass) {
	answer := now.Of(p)
	if answer == nil || !answer.Busy || answer.Route.Usage {
		return
	}
	f := p.Notef(answer.Route.QueuePath, "%s %q waits. %s", p.Kind.Kind, p.Name, strings.Join(append([]string{answer.Reason}, answer.Help...), " "))
	f.Related = answer.Blockers
}

func describeNow(p *rule.Pass) {
	answer := now.Of(p)
	if answer != nil {
		p.SetNow(&answer.Now)
	}
	admissible := slices.ContainsFunc(route.Of(p), func(r *route.Route) bool { return r.Decision != nil && r.Decision.Complete() })
	if answer == nil && admissible && !now.ShowsUsage(p.Input) || answer != nil && answer.LacksWorkloads {
		p.Needs(need.Usage)
	}
}
