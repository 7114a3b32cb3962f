package job

import (
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/apiserver"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/job/jobcontroller"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/podrules"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

func validate(p *rule.Pass) field.ErrorList {
	job := p.View.(*batchv1.Job)
	var errs field.ErrorList
	if old, exists := p.InCluster().(*batchv1.Job); exists {
		if errs = apiserver.UpdateJob(job, old); len(errs) == 0 {
			noteResize(p, old, job)
		}
	} else {
		errs = apiserver.CreateJob(job)
	}
	return slices.DeleteFunc(blameName(errs, job), func(err *field.Error) bool {
		// Labels that are inherited from the template have their errors there.
		return err.Field == string(jobLabels) && p.Parent == nil && p.Origin != nil
	})
}

// blameName moves the errors about a Job's generated job-name labels to the name that they copy.
// Where the name is invalid in itself, that is the one error.
func blameName(errs field.ErrorList, job *batchv1.Job) field.ErrorList {
	nameInvalid := slices.ContainsFunc(errs, func(err *field.Error) bool { return err.Field == "metadata.name" && !podrules.MadeFromName(err) })
	return slices.DeleteFunc(errs, func(err *field.Error) bool {
		if err.Field == "spec.template.labels" && apiserver.Scalar(err.BadValue) == job.Name {
			err.Field, err.Origin = "metadata.name", podrules.LabelOrigin
		}
		if err.Field == "metadata.name" {
			err.Field = string(jobcontroller.NamePath(&job.ObjectMeta))
		}
		return nameInvalid && podrules.MadeFromName(err)
	})
}
