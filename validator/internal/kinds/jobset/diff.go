package jobset

import (
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/runtime"
	jobsetapi "sigs.k8s.io/jobset/api/jobset/v1alpha2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/apiserver"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/fieldpath"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/schema"
)

// diff compares two Go values as the webhook does, by meaning, and returns where they differ.
func diff[T any](path rule.Path, old, updated *T) []fieldpath.Difference {
	if equality.Semantic.DeepEqual(old, updated) {
		return nil
	}
	// An API type always converts.
	before, _ := runtime.DefaultUnstructuredConverter.ToUnstructured(old)
	after, _ := runtime.DefaultUnstructuredConverter.ToUnstructured(updated)
	all := path.Diff(before, after)
	if unequal := slices.DeleteFunc(slices.Clone(all), apiserver.SameQuantity); len(unequal) > 0 {
		return unequal
	}
	return all
}

// A jobChange is one difference in a replicated job that an update keeps. Its path is relative to the job.
type jobChange struct {
	fieldpath.Difference
	oldIndex, newIndex int
}

// jobChanges compares each replicated job with the old one of its name or, if it was renamed, of its place.
func jobChanges(p *rule.Pass, old, js *jobsetapi.JobSet) []jobChange {
	var changes []jobChange
	for i, was := range predecessors(old, js) {
		if was < 0 {
			continue
		}
		differences := diff("", &old.Spec.ReplicatedJobs[was], &js.Spec.ReplicatedJobs[i])
		for _, d := range append(differences, changesBeyondView(p, was, i)...) {
			changes = append(changes, jobChange{d, was, i})
		}
	}
	return changes
}

// predecessors gives, for each replicated job, the index of the old one that it continues, or -1.
func predecessors(old, js *jobsetapi.JobSet) []int {
	before, after := positions(old), positions(js)
	indices := make([]int, len(js.Spec.ReplicatedJobs))
	for i, name := range jobNames(js) {
		was, kept := before[name]
		if !kept {
			was = -1
			if i < len(old.Spec.ReplicatedJobs) {
				if _, moved := after[old.Spec.ReplicatedJobs[i].Name]; !moved {
					was = i
				}
			}
		}
		indices[i] = was
	}
	return indices
}

// changesBeyondView finds changes to the fields of a release that is newer than the view's Go type.
func changesBeyondView(p *rule.Pass, oldIndex, newIndex int) []fieldpath.Difference {
	linked := release.JobSet.Default()
	if p.Input.Cluster.Of(release.JobSet).Minor <= linked.Minor {
		return nil
	}
	known := schema.OfRelease(linked)[0].At(jobPath(0))
	before, _ := jobPath(oldIndex).Get(p.Old.Value)
	after, _ := jobPath(newIndex).Get(p.Value)
	return slices.DeleteFunc(rule.Path("").Diff(before, after), func(d fieldpath.Difference) bool { return known.At(d.Path) != nil })
}
