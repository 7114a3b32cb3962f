package queuerules

import (
	"fmt"
	"slices"

	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/queuerules/route"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/quota"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// draw returns a workload's route as the report shows it.
func (s subject) draw() *report.Route {
	drawn := &report.Route{Hops: []report.Hop{hop[api.LocalQueue](s, s.Namespace, s.QueueName)}}
	if s.ClusterQueue == nil {
		return drawn
	}
	if route.Stopped(stopPolicy(s.LocalQueue.Target)) {
		drawn.Hops[0].Problem = "on hold"
	}
	if drawn.Hops = append(drawn.Hops, hop[api.ClusterQueue](s, "", s.ClusterQueue.Name)); s.Queue == nil {
		return drawn
	}
	drawn.Hops[1].Problem = s.queueProblem()
	for _, name := range s.Queue.Cohorts {
		cohort := hop[api.Cohort](s, "", name)
		cohort.Problem = "" // A cohort needs no object.
		drawn.Hops = append(drawn.Hops, cohort)
	}
	if s.Decision != nil {
		for _, set := range s.Sets {
			drawn.PodSets = append(drawn.PodSets, s.drawPodSet(set.PodSet))
		}
	}
	return drawn
}

func hop[T any](s subject, namespace, name string) report.Hop {
	index := rule.IndexOf[T](s.Input)
	drawn := report.Hop{Kind: index.Kind, Name: name, Problem: "not in the input"}
	if o := rule.Lookup[T](s.Pass, namespace, name); o != nil {
		drawn.At, drawn.Problem = new(o.Range(rule.NamePath)), ""
	} else if route.Complete(s.Input) && !route.MayHide(index) {
		drawn.Problem = "does not exist"
	}
	return drawn
}

func (s subject) queueProblem() string {
	switch {
	case route.Stopped(s.Queue.Spec.StopPolicy):
		return "on hold"
	case s.Queue.Inactive && s.Doubt == "":
		return "inactive"
	case s.Queue.Spec.NamespaceSelector == nil:
		return "selects no namespace"
	case len(s.Selection.Unmet) > 0:
		return "does not select the namespace"
	}
	return ""
}

func (s subject) drawPodSet(set *scheduler.PodSet) report.PodSetRoute {
	d := s.Decision
	drawn := report.PodSetRoute{Name: set.Name, Pods: d.Count(set)}
	if drawn.Pods < set.Count {
		drawn.Wanted = set.Count
	}
	uncovered := d.Snapshot.Uncovered(set)
	for _, c := range d.Choices {
		if !d.Serves(c, set) {
			continue
		}
		for _, t := range c.Trials {
			fit := s.drawTrial(c, t, set)
			fit.Assigned = t == c.Chosen && fit.Problem == "" && len(uncovered) == 0
			drawn.Flavors = append(drawn.Flavors, fit)
		}
	}
	if len(uncovered) > 0 {
		drawn.Problem = fmt.Sprintf("ClusterQueue %q does not cover %s", s.Queue.Name, phrase.And(resourceNames(uncovered)))
	} else if m := d.Misplaced; m != nil && m.Flavor == nil && m.Workers == set {
		drawn.Problem = s.misplacement().problem
	}
	return drawn
}

func (s subject) drawTrial(c *scheduler.Choice, t *scheduler.Trial, set *scheduler.PodSet) report.FlavorFit {
	d, queue, fit := s.Decision, s.Decision.Snapshot.Queue, report.FlavorFit{Name: t.Name}
	if o := s.FlavorOf(t.Flavor).Object; o != nil {
		fit.At = new(o.Range(rule.NamePath))
	}
	switch m := d.Misplaced; {
	case t.Mismatch != nil:
		fit.Problem = s.mismatchOf(t).problem
	case len(t.Short) > 0:
		fit.Problem = "too little " + phrase.And(resourceNames(t.Short))
	case m != nil && m.Flavor == t.Flavor && slices.Contains(m.Sets(), set):
		fit.Problem = s.misplacement().problem
	}
	// The sets of a group are tried as one, and drawn as if they came in turn.
	earlier := quota.Amounts{}
	earlier.Add(t.Earlier, 1)
	for _, other := range c.Sets[:slices.Index(c.Sets, set)] {
		earlier.Add(queue.Charged(other), d.Count(other))
	}
	charged := queue.Charged(set)
	for _, name := range charged.Names() {
		if !queue.Covers(c.ResourceGroup, name) {
			continue
		}
		key, need := t.Key(name), charged[name].Times(d.Count(set))
		nominal, capacity := queue.Path[0].Quota(key), queue.Path.Capacity(key)
		fit.Resources = append(fit.Resources, report.ResourceFit{
			Name: string(name), Demand: s.Amount(key, need), Earlier: s.Amount(key, earlier[name]),
			Nominal: s.Amount(key, nominal), Borrowable: s.Amount(key, capacity-nominal), Fits: need.Plus(earlier[name]) <= capacity,
		})
	}
	return fit
}
