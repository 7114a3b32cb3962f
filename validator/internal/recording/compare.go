package recording

import (
	"fmt"
	"slices"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

var (
	stages = []report.Stage{report.Apply, report.Children, report.Queue, report.Start}
	// failures holds the verdict for an error at each of the stages.
	failures = []report.Verdict{report.Rejected, report.ChildrenFail, report.NeverAdmitted, report.NeverStarts}
)

// Before reports whether a cluster comes to one stage before another.
func Before(a, b report.Stage) bool { return slices.Index(stages, a) < slices.Index(stages, b) }

// Comparison is the engine's answer beside the cluster's.
type Comparison struct {
	Recorded
	Report report.Report
}

// Compare runs the engine on a recorded case.
func Compare(r Recorded) Comparison { return Comparison{r, validator.Validate(r.Request)} }

// Asked is false for a case that the cluster could not be asked about.
func (c Comparison) Asked() bool { return c.Entry.Verdict != report.Unchecked }

// Errors returns the engine's errors at the stages that the cluster was asked about.
func (c Comparison) Errors() []report.Finding {
	return slices.DeleteFunc(slices.Clone(c.Report.Findings), func(f report.Finding) bool {
		return f.Severity != report.Error || Before(c.Entry.Through, f.Stage)
	})
}

// Verdict is the engine's, for the stages that the cluster was asked about.
func (c Comparison) Verdict() report.Verdict {
	if c.Report.Verdict == report.Unchecked {
		return report.Unchecked
	}
	errors := c.Errors()
	for i, stage := range stages {
		if slices.ContainsFunc(errors, func(f report.Finding) bool { return f.Stage == stage }) {
			return failures[i]
		}
	}
	return report.OK
}

// SameVerdict takes either of two failures that the cluster has shown.
func (c Comparison) SameVerdict() bool {
	verdict := c.Verdict()
	return verdict == c.Entry.Verdict || c.Entry.QueuedFirst && verdict == report.NeverAdmitted
}

// Difference is "" if the engine and the cluster agree. Otherwise it is the engine's verdict, OtherPodSets or OtherNow.
func (c Comparison) Difference() string {
	if !c.SameVerdict() {
		return string(c.Verdict())
	}
	for job, podSets := range c.Entry.Admitted {
		if !slices.Equal(podSets, c.podSets(job)) {
			return OtherPodSets
		}
	}
	if c.Busy && c.now() != c.Entry.Now {
		return OtherNow
	}
	return ""
}

// now is what the engine says of the JobSet in a busy cluster.
func (c Comparison) now() string {
	for _, o := range c.Report.Objects {
		if o.Kind == "JobSet" && o.Now != nil {
			var victims []string
			for _, victim := range o.Now.Victims {
				victims = append(victims, victim.Name)
			}
			return Now(o.Now.State, victims)
		}
	}
	return "nothing"
}

// Now words a state with its victims: "preempts run-1 run-2".
func Now(state report.State, victims []string) string {
	return strings.Join(append([]string{string(state)}, slices.Sorted(slices.Values(victims))...), " ")
}

// Explains reports whether one of the first three rules that a message leads to is one that the engine reports.
func (c Comparison) Explains(message string) bool {
	matches := validator.Explain(message, "")
	return slices.ContainsFunc(matches[:min(len(matches), 3)], func(m validator.Match) bool {
		return slices.ContainsFunc(c.Report.Findings, func(f report.Finding) bool { return f.Rule == m.Rule })
	})
}

// StatesCause reports whether a message gets an answer that is stated as its cause.
func StatesCause(message string) bool {
	return slices.ContainsFunc(validator.Explain(message, ""), func(m validator.Match) bool { return len(m.Details) > 0 })
}

// FalseError reports whether the engine finds an error at a stage that the cluster passed.
func (c Comparison) FalseError() bool {
	engine, cluster := slices.Index(failures, c.Verdict()), slices.Index(failures, c.Entry.Verdict)
	return engine >= 0 && (cluster < 0 || engine < cluster)
}

// podSets returns what the engine's routes give a job, in the form of Entry.Admitted.
func (c Comparison) podSets(job string) []string {
	var podSets []string
	for _, route := range c.Report.Routes {
		if o := c.Report.Objects[route.Object]; o.Kind+"/"+o.Name == job {
			podSets = append(podSets, PodSets(o.Kind, route)...)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(podSets)))
}

// PodSets returns what a route gives each pod set, in the words of PodSet.
func PodSets(kind string, route report.Route) []string {
	var podSets []string
	for _, podSet := range route.PodSets {
		var flavors []string
		for _, flavor := range podSet.Flavors {
			if flavor.Assigned {
				flavors = append(flavors, flavor.Name)
			}
		}
		podSets = append(podSets, PodSet(kind, podSet.Name, podSet.Pods, flavors))
	}
	return podSets
}

// PodSet words what a pod set got: "worker: 4 in spot, standard".
func PodSet(kind, name string, count int64, flavors []string) string {
	// Kueue names the pod sets of a Pod group by a hash.
	if kind == "Pod" {
		name = "pods"
	}
	if len(flavors) == 0 {
		return fmt.Sprintf("%s: %d", name, count)
	}
	return fmt.Sprintf("%s: %d in %s", name, count, strings.Join(slices.Compact(slices.Sorted(slices.Values(flavors))), ", "))
}

// String gives both answers, with their reasons.
func (c Comparison) String() string {
	lines := []string{fmt.Sprintf("the engine says %s, the cluster %s", c.Verdict(), c.Entry.Verdict)}
	for _, f := range c.Errors() {
		lines = append(lines, fmt.Sprintf("engine: %s, line %d: %s", f.Rule, f.Line, f.Message))
	}
	for _, message := range c.Entry.Messages() {
		lines = append(lines, "cluster: "+message)
	}
	for job, podSets := range c.Entry.Admitted {
		if ours := c.podSets(job); !slices.Equal(podSets, ours) {
			lines = append(lines, fmt.Sprintf("%s: the engine gives %q, Kueue %q", job, ours, podSets))
		}
	}
	if c.Busy {
		lines = append(lines, fmt.Sprintf("now: the engine says %q, Kueue %q", c.now(), c.Entry.Now))
	}
	return strings.Join(lines, "\n")
}
