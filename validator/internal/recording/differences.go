package recording

import (
	"regexp"
	"slices"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"sigs.k8s.io/yaml"

	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// Difference is a kind of case in which the engine's verdict is not the recorded one, on purpose.
// docs/conformance.md gives the reason for each under its name.
type Difference struct {
	Name    string
	applies func(Comparison) bool
}

// Differences is the whole list. Any other disagreement is a fault.
var Differences = []Difference{
	{"An object is absent, without `complete`", func(c Comparison) bool {
		return !c.Request.Complete && c.passesWhatWaits() && c.saysOnly(absent)
	}},
	{"A cohort or the Nodes may be larger, without `complete`", func(c Comparison) bool {
		return !c.Request.Complete && c.passesWhatWaits() && c.saysOnly(shortfall) && c.warnsOrSkips()
	}},
	{"Jobs wait for ever", onlyBecauseOf("depends-on-itself", "exclusive-placement-non-indexed", "replicas-negative", "replicas-all-zero")},
	{"Followers are judged as a snapshot", func(c Comparison) bool {
		return onlyBecauseOf("follower-selector-missing", "follower-selector-key-missing")(c) || c.Verdict() == report.OK && c.saysOnly(noNode)
	}},
	{"The report says that it cannot decide", func(c Comparison) bool {
		return c.passesWhatWaits() && (len(c.Report.NotChecked) > 0 && c.saysOnly(undecidable) || c.count("kind: Configuration") > 1)
	}},
	{"A queue is stopped, and no job waits in it", func(c Comparison) bool {
		return c.passesWhatWaits() && len(c.Entry.Queue) == 0 && c.saysOnly(stopped)
	}},
	{"Kubernetes 1.36 lets more of a suspended Job change", func(c Comparison) bool {
		return c.Verdict() == report.OK && c.Entry.Verdict == report.Rejected && c.changesWhat136Allows()
	}},
	{"An export is checked as it stands in its cluster", func(c Comparison) bool {
		return c.Verdict() == report.OK && exported.MatchString(c.Request.Files[0].Text)
	}},
	{"An admission plugin is off in the recording", func(c Comparison) bool {
		return onlyBecauseOf("pod-priority-negative")(c) || c.Verdict() == report.OK && c.saysOnly(noServiceAccount)
	}},
	{"An admission check's controller is not running", func(c Comparison) bool {
		return onlyBecauseOf("admission-check-inactive")(c) ||
			c.passesWhatWaits() && c.count("kueue.x-k8s.io/multikueue") > 0 && c.saysOnly(inactiveCheck)
	}},
	{"The kind is not one that jobsetcheck knows", func(c Comparison) bool {
		return c.Verdict() == report.Unchecked && len(c.Report.NotChecked) > 0
	}},
	{"A template is not rendered", onlyBecauseOf("unrendered-template")},
}

var (
	absent           = regexp.MustCompile(`doesn't exist|not found|missing|there is no Topology|is inactive|Can't submit new workloads|doesn't match ClusterQueue selector`)
	shortfall        = regexp.MustCompile(`insufficient quota|topology`)
	noNode           = regexp.MustCompile(`denied the request: Node ".*" not found`)
	undecidable      = regexp.MustCompile(`ResourceClaimTemplate|no topology domains`)
	stopped          = regexp.MustCompile(`is stopped|Can't submit new workloads`)
	exported         = regexp.MustCompile(`(?m)^  uid: `)
	noServiceAccount = regexp.MustCompile(`when serviceAccountName is not set`)
	inactiveCheck    = regexp.MustCompile(`inactive AdmissionCheck|is inactive|Can't submit new workloads`)
)

// Difference returns the deliberate difference that explains a disagreement.
func (c Comparison) Difference() (Difference, bool) {
	i := slices.IndexFunc(Differences, func(d Difference) bool { return d.applies(c) })
	if i < 0 {
		return Difference{}, false
	}
	return Differences[i], true
}

// onlyBecauseOf holds where the verdicts would agree without the errors of some rules.
func onlyBecauseOf(rules ...string) func(Comparison) bool {
	return func(c Comparison) bool {
		others := slices.DeleteFunc(c.Errors(), func(f report.Finding) bool { return slices.Contains(rules, f.Rule) })
		return len(others) < len(c.Errors()) && verdictOf(others) == c.Entry.Verdict
	}
}

func (c Comparison) passesWhatWaits() bool {
	return c.Verdict() == report.OK && c.Entry.Verdict == report.NeverAdmitted
}

func (c Comparison) saysOnly(pattern *regexp.Regexp) bool {
	messages := c.Entry.Messages()
	return len(messages) > 0 && !slices.ContainsFunc(messages, func(message string) bool { return !pattern.MatchString(message) })
}

func (c Comparison) count(text string) int { return strings.Count(c.Request.Files[0].Text, text) }

func (c Comparison) warnsOrSkips() bool { return len(c.Report.Findings)+len(c.Report.NotChecked) > 0 }

// changesWhat136Allows holds for an update to a Job that changes a container's resources, or whose old object had started.
func (c Comparison) changesWhat136Allows() bool {
	var old, updated batchv1.Job
	if len(c.Request.Old) == 0 || yaml.Unmarshal([]byte(c.Request.Old[0].Text), &old) != nil ||
		yaml.Unmarshal([]byte(c.Request.Files[0].Text), &updated) != nil || old.Kind != "Job" {
		return false
	}
	sameResources := func(a, b corev1.Container) bool { return equality.Semantic.DeepEqual(a.Resources, b.Resources) }
	return old.Status.StartTime != nil ||
		!slices.EqualFunc(old.Spec.Template.Spec.Containers, updated.Spec.Template.Spec.Containers, sameResources)
}
