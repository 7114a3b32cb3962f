// Package route follows a workload to its ClusterQueue, works out what it requests, and asks the scheduler.
// It follows the references of Kueue's own objects in the same way. It reports nothing: rules read a Route.
package route

import (
	"fmt"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
)

const specPath rule.Path = "spec"

// Route is what the input says of the way from one workload, or one queue object, to a ClusterQueue and all that it needs.
type Route struct {
	Config *kueue.Config
	// Doubt, if set, is a sentence on why no refusal is certain.
	Doubt string

	// References are those that were followed from queue to queue, in order.
	References []*Reference
	// Queue is nil if the way ends before a ClusterQueue.
	Queue      *ClusterQueue
	Parameters []*Parameters
	// Cycle lists cohorts that are each other's ancestors.
	Cycle []string

	// Gaps are what cannot be decided. Absent lists the objects that the input lacks, and AbsentAt is where the first came up.
	Gaps     []rule.Gap
	Absent   []Absence
	AbsentAt rule.Path

	// Workload is nil on the route of a queue object, as is all that follows.
	Workload *workload.Workload
	// Queued is set if Kueue has, or may have, to decide on the workload. If it does not, Ignored may say why.
	Queued  bool
	Ignored Ignored
	// Usage is set for a Workload that IsUsage. Rules leave it alone.
	Usage bool
	// Prebuilt is set for a job that brings its own Workload. Its route ends there.
	Prebuilt bool
	// Unnamed is set if the workload certainly names no queue.
	Unnamed   bool
	QueueName string
	QueuePath rule.Path
	// Each of these is nil if the way ends sooner, or the workload names no such class.
	LocalQueue, ClusterQueue, PriorityClass *Reference
	Selection                               Selection

	Sets []*PodSet
	// Measured is set once the Sets' requests are known. DemandDoubt, if set, is a sentence on why Kueue may count otherwise.
	Measured    bool
	DemandDoubt string
	// ClaimTemplates are those that the Pods name, and RefusedClaims the claims for which Kueue sets the workload aside.
	ClaimTemplates []*Reference
	RefusedClaims  []RefusedClaim
	// Limits are the items of the namespace's LimitRanges.
	Limits []Limit
	// Decision is the scheduler's with every queue empty, or nil if it could not be asked.
	Decision *scheduler.Decision
}

// resolver fills a Route in.
type resolver struct {
	*rule.Pass
	*Route
}

// Of returns a route for each of an object's workloads, or the one of a queue object. It is worked out once.
func Of(p *rule.Pass) []*Route {
	if p.Kind == nil || p.Parent != nil || !p.Input.Cluster.In(kueue.AnyRelease) {
		return nil
	}
	return rule.Once(p, func(p *rule.Pass) []*Route { return resolve(p, false) })
}

// Requeued is Of, for an object that may have its quota already: it gives the way that it would take after an eviction.
func Requeued(p *rule.Pass) []*Route { return resolve(p, true) }

func resolve(p *rule.Pass, requeued bool) (routes []*Route) {
	start := func() *resolver {
		routes = append(routes, &Route{Config: kueue.ConfigOf(p)})
		return &resolver{p, routes[len(routes)-1]}
	}
	if follow := queueObject(p.Object); follow != nil {
		follow(start())
	}
	for _, job := range kueue.JobsOf(p) {
		start().resolveJob(job)
	}
	for i, w := range p.Workloads() {
		if w.Submitted != nil {
			start().resolveSubmitted(&p.Workloads()[i], requeued)
		}
	}
	return routes
}

func (r *resolver) here(path rule.Path) rule.Place { return rule.Place{Object: r.Object, Path: path} }

func (r *resolver) skipf(path rule.Path, format string, args ...any) {
	r.Gaps = append(r.Gaps, rule.Gap{Place: r.here(path), Reason: fmt.Sprintf(format, args...)})
}
