package queuerules

import (
	"cmp"
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/queuerules/route"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// subject is one rule's look at one of the routes of the object being checked.
type subject struct {
	*rule.Pass
	*route.Route
	// doubt, if set, is a sentence on why no refusal is certain. It turns errors into warnings.
	doubt string
}

// onRoutes makes a Check that runs on the route of a queue object, and on that of each workload that is asked about.
func onRoutes(check func(subject)) func(*rule.Pass) {
	return func(p *rule.Pass) {
		for _, r := range route.Of(p) {
			if !r.Usage {
				check(subject{p, r, r.Doubt})
			}
		}
	}
}

// onQueued is onRoutes, for the workloads that Kueue takes up.
func onQueued(check func(subject)) func(*rule.Pass) {
	return onRoutes(func(s subject) {
		if s.Queued {
			check(s)
		}
	})
}

// onDemand is onRoutes, for the workloads whose requests are known.
func onDemand(check func(subject)) func(*rule.Pass) {
	return onRoutes(func(s subject) {
		if s.doubt = cmp.Or(s.DemandDoubt, s.doubt); s.Measured {
			check(s)
		}
	})
}

// onDecision is onRoutes, for the workloads that reach the scheduler.
func onDecision(check func(subject)) func(*rule.Pass) {
	return onDemand(func(s subject) {
		if s.Decision != nil {
			check(s)
		}
	})
}

// refusef reports what keeps a workload out: an error if that is certain, and else a warning.
func (s subject) refusef(certain bool, at rule.Place, format string, args ...any) *rule.Finding {
	p, message := s.On(at.Object), phrase.Sentence(fmt.Sprintf(format, args...))
	if certain && s.doubt == "" {
		return p.Errorf(at.Path, "%s", message)
	}
	s.Conclude(report.Skipped)
	f := p.Warnf(at.Path, "%s", message)
	if s.doubt != "" {
		f.Addf("%s", s.doubt)
	}
	return f
}

// here is a place in the object being checked.
func (s subject) here(path rule.Path) rule.Place { return rule.Place{Object: s.Object, Path: path} }

// inQueue is a place in the route's ClusterQueue.
func (s subject) inQueue(path rule.Path) rule.Place {
	return rule.Place{Object: s.Queue.Object, Path: path}
}

// seeConfig points a finding at Kueue's Configuration, if the input has one.
func (s subject) seeConfig(f *rule.Finding) {
	if source := s.Config.Source; source.Object != nil {
		f.See(source.Object, source.Path, "Kueue's Configuration")
	}
}

// staysHeld says what becomes of a job without a Workload. The article is "the" or "this".
func (s subject) staysHeld(article string) string {
	if s.Workload.SuspendPath == "" {
		return fmt.Sprintf("%s %s waits at Kueue's scheduling gate", article, s.Kind.Kind)
	}
	return fmt.Sprintf("%s %s stays suspended", article, s.Kind.Kind)
}

// setNoun is what the object calls a pod set.
func (s subject) setNoun() string { return route.SetNoun(s.Workload) }

func resourceNames(resources []corev1.ResourceName) []string {
	names := make([]string, len(resources))
	for i, name := range resources {
		names[i] = string(name)
	}
	return names
}
