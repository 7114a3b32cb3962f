package jobset

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
	jobsetapi "sigs.k8s.io/jobset/api/jobset/v1alpha2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/jobset/controller"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

const (
	longestName = validation.DNS1035LabelMaxLength
	labelForm   = "lower-case letters, digits and hyphens, with a letter first and no hyphen last"
)

// isLabel is a DNS-1035 label's test, without its length.
func isLabel(name string) bool {
	return name != "" && name[0] >= 'a' && name[0] <= 'z' && !strings.HasSuffix(name, "-") && hasLabelLetters(name)
}

func hasLabelLetters(name string) bool {
	return strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789-") == ""
}

var childNameInvalid = &rule.Rule{
	ID:      "child-name-invalid",
	Stage:   rule.Apply,
	Summary: "The JobSet's name and a replicated job's name do not make a valid Job name.",
	Advice:  "Use only lower-case letters, digits and hyphens in both, and start the JobSet's name with a letter.",
	Explains: []string{
		"spec.replicatedJobs[*].name: Invalid value: * a DNS-1035 label must consist of",
		`admission webhook "vjobset.kb.io" denied the request: a DNS-1035 label must consist of`,
		`The JobSet "*" is invalid: metadata.name: Invalid value: * a lowercase RFC 1123 subdomain must consist of`,
		`JobSet.jobset.* is invalid: metadata.name: Invalid value: * a lowercase RFC 1123 subdomain must consist of`,
	},
	Check: rule.OnCreate(func(p *rule.Pass, js *jobsetapi.JobSet) {
		if len(js.Spec.ReplicatedJobs) > 0 && js.Name != "" && !isLabel(js.Name+"-0") {
			p.Errorf(rule.NamePath, "%s starts the names of Jobs and Pods, so it must start with a letter and hold only lower-case letters, digits and hyphens.",
				phrase.Value(js.Name))
		}
		for i := range js.Spec.ReplicatedJobs {
			if name := js.Spec.ReplicatedJobs[i].Name; !hasLabelLetters(name) {
				f := p.Errorf(jobPath(i).Child("name"), "%s becomes part of the names of Jobs and Pods, so it may hold only lower-case letters, digits and hyphens.",
					phrase.Value(name))
				if fixed := phrase.AsName(name); fixed != "" && !slices.Contains(jobNames(js), fixed) {
					changes := []manifest.Change{manifest.Set(f.Path, fixed)}
					for _, ref := range references(js) {
						if ref.name == name {
							changes = append(changes, manifest.Set(ref.path, fixed))
						}
					}
					f.Addf("Use %q.", fixed).Fix("Rename to "+fixed, changes...)
				}
			}
		}
	}),
}

var childNameTooLong = &rule.Rule{
	ID:      "child-name-too-long",
	Stage:   rule.Apply,
	Summary: "The names of the JobSet's Jobs or Pods would be longer than 63 characters.",
	Advice:  "Shorten the JobSet's name or the replicated job's.",
	Explains: []string{
		"JobSet name is too long, job names generated for this JobSet will exceed 63 characters",
		"JobSet name is too long, pod names generated for this JobSet will exceed 63 characters",
	},
	Check: rule.OnCreate(func(p *rule.Pass, js *jobsetapi.JobSet) {
		report := func(i int, at, other rule.Path) {
			job := &js.Spec.ReplicatedJobs[i]
			kind, name := longestChildName(js, job)
			p.Errorf(at, "%s names would be %d characters (%q); the limit is %d. Shorten the JobSet name or %s by %d.",
				kind, len(name), "…"+name[max(len(js.Name), len(name)-longestName):], longestName, phrase.Value(job.Name), len(name)-longestName).
				See(p.Object, other, "the other part of the name")
		}
		// Where the JobSet's name is the longer part, one change fixes every replicated job.
		worst, worstLength := -1, longestName
		for i := range js.Spec.ReplicatedJobs {
			job := &js.Spec.ReplicatedJobs[i]
			switch _, name := longestChildName(js, job); {
			case len(name) > longestName && len(job.Name) > len(js.Name):
				report(i, jobPath(i).Child("name"), rule.NamePath)
			case len(name) > worstLength:
				worst, worstLength = i, len(name)
			}
		}
		if worst >= 0 {
			report(worst, rule.NamePath, jobPath(worst).Child("name"))
		}
	}),
}

func longestChildName(js *jobsetapi.JobSet, job *jobsetapi.ReplicatedJob) (kind, name string) {
	name = controller.JobName(js, job, int64(job.Replicas-1))
	if completions := job.Template.Spec.Completions; isIndexed(job) && completions != nil {
		return "Pod", fmt.Sprintf("%s-%d-%s", name, *completions-1, rule.RandomSuffix)
	}
	return "Job", name
}

// checkLabel reports a name that is not a DNS-1035 label.
func checkLabel(p *rule.Pass, path rule.Path, name, why string) {
	switch {
	case !isLabel(name):
		f := p.Errorf(path, "%s cannot be %s: %s. Use %s.", path.Name(), phrase.Value(name), why, labelForm)
		if fixed := phrase.AsName(name); isLabel(fixed) && len(fixed) <= longestName {
			f.Fix("Change to "+fixed, manifest.Set(path, fixed))
		}
	case len(name) > longestName:
		p.Errorf(path, "%s has %d characters; the limit is %d, as %s. Shorten it by %d.", path.Name(), len(name), longestName, why, len(name)-longestName)
	}
}

var groupNameInvalid = &rule.Rule{
	ID:       "group-name-invalid",
	Stage:    rule.Apply,
	Summary:  "A replicated job's groupName is not a DNS label.",
	Advice:   "Use up to 63 lower-case letters, digits and hyphens, starting with a letter.",
	Explains: []string{"groupName: Invalid value: * a DNS-1035 label must consist of", ".spec.replicatedJob[].groupName is too long"},
	Releases: release.JobSet.Since(9),
	Check: rule.OnCreate(func(p *rule.Pass, js *jobsetapi.JobSet) {
		for i := range js.Spec.ReplicatedJobs {
			checkLabel(p, jobPath(i).Child("groupName"), js.Spec.ReplicatedJobs[i].GroupName, "it must be a DNS label")
		}
	}),
}

var subdomainInvalid = &rule.Rule{
	ID:      "subdomain-invalid",
	Stage:   rule.Apply,
	Summary: "network.subdomain cannot be the name of a Service.",
	Advice:  "Use up to 63 lower-case letters, digits and hyphens, starting with a letter, and no dots.",
	Explains: []string{
		"spec.network.subdomain: Invalid value: * a DNS-1035 label must consist of",
		"spec.network.subdomain: Invalid value: * a lowercase RFC 1123 subdomain", ".spec.network.subdomain is too long",
	},
	Check: rule.OnCreate(func(p *rule.Pass, js *jobsetapi.JobSet) {
		if network := js.Spec.Network; network != nil && network.Subdomain != "" {
			checkLabel(p, subdomainPath, network.Subdomain, "it names the headless Service")
		}
	}),
}
