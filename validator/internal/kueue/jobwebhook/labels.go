package jobwebhook

import (
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// QueueNameInvalid is shared with the kinds that have a webhook of their own.
var QueueNameInvalid = &rule.Rule{
	ID: "queue-name-invalid", Stage: rule.Apply, Releases: kueue.AnyRelease,
	Summary: "The queue-name label is not a name that a LocalQueue could have.",
	Advice:  `Use the LocalQueue's name: lower-case letters, digits, "-" and ".".`,
	Explains: []string{
		"metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: *: a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters",
		// The API server does not say which label, so this stays short enough to rank below invalid-label.
		"metadata.labels: Invalid value: *: a valid label must be",
	},
	Check: ForJob(func(p *rule.Pass, job *kueue.Job) {
		if name, found := job.Meta.Labels[kueue.QueueLabel]; found {
			CheckObjectName(p, job.QueuePath(), "LocalQueue", name)
		}
	}),
}

// CheckObjectName refuses a label or annotation whose value cannot be the name of an object of a kind.
func CheckObjectName(p *rule.Pass, path rule.Path, kind, name string) {
	if name == "" {
		p.Errorf(path, "%s is empty. Name a %s, or remove the label.", kueue.Short(path.Last()), kind).Fix("Remove the label", manifest.Remove(path))
		return
	}
	if len(validation.IsDNS1123Subdomain(name)) == 0 {
		return
	}
	f := p.Errorf(path, `No %s can be named %s. Use at most 253 lower-case letters, digits, "-" and ".", with a letter or digit at each end.`,
		kind, phrase.Value(name))
	if fixed := strings.ReplaceAll(strings.ToLower(name), "_", "-"); len(validation.IsDNS1123Subdomain(fixed)) == 0 {
		f.Fix("Change to "+phrase.Value(fixed), manifest.Set(path, fixed))
	}
}

var prebuiltWorkloadInvalid = &rule.Rule{
	ID: "prebuilt-workload-name-invalid", Stage: rule.Apply, Releases: kueue.AnyRelease,
	Summary: "The name given for a prebuilt Workload is not one that a Workload could have.",
	Advice:  `Use the Workload's name: lower-case letters, digits, "-" and ".".`,
	Explains: []string{
		"[kueue.x-k8s.io/prebuilt-workload-name]: Invalid value: *: a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters",
		"[kueue.x-k8s.io/prebuilt-workload-name]: Invalid value: *: must be no more than 253",
		"[kueue.x-k8s.io/prebuilt-workload-name]: Forbidden: Is not supported for",
	},
	Check: ForJob(func(p *rule.Pass, job *kueue.Job) {
		if _, path, found := job.PrebuiltWorkload(); found && p.Kind.NoPrebuilt {
			p.Errorf(path, "Kueue does not take a prebuilt Workload for a %s. Remove this.", job.Kind).AtKey().Fix("Remove it", manifest.Remove(path))
			return
		}
		if name, path, found := job.PrebuiltWorkload(); found && !p.Kind.Serving {
			CheckObjectName(p, path, "Workload", name)
		}
	}),
}

var maxExecTimeInvalid = &rule.Rule{
	ID: "max-exec-time-invalid", Stage: rule.Apply, Releases: kueue.AnyRelease,
	Summary: "The max-exec-time-seconds label is not a whole number of seconds above 0.",
	Advice:  `Give the seconds as a number in quotes, such as "3600".`,
	Explains: []string{
		"max-exec-time-seconds]: Invalid value: *: strconv.Atoi",
		"max-exec-time-seconds]: Invalid value: *: should be greater than 0",
	},
	Check: ForJob(func(p *rule.Pass, job *kueue.Job) {
		value, found := job.Meta.Labels[kueue.MaxExecTimeLabel]
		if !found {
			return
		}
		if seconds, err := strconv.ParseInt(value, 10, 64); err == nil && seconds > 0 {
			return
		}
		maxExecTimePath := job.LabelPath(kueue.MaxExecTimeLabel)
		f := p.Errorf(maxExecTimePath, "%s is %s. Give a whole number of seconds above 0, or remove the label for no limit.",
			kueue.Short(kueue.MaxExecTimeLabel), phrase.Value(value))
		if p.Kind.Serving {
			f.Addf("As it is, Kueue ignores it.").Severity = report.Warning
		}
		if duration, err := time.ParseDuration(value); err == nil && duration >= time.Second {
			seconds := strconv.FormatInt(int64(duration/time.Second), 10)
			f.SafeFix("Change to "+phrase.Value(seconds), manifest.Set(maxExecTimePath, seconds))
		} else {
			f.Fix("Remove the label", manifest.Remove(maxExecTimePath))
		}
	}),
}
