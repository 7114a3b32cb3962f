package job

import (
	"fmt"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/job/jobcontroller"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

var completionsMissing = &rule.Rule{
	ID:      "completions-missing",
	Stage:   rule.Children,
	Summary: "An Indexed Job sets parallelism but not completions. JobSet makes Jobs Indexed by default.",
	Advice:  "Add completions, usually equal to parallelism.",
	Explains: []string{
		"spec.completions: Required value: when completion mode is Indexed",
		// With a successPolicy as well, the API server's validation panics.
		"creation failed with error: Post */jobs*: stream error: *INTERNAL_ERROR",
	},
	Reword: inJobs(func(p *rule.Pass, job *batchv1.Job, problem rule.Problem) bool {
		if !problem.Path.Is("spec.completions") || problem.Type != field.ErrorTypeRequired {
			return false
		}
		cause := "JobSet makes this an Indexed Job, which needs completions."
		if p.Wrote("spec.completionMode") {
			cause = "An Indexed Job needs completions."
		}
		count := max(1, *job.Spec.Parallelism)
		p.Errorf("spec.parallelism", "%s Add \"completions: %d\" to match parallelism.", cause, count).DependsOn("spec.completionMode").
			SafeFix(fmt.Sprintf("Add completions: %d", count), manifest.Set(problem.Path, int64(count)))
		return true
	}),
}

var indexedModeRequired = &rule.Rule{
	ID:       "indexed-mode-required",
	Stage:    rule.Children,
	Summary:  "A NonIndexed Job sets a field that counts by index.",
	Advice:   "Make the Job Indexed, or remove the field.",
	Explains: []string{"requires indexed completion mode"},
	Reword: inJobs(func(p *rule.Pass, job *batchv1.Job, problem rule.Problem) bool {
		if !strings.HasPrefix(problem.Detail, "requires indexed completion mode") {
			return false
		}
		// A mode that is misspelt has its own finding, and maxFailedIndexes goes with backoffLimitPerIndex.
		if *job.Spec.CompletionMode != batchv1.NonIndexedCompletion || problem.Path.Last() == "maxFailedIndexes" {
			return true
		}
		p.Errorf(problem.Path, "%s works only in an Indexed Job, and this one is NonIndexed. Set completionMode: Indexed, or remove it.", problem.Path.Name()).
			AtKey().DependsOn("spec.completionMode").Fix("Make the Job Indexed", MakeIndexed(job)...)
		return true
	}),
}

var perIndexLimitMissing = &rule.Rule{
	ID:       "backoff-per-index-missing",
	Stage:    rule.Children,
	Summary:  "maxFailedIndexes or the action FailIndex is used without backoffLimitPerIndex.",
	Advice:   "Add backoffLimitPerIndex to the Job.",
	Explains: []string{"backoffLimitPerIndex: Required value: when maxFailedIndexes is specified", "requires the backoffLimitPerIndex to be set"},
	Reword: inJobs(func(p *rule.Pass, job *batchv1.Job, problem rule.Problem) bool {
		const limit rule.Path = "spec.backoffLimitPerIndex"
		path, subject := problem.Path, "The action FailIndex"
		if problem.Type == field.ErrorTypeRequired && path.Is(limit) {
			path, subject = "spec.maxFailedIndexes", "maxFailedIndexes"
		} else if !strings.HasPrefix(problem.Detail, "requires the backoffLimitPerIndex") {
			return false
		}
		f := p.Errorf(path, "%s needs backoffLimitPerIndex, without which no index fails on its own. Add it to the Job's spec.", subject).DependsOn(limit)
		if jobcontroller.Indexed(&job.Spec) {
			f.Fix("Add backoffLimitPerIndex: 0", manifest.Set(limit, int64(0)))
		} else {
			f.Addf("It also needs completionMode: Indexed.")
		}
		return true
	}),
}

// MakeIndexed is the fix for a Job that must number its Pods.
func MakeIndexed(job *batchv1.Job) []manifest.Change {
	changes := []manifest.Change{manifest.Set("spec.completionMode", string(batchv1.IndexedCompletion))}
	if job.Spec.Completions == nil {
		changes = append(changes, manifest.Set("spec.completions", int64(*job.Spec.Parallelism)))
	}
	return changes
}
