package queueing

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

var admissionCheckMissing = &rule.Rule{
	ID: "admission-check-missing", Stage: rule.Queue, Releases: anyKueue,
	Summary:  "A ClusterQueue names an AdmissionCheck that does not exist, which stops the whole queue.",
	Advice:   "Correct the name, or create the AdmissionCheck.",
	Explains: []string{"references missing AdmissionCheck(s)", "AdmissionCheckNotFound"},
}

var admissionCheckInactive = &rule.Rule{
	ID: "admission-check-inactive", Stage: rule.Queue, Releases: anyKueue,
	Summary: "An AdmissionCheck cannot become active, which stops every ClusterQueue that has it.",
	Advice:  "Point its parameters at a configuration of the right kind that exists.",
	Explains: []string{
		"references inactive AdmissionCheck(s)", "AdmissionCheckInactive", "Cannot load the AdmissionChecks parameters",
		"missing parameters reference", "bad parameters reference", "NoUsableClusters",
	},
}

var admissionCheckConflict = &rule.Rule{
	ID: "admission-check-conflict", Stage: rule.Queue, Releases: anyKueue,
	Summary: "A ClusterQueue combines a MultiKueue check with others, or with flavors, in a way that stops the queue.",
	Advice:  "Keep one MultiKueue check, for all flavors, and move provisioning checks to the worker clusters.",
	Explains: []string{
		"Cannot use multiple MultiKueue AdmissionChecks on the same ClusterQueue",
		"Cannot specify MultiKueue AdmissionCheck per flavor",
		"Cannot use both MultiKueue and ProvisioningRequest AdmissionChecks together",
	},
}

const checksPath rule.Path = "spec.admissionChecksStrategy.admissionChecks"

// admissionCheck is one of a ClusterQueue's checks. Its controller is empty if the input lacks it.
type admissionCheck struct {
	name, controller string
	path             rule.Path
}

// postponesPlacement reports whether Pods may be placed only after the check, on Nodes that do not exist yet.
func (c admissionCheck) postponesPlacement() bool {
	return c.controller == "" || c.controller == api.MultiKueueControllerName || c.controller == api.ProvisioningRequestControllerName
}

func admissionChecks(spec *api.ClusterQueueSpec) []api.AdmissionCheckStrategyRule {
	if spec.AdmissionChecksStrategy == nil {
		return nil
	}
	return spec.AdmissionChecksStrategy.AdmissionChecks
}

// dispatches reports whether a ClusterQueue may have a MultiKueue check, with which it stays active when a Topology is missing.
func (ix *index) dispatches(spec *api.ClusterQueueSpec) bool {
	return slices.ContainsFunc(admissionChecks(spec), func(named api.AdmissionCheckStrategyRule) bool {
		check := ix.checks.Find("", string(named.Name))
		return check != nil && slices.ContainsFunc(check.Distinct, func(o *rule.Object) bool {
			return o.View.(*api.AdmissionCheck).Spec.ControllerName == api.MultiKueueControllerName
		})
	})
}

func (q *inquiry) resolveChecks(cq *clusterQueue) {
	var checks []admissionCheck
	for i, named := range admissionChecks(cq.spec) {
		check := admissionCheck{name: string(named.Name), path: checksPath.Index(i)}
		o, _ := q.follow(reference{
			Place: rule.Place{Object: cq.Object, Path: check.path.Child("name")}, rule: admissionCheckMissing, shelf: q.checks, name: check.name,
			otherwise: fmt.Sprintf("ClusterQueue %q is inactive and admits nothing", cq.Name),
		})
		if o != nil {
			check.controller = o.View.(*api.AdmissionCheck).Spec.ControllerName
			q.checkParameters(o)
			q.Skipf(rule.NamePath, "AdmissionCheck %q is up to its controller, %s: whether that runs and lets workloads through is not checked.", check.name, phrase.Shorten(check.controller))
		}
		var spared []string
		for _, f := range slices.Concat(cq.groups...) {
			if len(named.OnFlavors) == 0 || slices.Contains(named.OnFlavors, api.ResourceFlavorReference(f.name)) {
				f.checks = append(f.checks, check)
			} else {
				spared = append(spared, f.name)
			}
		}
		if check.controller == api.MultiKueueControllerName && len(spared) > 0 {
			path := check.path.Child("onFlavors")
			q.refusef(admissionCheckConflict, true, rule.Place{Object: cq.Object, Path: path},
				"The MultiKueue check %q leaves out %s, so ClusterQueue %q is inactive. Remove onFlavors.", check.name, phrase.And(phrase.Quoted(spared)), cq.Name).
				AtKey().Fix("Apply the check to all flavors", manifest.Remove(path))
		}
		checks = append(checks, check)
	}
	q.checkMultiKueueIsAlone(cq, checks)
}

