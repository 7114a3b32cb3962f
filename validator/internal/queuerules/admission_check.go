package queuerules

import (
	"fmt"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/queuerules/route"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

var admissionCheckMissing = &rule.Rule{
	ID: "admission-check-missing", Stage: rule.Queue, Releases: kueue.AnyRelease,
	Summary:  "A ClusterQueue names an AdmissionCheck that does not exist, which stops the whole queue.",
	Advice:   "Correct the name, or create the AdmissionCheck.",
	Explains: []string{"references missing AdmissionCheck(s)", "AdmissionCheckNotFound"},
	Check:    referencesTo("AdmissionCheck", func(s subject, ref *route.Reference) { s.reportReference(ref, inactive(ref.Object)) }),
}

var admissionCheckInactive = &rule.Rule{
	ID: "admission-check-inactive", Stage: rule.Queue, Releases: kueue.AnyRelease,
	Summary: "An AdmissionCheck cannot become active, which stops every ClusterQueue that has it.",
	Advice:  "Point its parameters at a configuration of the right kind that exists.",
	Explains: []string{
		"references inactive AdmissionCheck(s)", "AdmissionCheckInactive", "Cannot load the AdmissionChecks parameters",
		"missing parameters reference", "bad parameters reference", "NoUsableClusters",
	},
	Check: onRoutes(checkParameters),
}

var admissionCheckConflict = &rule.Rule{
	ID: "admission-check-conflict", Stage: rule.Queue, Releases: kueue.AnyRelease,
	Summary: "A ClusterQueue combines a MultiKueue check with others, or with flavors, in a way that stops the queue.",
	Advice:  "Keep one MultiKueue check, for all flavors, and move provisioning checks to the worker clusters.",
	Explains: []string{
		"Cannot use multiple MultiKueue AdmissionChecks on the same ClusterQueue",
		"Cannot specify MultiKueue AdmissionCheck per flavor",
		"Cannot use both MultiKueue and ProvisioningRequest AdmissionChecks together",
	},
	Check: onRoutes(checkMultiKueueIsAlone),
}

func checkParameters(s subject) {
	sound := true
	for _, p := range s.Parameters {
		switch otherwise := inactiveCheck(p.Check); {
		case p.WantedKind != "":
			s.refusef(true, rule.Place{Object: p.Check, Path: specPath.Child("parameters")},
				"The controller %s needs parameters with apiGroup %s and kind %s. Without them, %s.",
				p.Check.View.(*api.AdmissionCheck).Spec.ControllerName, api.SchemeGroupVersion.Group, p.WantedKind, otherwise).AtKey()
		case unresolved(p.Reference):
			s.reportReference(p.Reference, otherwise)
		case p.NoWorkers:
			config := p.Reference.Target
			s.refusef(true, p.Reference.Place, "None of the MultiKueueClusters that MultiKueueConfig %q lists exists (%s), so %s. Add one.",
				config.Name, phrase.And(phrase.Quoted(config.View.(*api.MultiKueueConfig).Spec.Clusters)), otherwise).
				See(config, specPath.Child("clusters"), "the clusters are listed here")
		default:
			continue
		}
		sound = false
	}
	// An export shows what the controller thinks now, which may change.
	if view, ok := s.View.(*api.AdmissionCheck); ok && sound && s.Stored {
		if active := meta.FindStatusCondition(view.Status.Conditions, api.AdmissionCheckActive); active != nil && active.Status == metav1.ConditionFalse {
			s.refusef(false, s.here(rule.NamePath), "When it was exported, its controller said %s. While that lasts, %s.",
				phrase.Value(active.Message), inactiveCheck(s.Object))
		}
	}
}

func inactiveCheck(check *rule.Object) string {
	return fmt.Sprintf("AdmissionCheck %q is inactive, and so is every ClusterQueue that has it", check.Name)
}

func checkMultiKueueIsAlone(s subject) {
	if s.Queue == nil {
		return
	}
	for _, check := range s.Queue.Checks {
		if path := check.Path.Child("onFlavors"); len(check.LeftOut) > 0 {
			s.refusef(true, s.inQueue(path), "The MultiKueue check %q leaves out %s, so ClusterQueue %q is inactive. Remove onFlavors.",
				check.Name, phrase.And(phrase.Quoted(check.LeftOut)), s.Queue.Name).AtKey().Fix("Apply the check to all flavors", manifest.Remove(path))
		}
		if other := check.Clashes; other != nil {
			s.refusef(true, s.inQueue(check.Path.Child("name")),
				"AdmissionCheck %q (%s) cannot be used beside the MultiKueue check %q, so ClusterQueue %q is inactive. Remove one of them.",
				check.Name, check.Controller, other.Name, s.Queue.Name).See(s.Queue.Object, other.Path.Child("name"), "the MultiKueue check")
		}
	}
}
