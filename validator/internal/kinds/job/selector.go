package job

import (
	"maps"
	"slices"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/apiserver"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

const selectorPath rule.Path = "spec.selector"

var jobSelector = &rule.Rule{
	ID:      "job-selector",
	Stage:   rule.Children,
	Summary: "A Job sets its own selector, or a label that Kubernetes generates for it.",
	Advice:  "Remove the selector and the controller-uid and job-name labels.",
	Explains: []string{
		"`selector` not auto-generated",
		"`selector` does not match template `labels`",
		"spec.template.metadata.labels[*controller-uid]: Invalid value: *must be",
		"spec.template.metadata.labels[*job-name]: Invalid value: *must be",
		"spec.selector: Required value",
	},
	Reword: inJobs(func(p *rule.Pass, job *batchv1.Job, problem rule.Problem) bool {
		_, generated := apiserver.GeneratedLabels(job)[problem.Path.Last()]
		wrongLabel := generated && problem.Path.Parent().Is(templateLabels) && strings.HasPrefix(problem.Detail, "must be '")
		absent := problem.Path.Is(selectorPath) && problem.Type == field.ErrorTypeRequired
		if !wrongLabel && !absent && !strings.HasPrefix(problem.Detail, "`selector`") {
			return false
		}
		var f *rule.Finding
		switch manual := ptr.Deref(job.Spec.ManualSelector, false); {
		case manual && job.Spec.Selector == nil:
			f = p.Errorf("spec.manualSelector", "With manualSelector: true the Job needs a selector. Remove manualSelector, and Kubernetes generates one.").
				Fix("Remove manualSelector", manifest.Remove("spec.manualSelector"))
		case manual:
			f = p.Errorf(selectorPath, "The selector %s does not match the Pod template's labels. "+
				"Add those labels to the template, or remove selector and manualSelector.",
				phrase.Value(metav1.FormatLabelSelector(job.Spec.Selector))).AtKey()
		default:
			f = reportHandWritten(p, job)
		}
		f.DependsOn(selectorPath, templateLabels, "spec.manualSelector", "metadata.name")
		return true
	}),
}

func reportHandWritten(p *rule.Pass, job *batchv1.Job) *rule.Finding {
	written := generatedYetWritten(p, job)
	if len(written) == 0 || written[0] == selectorPath {
		return p.Errorf(selectorPath, "Kubernetes generates a Job's selector from its uid, and refuses this one. "+
			"Remove it, with any controller-uid and job-name labels of the Pod template.").AtKey().
			Fix("Remove the selector", removals(written)...)
	}
	return p.Errorf(written[0], "Kubernetes sets the label %s itself, for each Job, and refuses another value. Remove it from the Pod template.",
		written[0].Last()).
		Fix("Remove the generated labels", removals(written)...)
}

// generatedYetWritten lists the selector and the labels that the text gives, though a server would generate them.
func generatedYetWritten(p *rule.Pass, job *batchv1.Job) []rule.Path {
	paths := []rule.Path{selectorPath}
	for _, key := range slices.Sorted(maps.Keys(apiserver.GeneratedLabels(job))) {
		paths = append(paths, templateLabels.Key(key))
	}
	return slices.DeleteFunc(paths, func(path rule.Path) bool { return !p.Wrote(path) })
}

func removals(paths []rule.Path) []manifest.Change {
	changes := make([]manifest.Change, len(paths))
	for i, path := range paths {
		changes[i] = manifest.Remove(path)
	}
	return changes
}

var jobExportReapplied = &rule.Rule{
	ID:       "job-export-not-reusable",
	Stage:    rule.Apply,
	Warning:  true,
	Summary:  "A Job that kubectl printed holds its own uid in its selector, so it applies only while that Job exists.",
	Advice:   "To run it again, remove the uid, the resourceVersion, the selector and the generated labels.",
	Explains: []string{"spec.template.metadata.labels[*controller-uid]: Invalid value: *must be"},
	Check: rule.OnCreate(func(p *rule.Pass, job *batchv1.Job) {
		if p.InCluster() == nil || metav1.GetControllerOf(job) != nil || ptr.Deref(job.Spec.ManualSelector, false) || !p.Wrote(selectorPath) {
			return
		}
		identity := slices.DeleteFunc([]rule.Path{"metadata.uid", "metadata.resourceVersion"}, func(path rule.Path) bool { return !p.Wrote(path) })
		p.Warnf(selectorPath, "This Job was checked as it stands in its cluster. Its selector holds its uid, so it is refused as a new Job. "+
			"To run it again, remove the uid, the selector and the controller-uid and job-name labels.").AtKey().
			Fix("Make it a new Job", removals(append(identity, generatedYetWritten(p, job)...))...)
	}),
}
