package jobset

import (
	"github.com/jobsetcheck/jobsetcheck/validator/internal/handover"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/start"
)

// startChecks follow from one thing: a patch replaces the replicated jobs whole, and those cannot change.
var startChecks = map[*rule.Rule]func(*rule.Pass){
	start.UnsuspendRefused: start.ForHandover(checkNoZeroReplicas),
	start.AppliedAgain: start.OnAppliedAgain(func(p *rule.Pass, _ *handover.Handover) {
		p.Warnf(replicatedJobsPath, "Once Kueue has started this JobSet, applying this file is refused: kubectl apply replaces all the replicated jobs, "+
			"without the labels that Kueue has added to their Pod templates. Use kubectl patch, label or annotate, or delete the JobSet and create it again.").AtKey()
	}),
}

// checkNoZeroReplicas finds the value that Kueue's Go type leaves out of its patch, and that the schema then defaults to 1.
func checkNoZeroReplicas(p *rule.Pass, h *handover.Handover) {
	for _, w := range h.Writes {
		if path := w.Set.Path.Child("replicas"); w.Set.Replicas == 0 {
			f := start.Stuckf(p, h, path, "Kueue cannot start a JobSet with replicas: 0. "+
				"Its update leaves the zero out, which turns it into 1, and JobSet refuses that change: "+
				"the JobSet holds its quota and stays suspended. Remove the replicated job %s.", phrase.Value(w.Set.Name))
			if f.DependsOn(path).FollowsFrom(func(other *rule.Finding) bool { return other.Rule == replicasAllZero }); !isReferredTo(p, w.Set.Path) {
				f.FixOnCreate(false, "Remove the replicated job", manifest.Remove(w.Set.Path))
			}
		}
	}
}

// isReferredTo reports whether the name of the replicated job at path stands in a policy, a dependency or the coordinator.
func isReferredTo(p *rule.Pass, job rule.Path) (found bool) {
	name := job.Child("name").Text(p.Value)
	rule.Path("spec").Walk(p.Value["spec"], func(at rule.Path, value any) bool {
		text, _ := value.(string)
		found = found || text == name && !at.Within(job)
		return !at.EndsWith("template")
	})
	return found
}
