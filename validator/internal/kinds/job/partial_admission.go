package job

import (
	"fmt"
	"strconv"

	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/utils/ptr"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue/jobwebhook"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

const (
	equalCompletionsPath = rule.AnnotationsPath + "[" + kueue.EqualCompletionsAnnotation + "]"
	parallelismPath      = specPath + ".parallelism"
	completionsPath      = specPath + ".completions"
	completionModePath   = specPath + ".completionMode"
)

var minParallelismInvalid = &rule.Rule{
	ID: "min-parallelism-invalid", Stage: rule.Apply, Releases: kueue.AnyRelease,
	Summary: "A Job's job-min-parallelism is not a whole number from 1 that is below its number of Pods.",
	Advice:  "Give a number between 1 and one less than parallelism, or remove the annotation.",
	Explains: []string{
		"job-min-parallelism]: Invalid value: *: should be between 0 and",
		"job-min-parallelism]: Invalid value: *: strconv.Atoi",
	},
	Check: jobwebhook.WithAnnotation(kueue.MinParallelismAnnotation, func(p *rule.Pass, job *kueue.Job, value string) {
		if !jobwebhook.ChecksMinParallelism(p, job) {
			return
		}
		set, name := &job.PodSets[0], kueue.Short(kueue.MinParallelismAnnotation)
		var f *rule.Finding
		// Kueue compares the number after cutting it to 32 bits.
		switch least, err := strconv.ParseInt(value, 10, 64); {
		case err != nil || least < 1:
			f = p.Errorf(kueue.MinParallelismPath, "%s is %s. Give the fewest Pods that the Job can start with, a whole number from 1.", name, phrase.Value(value))
		case int32(least) < set.PerReplica:
			return
		case set.PerReplica < 2:
			f = p.Errorf(kueue.MinParallelismPath, "%s is %d, but the Job runs %s at once, so there is nothing to reduce. "+
				"Remove the annotation, or raise parallelism and completions.",
				name, least, jobwebhook.Arithmetic(set)).DependsOn(set.CountPaths...)
		default:
			f = p.Errorf(kueue.MinParallelismPath, "%s is %d, but it must be below the %s that the Job runs at once. "+
				"Use 1 to %d, or remove it to admit the Job only whole.",
				name, least, jobwebhook.Arithmetic(set), set.PerReplica-1).DependsOn(set.CountPaths...)
		}
		f.Fix("Remove the annotation", manifest.Remove(kueue.MinParallelismPath))
	}),
}

var equalCompletionsInvalid = &rule.Rule{
	ID: "equal-completions-invalid", Stage: rule.Apply, Releases: kueue.AnyRelease,
	Summary: "A Job has job-completions-equal-parallelism, but the value is no boolean, the Job is not Indexed, or the two numbers differ.",
	Advice:  `Set it to "true" only on an Indexed Job whose completions equal its parallelism.`,
	Explains: []string{
		"job-completions-equal-parallelism]: Invalid value: *: strconv.ParseBool",
		"should not be enabled for NonIndexed jobs",
		"should be equal to parallelism when * annotation is true",
	},
	Check: jobwebhook.WithAnnotation(kueue.EqualCompletionsAnnotation, func(p *rule.Pass, _ *kueue.Job, value string) {
		job, ok := p.View.(*batchv1.Job)
		if !ok {
			return
		}
		name := kueue.Short(kueue.EqualCompletionsAnnotation)
		enabled, err := strconv.ParseBool(value)
		if err != nil {
			p.Errorf(equalCompletionsPath, `%s is %s. Use "true" or "false".`, name, phrase.Value(value))
		}
		if !enabled {
			return
		}
		if ptr.Deref(job.Spec.CompletionMode, batchv1.NonIndexedCompletion) == batchv1.NonIndexedCompletion {
			p.Errorf(equalCompletionsPath, `%s works only on an Indexed Job. Set "completionMode: Indexed", or remove the annotation.`, name).
				DependsOn(completionModePath).Fix("Remove the annotation", manifest.Remove(equalCompletionsPath))
		}
		if parallelism := ptr.Deref(job.Spec.Parallelism, 1); parallelism != ptr.Deref(job.Spec.Completions, 1) {
			p.Errorf(completionsPath, `With %s, completions must equal parallelism. Set "completions: %d".`, name, parallelism).
				DependsOn(parallelismPath).See(p.Object, equalCompletionsPath, "the annotation is here").
				Fix(fmt.Sprintf("Set completions to %d", parallelism), manifest.Set(completionsPath, int64(parallelism)))
		}
	}),
}

func isTrue(value string) bool {
	parsed, _ := strconv.ParseBool(value)
	return parsed
}

func checkPartialAdmissionUpdate(p *rule.Pass, u jobwebhook.Update) {
	old, updated := p.Old.View.(*batchv1.Job), p.View.(*batchv1.Job)
	_, partial := old.Annotations[kueue.MinParallelismAnnotation]
	if was, is := ptr.Deref(old.Spec.Parallelism, 1), ptr.Deref(updated.Spec.Parallelism, 1); partial && was != is && u.WasRunning != jobwebhook.No {
		refusal := fmt.Sprintf("With %s, parallelism cannot change from %d to %d", kueue.Short(kueue.MinParallelismAnnotation), was, is)
		u.Refuse(p, u.WasRunning, parallelismPath, refusal, jobwebhook.SuspendFirstAdvice).
			Fix(fmt.Sprintf("Restore %d", was), manifest.Set(parallelismPath, int64(was)))
	}
	was, is := old.Annotations[kueue.EqualCompletionsAnnotation], updated.Annotations[kueue.EqualCompletionsAnnotation]
	if running := min(u.WasRunning, u.IsRunning); isTrue(was) != isTrue(is) && running != jobwebhook.No {
		refusal := jobwebhook.CannotChange(kueue.EqualCompletionsAnnotation, was, is)
		jobwebhook.OfferUndo(u.Refuse(p, running, equalCompletionsPath, refusal, jobwebhook.SuspendAdvice), was)
	}
}
