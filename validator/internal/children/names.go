package children

import (
	"fmt"
	"slices"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	jobset "sigs.k8s.io/jobset/api/jobset/v1alpha2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/children/controller"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

const longestLabel = validation.DNS1123LabelMaxLength

// nameParts are the fields from which controllers make names and label values.
var nameParts = []rule.Path{
	"metadata.name", "metadata.generateName", "metadata.namespace", "spec.network.subdomain", "spec.coordinator",
	"spec.replicatedJobs[*].name", "spec.replicatedJobs[*].groupName", "spec.volumeClaimPolicies[*].templates[*].metadata.name",
}

var generatedName = &rule.Rule{
	ID:      "generated-name-invalid",
	Stage:   rule.Children,
	Summary: "A name is accepted, but a host name, label or volume name that is made from it is not.",
	Advice:  "Shorten the name, and use only lower-case letters, digits and hyphens.",
	Explains: []string{
		"will not able to create pod with invalid DNS label",
		"spec.template.labels: Invalid value: *: must be no more than 63",
		"spec.template.spec.nodeSelector: Invalid value: *: must be no more than 63",
		"Job.batch * is invalid: *metadata.labels: Invalid value: *: must be no more than 63",
		"spec.template.spec.volumes[*].name: Invalid value: *must not contain dots",
		"Service * is invalid: *metadata.name: Invalid value",
	},
	Reword: func(p *rule.Pass, problem rule.Problem) bool {
		_, isJob := p.View.(*batchv1.Job)
		if !slices.ContainsFunc(nameParts, p.Written(problem.Path).Within) || p.Parent == nil && (!isJob || !madeFromName(problem.Error)) {
			return false
		}
		follows := nameFaulted(p)
		use, made := nameUse(p, problem)
		f := p.Errorf(problem.Path, "%s would be %s, %s", use, phrase.Value(made), nameFault(made, problem))
		f.Dropped = f.Dropped || follows
		return true
	},
}

const (
	hostNameDetail = "will not able to create pod with invalid DNS label: "
	labelOrigin    = "job-name label"
)

func madeFromName(err *field.Error) bool {
	return strings.HasPrefix(err.Detail, hostNameDetail) || err.Origin == labelOrigin
}

// blameName moves the errors about a Job's generated job-name labels to the name that they copy.
// Where the name is invalid in itself, that is the one error.
func blameName(errs field.ErrorList, job *batchv1.Job) field.ErrorList {
	nameInvalid := slices.ContainsFunc(errs, func(err *field.Error) bool { return err.Field == "metadata.name" && !madeFromName(err) })
	return slices.DeleteFunc(errs, func(err *field.Error) bool {
		if err.Field == "spec.template.labels" && scalar(err.BadValue) == job.Name {
			err.Field, err.Origin = "metadata.name", labelOrigin
		}
		if err.Field == "metadata.name" {
			err.Field = string(controller.NamePath(&job.ObjectMeta))
		}
		return nameInvalid && madeFromName(err)
	})
}

// nameFaulted reports whether a part of the object's generated names is unknown, or has been refused.
// One bad name spoils a dozen labels, and which of its parts is blamed is a matter of taste.
func nameFaulted(p *rule.Pass) bool {
	for _, f := range slices.Backward(p.Findings) {
		if f.Object != p.Object && f.Object != p.Parent {
			break
		}
		if f.Rule == p.Rule && !f.Dropped {
			return true
		}
	}
	own := replicatedJobOf(p)
	return slices.ContainsFunc(nameParts, func(part rule.Path) bool {
		if part.Within(controller.ReplicatedJobs) && own != "" {
			part = own.Child(part.Last())
		}
		return !p.Root().Readable(part)
	}) || slices.ContainsFunc(applyErrors(p), func(refused rule.Path) bool { return slices.ContainsFunc(nameParts, refused.Within) })
}

// nameUse says what was made from the name, and what it came to.
func nameUse(p *rule.Pass, problem rule.Problem) (use, made string) {
	made = scalar(problem.BadValue)
	switch hostName, isHostName := strings.CutPrefix(problem.Detail, hostNameDetail); {
	case isHostName:
		return "The last Pod's host name", hostName
	case problem.Origin == labelOrigin:
		return "The job-name label of its Pods", made
	case problem.Path.Last() == jobset.NamespacedJobKey:
		return "The node selector that JobSet makes from the namespace and the Job's name", made
	case holdsLabels(problem.Path.Parent()):
		return "The label " + problem.Path.Last(), made
	case problem.Path.EndsWith("volumes[*].name"):
		return "The name of the volume for this claim", made
	case problem.Path.Last() == "subdomain":
		return "The Pods' subdomain", made
	}
	return "The name of its " + p.Kind.Kind, made
}

func nameFault(made string, problem rule.Problem) string {
	switch {
	case len(made) > longestLabel:
		return fmt.Sprintf("which has %d characters; the limit is %d. Shorten the name, to take %d off.", len(made), longestLabel, len(made)-longestLabel)
	case strings.Contains(made, ".") && problem.Origin != labelOrigin && !holdsLabels(problem.Path.Parent()):
		return "which may not hold a dot. Use hyphens in the name."
	}
	return "which is not valid. Use lower-case letters, digits and hyphens, with a letter or digit at each end."
}
