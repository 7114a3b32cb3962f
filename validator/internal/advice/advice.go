// Package advice warns of what a cluster accepts and runs, but not as its author meant.
package advice

import (
	"iter"
	"slices"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
)

// Package holds the rules.
var Package = rule.Package{Rules: []*rule.Rule{queueNameAnnotation, queueLabelMisplaced, keyMisplaced, keyMisspelt, millibytes, fqdnTooLong,
	tpuTopologyMismatch}}

// podSetsOf yields the pod sets that the object's author wrote. A Workload's are a copy that Kueue made.
func podSetsOf(p *rule.Pass) iter.Seq[*workload.PodSet] {
	if workloads := p.Workloads(); len(workloads) > 0 && workloads[0].Submitted != nil {
		return slices.Values([]*workload.PodSet(nil))
	}
	return p.PodSets()
}
