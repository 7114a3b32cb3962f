package children

import (
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/children/controller"
)

// blameName moves the errors about a Job's generated job-name labels to the name that they copy.
func blameName(errs field.ErrorList, job *batchv1.Job) field.ErrorList {
	nameInvalid := slices.ContainsFunc(errs, func(err *field.Error) bool { return err.Field == "metadata.name" })
	return slices.DeleteFunc(errs, func(err *field.Error) bool {
		copied := err.Field == "spec.template.labels" && err.BadValue == any(job.Name)
		if copied || err.Field == "metadata.name" {
			err.Field = string(controller.NamePath(&job.ObjectMeta))
		}
		return copied && nameInvalid
	})
}
