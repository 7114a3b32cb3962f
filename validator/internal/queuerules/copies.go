package queuerules

import (
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

var replicasDoNotFit = &rule.Rule{
	ID: "only-some-replicas-fit", Stage: rule.Queue, Warning: true, Releases: kueue.AnyRelease,
	Summary: "Kueue admits an object's Pods or groups one by one, and the queue has room for only some of them.",
	Advice:  "Run fewer replicas, request less in each, or ask the queue's admin for more room.",
	Check: onDecision(func(s subject) {
		copies := s.Workload.Copies
		if copies == nil || copies.Count < 2 || !s.Decision.Complete() || !s.Readable(copies.Path) {
			return
		}
		admitted, limited := s.CopiesAdmitted(s.Pass)
		if !limited {
			return
		}
		f := s.Warnf(copies.Path, "ClusterQueue %q has room for only %d of this %s's %s, even when nothing else runs. Kueue admits them one by one, "+
			"so the rest would wait for good. Run fewer, request less in each, or ask the queue's admin for more room.",
			s.Queue.Name, admitted, s.Kind.Kind, phrase.Count(copies.Count, copies.Noun)).FollowsFrom(rule.AnyError)
		if s.doubt != "" {
			f.Addf("%s", s.doubt)
		}
	}),
}
