package job

import (
	"slices"
	"strings"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/kubernetes/pkg/util/parsers"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/apiserver"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

const (
	schedulePath rule.Path = "spec.schedule"
	timeZonePath rule.Path = "spec.timeZone"
)

var scheduleInvalid = &rule.Rule{
	ID: "cron-schedule-invalid", Stage: rule.Apply,
	Summary: "A CronJob's schedule is not five cron fields, or names a day that never comes.",
	Advice:  `Give the minute, hour, day of the month, month and day of the week, as in "30 2 * * 1-5".`,
	Explains: []string{
		"spec.schedule: Invalid value", "expected exactly 5 fields, found", "spec.schedule: Invalid value: *: end of range (*) above maximum",
	},
	Check: rule.For(func(p *rule.Pass, cron *batchv1.CronJob) {
		_, times, _ := apiserver.CutTimeZone(cron.Spec.Schedule)
		schedule, err := parsers.ParseCronScheduleWithPanicRecovery("TZ=UTC " + times)
		// The search covers five years, and so a leap day.
		if err == nil && schedule.Next(time.Unix(0, 0)).IsZero() {
			p.Warnf(schedulePath, "The day that %s names never comes, so the CronJob creates no Job. To pause a CronJob, set suspend: true.", phrase.Value(times))
		}
	}),
	Reword: rule.Reword(func(p *rule.Pass, cron *batchv1.CronJob, problem rule.Problem) bool {
		if !problem.Path.Is(schedulePath) || problem.Type != field.ErrorTypeInvalid {
			return false
		}
		_, times, _ := apiserver.CutTimeZone(cron.Spec.Schedule)
		const form = "Give the minute (0-59), hour (0-23), day of the month, month and day of the week (0-6)."
		if !strings.HasPrefix(problem.Detail, "expected exactly 5 fields") {
			p.Errorf(schedulePath, "%s is not a cron schedule: %s. %s", phrase.Value(times), phrase.Shorten(problem.Detail), form)
			return true
		}
		fields := strings.Fields(times)
		f := p.Errorf(schedulePath, "%s has %s, and a CronJob's schedule has five. %s", phrase.Value(times), phrase.Count(len(fields), "field"), form)
		if len(fields) == 6 && times == cron.Spec.Schedule {
			shorter := strings.Join(fields[1:], " ")
			if _, err := parsers.ParseCronScheduleWithPanicRecovery("TZ=UTC " + shorter); err == nil {
				f.Fix("Drop the seconds", manifest.Set(schedulePath, shorter))
			}
		}
		return true
	}),
}

var timeZoneInvalid = &rule.Rule{
	ID: "cron-time-zone", Stage: rule.Apply,
	Summary: "A CronJob's time zone is inside its schedule, or is not a name from the time zone database.",
	Advice:  "Set timeZone to a name such as Europe/Paris or Etc/UTC.",
	Explains: []string{
		"spec.schedule: Invalid value: *: cannot use TZ or CRON_TZ in schedule, use timeZone field instead",
		"spec.schedule: Invalid value: *: cannot use both timeZone field and TZ or CRON_TZ in schedule",
		"spec.timeZone: Invalid value", "unknown time zone",
	},
	Reword: rule.Reword(func(p *rule.Pass, cron *batchv1.CronJob, problem rule.Problem) bool {
		switch {
		case problem.Path.Is(timeZonePath) && cron.Spec.TimeZone != nil:
			zone := *cron.Spec.TimeZone
			f := p.Errorf(timeZonePath, "%s is not a name in the time zone database.", phrase.Value(zone))
			if _, near := phrase.Nearest(zone, apiserver.TimeZones()); near && strings.Contains(zone, "/") {
				f.Suggest(zone, apiserver.TimeZones())
			} else {
				f.Addf("Use a region and a city, such as America/Los_Angeles, or Etc/UTC.")
			}
		case problem.Path.Is(schedulePath) && strings.Contains(problem.Detail, "TZ or CRON_TZ"):
			f := p.Errorf(schedulePath, "Kubernetes refuses a time zone inside the schedule. Give it in timeZone alone.")
			if zone, times, found := apiserver.CutTimeZone(cron.Spec.Schedule); found && slices.Contains(apiserver.TimeZones(), zone) {
				f.FixSafeIf(cron.Spec.TimeZone == nil, "Move it to timeZone", manifest.Set(schedulePath, times), manifest.Set(timeZonePath, zone))
			}
		default:
			return false
		}
		return true
	}),
}
