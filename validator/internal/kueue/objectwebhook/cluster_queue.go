package objectwebhook

import (
	"maps"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

const (
	strategyPath    = specPath + ".admissionChecksStrategy"
	fungibilityPath = specPath + ".flavorFungibility"
	concurrentPath  = specPath + ".concurrentAdmissionPolicy"

	mostConcurrentFlavors = 16
)

var namespaceSelectorInvalid = &rule.Rule{
	ID: "namespace-selector-invalid", Stage: rule.Apply, Releases: kueue.AnyRelease,
	Summary:  "A ClusterQueue's namespaceSelector is not a valid label selector.",
	Advice:   "Use valid label keys and values; give values with In and NotIn, and none with Exists and DoesNotExist.",
	Explains: []string{"vclusterqueue.kb.io*spec.namespaceSelector.match"},
	Check: rule.For(func(p *rule.Pass, cq *api.ClusterQueue) {
		if selector := cq.Spec.NamespaceSelector; selector != nil {
			path := specPath.Child("namespaceSelector")
			checkLabels(p, path.Child("matchLabels"), selector.MatchLabels)
			for i, expression := range selector.MatchExpressions {
				checkExpression(p, path.Child("matchExpressions").Index(i), expression)
			}
		}
	}),
}

func checkLabels(p *rule.Pass, path rule.Path, labels map[string]string) {
	for _, key := range slices.Sorted(maps.Keys(labels)) {
		if f := checkLabelKey(p, path.Key(key), "label key", key); f != nil {
			f.AtKey()
		} else {
			checkLabelValue(p, path.Key(key), "label value", labels[key])
		}
	}
}

func checkExpression(p *rule.Pass, path rule.Path, expression metav1.LabelSelectorRequirement) {
	checkLabelKey(p, path.Child("key"), "label key", expression.Key)
	valuesPath := path.Child("values")
	switch operator := expression.Operator; operator {
	case metav1.LabelSelectorOpIn, metav1.LabelSelectorOpNotIn:
		if len(expression.Values) == 0 {
			p.Errorf(path.Child("operator"), "The operator %s needs values. List at least one, or use Exists or DoesNotExist.", operator).DependsOn(valuesPath)
		}
	case metav1.LabelSelectorOpExists, metav1.LabelSelectorOpDoesNotExist:
		if len(expression.Values) > 0 {
			p.Errorf(valuesPath, "The operator %s takes no values. Remove them, or use In or NotIn.", operator).AtKey().
				Fix("Remove the values", manifest.Remove(valuesPath))
		}
	default:
		p.Errorf(path.Child("operator"), "%s is not an operator of a label selector.", phrase.Value(string(operator))).
			Suggest(string(operator), []string{"In", "NotIn", "Exists", "DoesNotExist"})
	}
	for i, value := range expression.Values {
		checkLabelValue(p, valuesPath.Index(i), "label value", value)
	}
}

var borrowWithoutReclaim = &rule.Rule{
	ID: "preemption-borrow-without-reclaim", Stage: rule.Apply, Releases: kueue.AnyRelease,
	Summary:  "A ClusterQueue may preempt in order to borrow, but not to reclaim its own quota.",
	Advice:   "Set reclaimWithinCohort to LowerPriority or Any, or remove borrowWithinCohort.",
	Explains: []string{"reclaimWithinCohort=Never and borrowWithinCohort.Policy!=Never"},
	Check:    checkPreemption,
	Reword:   restates(checkPreemption, "reclaimWithinCohort=Never"),
}

var checkPreemption = rule.For(func(p *rule.Pass, cq *api.ClusterQueue) {
	preemption := cq.Spec.Preemption
	if preemption == nil || preemption.ReclaimWithinCohort != api.PreemptionPolicyNever ||
		preemption.BorrowWithinCohort == nil || preemption.BorrowWithinCohort.Policy != api.BorrowWithinCohortPolicyLowerPriority {
		return
	}
	reclaim := specPath.Child("preemption", "reclaimWithinCohort")
	p.Errorf(specPath.Child("preemption", "borrowWithinCohort", "policy"),
		"The queue cannot preempt to borrow while reclaimWithinCohort is Never, its default. "+
			"Set reclaimWithinCohort to LowerPriority or Any, or this policy to Never.").
		DependsOn(reclaim).Fix("Set reclaimWithinCohort to LowerPriority", manifest.Set(reclaim, string(api.PreemptionPolicyLowerPriority)))
})

var flavorPreference = &rule.Rule{
	ID: "flavor-preference-unusable", Stage: rule.Apply, Releases: kueue.AnyRelease,
	Summary:  "flavorFungibility has a preference, but does not always try the next flavor.",
	Advice:   "Set whenCanBorrow and whenCanPreempt to TryNextFlavor, or remove the preference.",
	Explains: []string{"both whenCanBorrow and whenCanPreempt"},
	Check:    checkPreference,
	Reword: rule.Reword(func(p *rule.Pass, cq *api.ClusterQueue, problem rule.Problem) bool {
		return strings.Contains(problem.Detail, "both whenCanBorrow and whenCanPreempt") && (!knownPreference(cq) || p.Finds(checkPreference))
	}),
}

// knownPreference is false without a preference, and for one that the schema refuses.
func knownPreference(cq *api.ClusterQueue) bool {
	if cq.Spec.FlavorFungibility == nil {
		return false
	}
	preference := ptr.Deref(cq.Spec.FlavorFungibility.Preference, "")
	return preference == api.BorrowingOverPreemption || preference == api.PreemptionOverBorrowing
}

var checkPreference = rule.For(func(p *rule.Pass, cq *api.ClusterQueue) {
	if !knownPreference(cq) {
		return
	}
	fungibility := cq.Spec.FlavorFungibility
	var fields []string
	if fungibility.WhenCanBorrow != api.TryNextFlavor {
		fields = append(fields, "whenCanBorrow")
	}
	if fungibility.WhenCanPreempt != api.TryNextFlavor {
		fields = append(fields, "whenCanPreempt")
	}
	if len(fields) == 0 {
		return
	}
	var changes []manifest.Change
	for _, field := range fields {
		changes = append(changes, manifest.Set(fungibilityPath.Child(field), string(api.TryNextFlavor)))
	}
	path := fungibilityPath.Child("preference")
	p.Errorf(path, "A preference chooses among flavors that have all been tried. Set %s to TryNextFlavor, or remove the preference.", phrase.And(fields)).
		DependsOn(fungibilityPath).Fix("Set "+phrase.And(fields)+" to TryNextFlavor", changes...).Fix("Remove the preference", manifest.Remove(path))
})

func flavorsOf(cq *api.ClusterQueue) sets.Set[string] {
	names := sets.New[string]()
	for _, rg := range cq.Spec.ResourceGroups {
		for _, flavor := range rg.Flavors {
			names.Insert(string(flavor.Name))
		}
	}
	return names
}

func noSuchFlavor(p *rule.Pass, path rule.Path, name api.ResourceFlavorReference, flavors sets.Set[string]) *rule.Finding {
	f := p.Errorf(path, "This ClusterQueue has no flavor %s in its resource groups.", phrase.Value(string(name))).DependsOn(resourceGroupsPath)
	if flavors.Len() == 0 {
		return f.Addf("Add it under resourceGroups, or remove it here.")
	}
	return f.Suggest(string(name), sets.List(flavors))
}

var admissionCheckFlavor = &rule.Rule{
	ID: "admission-check-flavor", Stage: rule.Apply, Releases: kueue.AnyRelease,
	Summary:  "An admission check's onFlavors names a flavor that the ClusterQueue does not have.",
	Advice:   "Name a flavor from the queue's own resource groups.",
	Explains: []string{"spec.admissionChecksStrategy.admissionChecks[*].onFlavors[*]: Unsupported value"},
	Check: rule.For(func(p *rule.Pass, cq *api.ClusterQueue) {
		if cq.Spec.AdmissionChecksStrategy == nil {
			return
		}
		flavors := flavorsOf(cq)
		spared := sparedChecks(p, flavors)
		for i, check := range cq.Spec.AdmissionChecksStrategy.AdmissionChecks {
			if before, found := spared[check.Name]; found && before.Equal(sets.New(check.OnFlavors...)) {
				continue
			}
			for j, name := range check.OnFlavors {
				if !flavors.Has(string(name)) {
					noSuchFlavor(p, strategyPath.Child("admissionChecks").Index(i).Child("onFlavors").Index(j), name, flavors)
				}
			}
		}
	}),
}

// sparedChecks returns the old onFlavors by check. Kueue lets an update keep them, right or wrong, unless it changes the flavors.
func sparedChecks(p *rule.Pass, flavors sets.Set[string]) map[api.AdmissionCheckReference]sets.Set[api.ResourceFlavorReference] {
	if p.Old == nil || kueue.Gate(p, kueue.GateStrictOnFlavors) {
		return nil
	}
	old := p.Old.View.(*api.ClusterQueue)
	if old.Spec.AdmissionChecksStrategy == nil || !flavorsOf(old).Equal(flavors) {
		return nil
	}
	spared := map[api.AdmissionCheckReference]sets.Set[api.ResourceFlavorReference]{}
	for _, check := range old.Spec.AdmissionChecksStrategy.AdmissionChecks {
		spared[check.Name] = sets.New(check.OnFlavors...)
	}
	return spared
}

var concurrentAdmission = &rule.Rule{
	ID: "concurrent-admission-invalid", Stage: rule.Apply, Releases: kueue.SinceV18,
	Summary: "A ClusterQueue's concurrentAdmissionPolicy does not fit its resource groups, its queueing strategy or its own mode.",
	Advice:  "Use one resource group of at most 16 flavors and BestEffortFIFO, and give constraints only with TryPreferredFlavors.",
	Explains: []string{
		"when ConcurrentAdmissionPolicy is defined",
		"may only be set when migration.mode is",
		"must be one of the flavors defined in the ClusterQueue",
	},
	Check: rule.For(func(p *rule.Pass, cq *api.ClusterQueue) {
		policy := cq.Spec.ConcurrentAdmissionPolicy
		if policy == nil || !kueue.Gate(p, kueue.GateConcurrentAdmission) {
			return
		}
		refuse := func(path rule.Path, format string, args ...any) *rule.Finding {
			return kueue.UnderGate(kueue.GateConcurrentAdmission, p.Errorf(path, format, args...))
		}
		if groups := cq.Spec.ResourceGroups; len(groups) != 1 {
			refuse(resourceGroupsPath, "Concurrent admission needs exactly one resource group, and this queue has %d. Put every resource in one.", len(groups)).AtKey()
		} else if count := len(groups[0].Flavors); count > mostConcurrentFlavors {
			refuse(resourceGroupsPath.Index(0).Child("flavors"), "Concurrent admission allows %d flavors, and this queue has %d. Remove some.",
				mostConcurrentFlavors, count).AtKey()
		}
		if path := specPath.Child("queueingStrategy"); cq.Spec.QueueingStrategy == api.StrictFIFO {
			refuse(path, "Concurrent admission does not work with StrictFIFO. Use BestEffortFIFO.").
				Fix("Change to BestEffortFIFO", manifest.Set(path, string(api.BestEffortFIFO)))
		}
		constraints, path := policy.Migration.Constraints, concurrentPath.Child("migration", "constraints")
		switch {
		case constraints == nil:
		case policy.Migration.Mode == api.ConcurrentAdmissionRetainFirstAdmission:
			refuse(path, "Constraints limit a move to another flavor, which the mode %s never makes. Remove them, or use %s.",
				policy.Migration.Mode, api.ConcurrentAdmissionTryPreferredFlavors).
				AtKey().Fix("Remove the constraints", manifest.Remove(path))
		case constraints.LastAcceptableFlavorName != nil && !flavorsOf(cq).Has(string(*constraints.LastAcceptableFlavorName)):
			kueue.UnderGate(kueue.GateConcurrentAdmission, noSuchFlavor(p, path.Child("lastAcceptableFlavorName"), *constraints.LastAcceptableFlavorName, flavorsOf(cq)))
		}
	}),
}
