package jobwebhook

import (
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

const longestAdmissionGate = 63

// withAdmissionGates makes a Check that runs on the jobs and Workloads that have admission gates.
func withAdmissionGates(check func(p *rule.Pass, path rule.Path, value string)) func(*rule.Pass) {
	return rule.All(
		WithAnnotation(kueue.AdmissionGatesAnnotation, func(p *rule.Pass, job *kueue.Job, value string) {
			if value != "" && job.Config.Gate(kueue.GateAdmissionGates) {
				check(p, job.AnnotationPath(kueue.AdmissionGatesAnnotation), value)
			}
		}),
		rule.For(func(p *rule.Pass, w *api.Workload) {
			if value := w.Annotations[kueue.AdmissionGatesAnnotation]; value != "" && kueue.Gate(p, kueue.GateAdmissionGates) {
				check(p, rule.AnnotationsPath.Key(kueue.AdmissionGatesAnnotation), value)
			}
		}),
	)
}

func admissionGates(value string) []string {
	if strings.TrimSpace(value) == "" {
		return nil
	}
	names := strings.Split(value, ",")
	for i, name := range names {
		names[i] = strings.TrimSpace(name)
	}
	return names
}

var admissionGatesInvalid = &rule.Rule{
	ID: "admission-gates-invalid", Stage: rule.Apply, Releases: kueue.AnyRelease,
	Summary:  "The admission-gated-by annotation lists a gate that is empty, repeated, too long or without a domain.",
	Advice:   "List each gate once, as a domain and a path of at most 63 characters, with commas between them.",
	Explains: []string{"admission-gated-by]: Invalid value", "admission-gated-by]: Too long"},
	Check: withAdmissionGates(func(p *rule.Pass, path rule.Path, value string) {
		if fault := admissionGatesFault(admissionGates(value)); fault != "" {
			kueue.UnderGate(kueue.GateAdmissionGates, p.Errorf(path, "%s", fault))
		}
	}),
}

func admissionGatesFault(names []string) string {
	seen := sets.New[string]()
	for _, name := range names {
		switch shown := phrase.Value(name); {
		case name == "":
			return "The list of admission gates has an empty entry. Remove the stray comma."
		case seen.Has(name):
			return fmt.Sprintf("The admission gate %s is listed twice. Remove one.", shown)
		case len(validation.IsDomainPrefixedPath(nil, name)) > 0:
			return fmt.Sprintf(`The admission gate %s is not a lower-case domain and a path. Use a name such as "example.com/budget".`, shown)
		case len(name) > longestAdmissionGate:
			return fmt.Sprintf("The admission gate %s has %d characters; the limit is %d. Shorten it.", shown, len(name), longestAdmissionGate)
		}
		seen.Insert(name)
	}
	return ""
}

var admissionGatesAdded = &rule.Rule{
	ID: "admission-gates-added", Stage: rule.Apply, Releases: kueue.AnyRelease,
	Summary:  "An update adds a gate to admission-gated-by, from which gates can only be removed.",
	Advice:   "List every gate when the object is created.",
	Explains: []string{"cannot add admission gate after creation", "can only remove gates, not add new ones"},
	Check: withAdmissionGates(func(p *rule.Pass, path rule.Path, value string) {
		if p.Old == nil || !p.Old.Readable(path) {
			return
		}
		was := path.Text(p.Old.Value)
		added := sets.List(sets.New(admissionGates(value)...).Delete(admissionGates(was)...))
		if was != "" && len(added) == 0 {
			return
		}
		if len(added) == 0 {
			added = []string{value}
		}
		OfferUndo(kueue.UnderGate(kueue.GateAdmissionGates, p.Errorf(path,
			"Admission gates can only be removed after creation, but this adds %s. Delete the %s and create it again with every gate.",
			phrase.And(phrase.Quoted(added)), p.Kind.Kind)), was)
	}),
}
