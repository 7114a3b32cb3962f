package apiserver

import (
	_ "embed"
	"slices"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/kubernetes/pkg/apis/batch"
	batchdefaults "k8s.io/kubernetes/pkg/apis/batch/v1"
	batchvalidation "k8s.io/kubernetes/pkg/apis/batch/validation"
	"k8s.io/kubernetes/pkg/apis/core"
	"k8s.io/utils/ptr"
)

//go:generate go run ./timezones

// timeZones has a name on each line. A browser has no time zone database for Go to read, and the names alone are a fortieth of one.
//
//go:embed time_zones.txt
var timeZones string

// TimeZones lists the names that a CronJob's timeZone can have.
func TimeZones() []string { return strings.Fields(timeZones) }

// CronJob returns what a server would say against a CronJob, which is new if old is nil.
func CronJob(written, old *batchv1.CronJob) field.ErrorList {
	errs := strategy[batchv1.CronJob, batch.CronJob]{
		setDefaults: defaultCronJob, convert: batchdefaults.Convert_v1_CronJob_To_batch_CronJob,
		template: func(cron *batch.CronJob) *core.PodTemplateSpec { return &cron.Spec.JobTemplate.Spec.Template },
		create:   batchvalidation.ValidateCronJobCreate, update: batchvalidation.ValidateCronJobUpdate,
	}.validate(written.DeepCopy(), old.DeepCopy())
	zone := written.Spec.TimeZone
	if zone != nil && (old == nil || !ptr.Equal(zone, old.Spec.TimeZone)) && !slices.Contains(TimeZones(), *zone) {
		errs = append(errs, field.Invalid(field.NewPath("spec", "timeZone"), *zone, "unknown time zone "+*zone))
	}
	return errs
}

// defaultCronJob also puts UTC for any time zone, so that validation reads no file.
func defaultCronJob(cron *batchv1.CronJob) {
	batchdefaults.SetObjectDefaults_CronJob(cron)
	if cron.Spec.TimeZone != nil {
		cron.Spec.TimeZone = new("UTC")
	}
	if _, times, found := CutTimeZone(cron.Spec.Schedule); found {
		cron.Spec.Schedule = "TZ=UTC " + times
	}
	dropUncountedSuccessPolicy(&cron.Spec.JobTemplate.Spec)
}

// CutTimeZone splits a schedule that starts with TZ= or CRON_TZ=.
func CutTimeZone(schedule string) (zone, times string, found bool) {
	rest, found := strings.CutPrefix(strings.TrimPrefix(schedule, "CRON_"), "TZ=")
	if !found {
		return "", schedule, false
	}
	zone, times, _ = strings.Cut(rest, " ")
	return zone, strings.TrimSpace(times), true
}
