package leaderworkerset

import (
	"fmt"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue/jobwebhook"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

const gateImmutableSize = "LWSImmutableGroupSize"

// checkQueueKept is for the releases of Kueue that refuse a change of queue even while no Pod is ready.
func checkQueueKept(p *rule.Pass, u jobwebhook.Update) {
	was, is := u.Old.QueueName(), u.Updated.QueueName()
	if was == is || is == "" || u.IsRunning == jobwebhook.Yes || !p.Input.Cluster.In(release.Kueue.Before(18)) {
		return
	}
	f := p.Errorf(u.Updated.QueuePath(), "%s in %s. Delete the LeaderWorkerSet and create it again.",
		jobwebhook.CannotChange(kueue.QueueLabel, was, is), p.Input.Cluster.Of(release.Kueue))
	jobwebhook.OfferUndo(f.Replaces(func(other *rule.Finding) bool { return other.Rule == f.Rule }), was)
}

func checkLeaderKept(p *rule.Pass, u jobwebhook.Update) {
	if len(u.Old.PodSets) == len(u.Updated.PodSets) || !u.Updated.Held(p) || !p.Old.Readable(leaderTemplatePath) {
		return
	}
	p.Errorf(leaderTemplatePath, "leaderTemplate cannot be added or removed while the LeaderWorkerSet is under Kueue, whose Workloads have a pod set for it. "+
		"Delete the LeaderWorkerSet and create it again.").AtKey().DependsOn(leaderTemplatePath)
}

func checkSizeKept(p *rule.Pass, u jobwebhook.Update) {
	was, is := p.Old.View.(*leaderWorkerSet).size(), p.View.(*leaderWorkerSet).size()
	if was == is || !u.Updated.Held(p) || !u.Updated.Config.Gate(gateImmutableSize) || !p.Old.Readable(sizePath) {
		return
	}
	kueue.UnderGate(gateImmutableSize, p.Errorf(sizePath, "Kueue admits each group whole, so size cannot change from %d to %d. "+
		"Change replicas instead, or delete the LeaderWorkerSet and create it again.", was, is)).
		DependsOn(sizePath).Fix(fmt.Sprintf("Change back to %d", was), manifest.Set(sizePath, int64(was)))
}