func (q *inquiry) checkMultiKueueIsAlone(cq *clusterQueue, checks []admissionCheck) {
	first := slices.IndexFunc(checks, func(c admissionCheck) bool { return c.controller == api.MultiKueueControllerName })
	for _, check := range checks {
		if first < 0 || check.name == checks[first].name || check.controller == "" || !check.postponesPlacement() {
			continue
		}
		q.refusef(admissionCheckConflict, true, rule.Place{Object: cq.Object, Path: check.path.Child("name")},
			"%q (%s) cannot be used beside the MultiKueue check %q, so ClusterQueue %q is inactive. Remove one of them.", check.name, check.controller, checks[first].name, cq.Name).
			See(cq.Object, checks[first].path.Child("name"), "the MultiKueue check")
	}
}

// checkParameters follows the configuration of the two controllers that come with Kueue.
func (q *inquiry) checkParameters(o *rule.Object) {
	view := o.View.(*api.AdmissionCheck)
	at := rule.Place{Object: o, Path: specPath.Child("parameters")}
	otherwise := fmt.Sprintf("AdmissionCheck %q is inactive, and so is every ClusterQueue that has it", o.Name)
	configs := map[string]*shelf{api.ProvisioningRequestControllerName: q.provisioningConfigs, api.MultiKueueControllerName: q.multiKueueConfigs}[view.Spec.ControllerName]
	before := len(q.refusals)
	switch parameters := view.Spec.Parameters; {
	case configs == nil || !o.Readable(specPath):
	case parameters == nil || parameters.Kind != configs.Kind || parameters.APIGroup != api.SchemeGroupVersion.Group:
		q.refusef(admissionCheckInactive, true, at, "The controller %s needs parameters with apiGroup %s and kind %s. Without them, %s.",
			view.Spec.ControllerName, api.SchemeGroupVersion.Group, configs.Kind, otherwise).AtKey()
	default:
		at.Path = at.Path.Child("name")
		config, _ := q.follow(reference{Place: at, rule: admissionCheckInactive, shelf: configs, name: parameters.Name, otherwise: otherwise})
		if config != nil && configs == q.multiKueueConfigs {
			q.checkWorkerClusters(at, config, otherwise)
		}
	}
	// An export shows what the controller thinks now, which may change.
	active := meta.FindStatusCondition(view.Status.Conditions, api.AdmissionCheckActive)
	if o == q.Object && o.Stored && len(q.refusals) == before && active != nil && active.Status == metav1.ConditionFalse {
		q.refusef(admissionCheckInactive, false, q.here(rule.NamePath), "When it was exported, its controller said %s. While that lasts, %s.", phrase.Value(active.Message), otherwise)
	}
}

func (q *inquiry) checkWorkerClusters(at rule.Place, config *rule.Object, otherwise string) {
	clusters := config.View.(*api.MultiKueueConfig).Spec.Clusters
	if len(clusters) == 0 || !q.complete() || q.workerClusters.blurred ||
		slices.ContainsFunc(clusters, func(name string) bool { return q.workerClusters.Find("", name) != nil }) {
		return
	}
	q.refusef(admissionCheckInactive, true, at, "None of the MultiKueueClusters that %q lists exists (%s), so %s. Add one.", config.Name, phrase.And(phrase.Quoted(clusters)), otherwise).
		See(config, specPath.Child("clusters"), "the clusters are listed here")
}
