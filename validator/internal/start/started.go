package start

import (
	"reflect"
	"slices"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/handover"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// started reports whether the old files show that Kueue started the job which the pass's object updates.
// They do if they created the queues too, those admit the job without any check, and no other job competes for them.
func started(p *rule.Pass) bool {
	if p.Old == nil || p.Old.Stored || rule.Memo(p.Input, countOldJobs) != 1 {
		return false
	}
	return slices.ContainsFunc(handover.Of(p.On(p.Old)), func(h *handover.Handover) bool {
		return h.Certain() && len(h.Gaps)+len(h.Absent)+len(h.Queue.Checks) == 0 && h.Obstacle() == "" &&
			createdWithOld(h.LocalQueue.Target) && createdWithOld(h.ClusterQueue.Target)
	})
}

// createdWithOld holds for an object that the old files create just as it is now.
func createdWithOld(o *rule.Object) bool {
	if o.Old != nil {
		return !o.Old.Stored && reflect.DeepEqual(o.Old.Text.Value["spec"], o.Text.Value["spec"])
	}
	return !o.Stored && o.Text.Source.Old()
}

type oldJobs int

func countOldJobs(in *rule.Input) (count oldJobs) {
	for _, o := range in.All {
		if o.Kind.Workloads != nil && (o.Old != nil || o.Stored || o.Text.Source.Old()) {
			count++
		}
	}
	return count
}
