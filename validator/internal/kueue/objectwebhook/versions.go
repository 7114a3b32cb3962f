package objectwebhook

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// A counterpart says what one API version has in place of a field of another.
type counterpart struct {
	kind, apiVersion string
	// foreign is the field that apiVersion lacks, and native the one that it has instead.
	foreign, native rule.Path
	// from is the version that has the foreign field.
	from string
	// reshape gives the changes that write the native field, where moving the value is not enough.
	reshape func(p *rule.Pass, value any) []manifest.Change
}

var counterparts = []counterpart{
	{"ClusterQueue", v1beta2, "spec.cohort", cohortNamePath, "v1beta1", nil},
	{"ClusterQueue", v1beta1, cohortNamePath, "spec.cohort", "v1beta2", nil},
	{"ClusterQueue", v1beta2, admissionChecksPath, strategyPath, "v1beta1", checksAsStrategy},
	{"Cohort", v1beta2, "spec.parent", "spec.parentName", "v1alpha1", nil},
	{"Cohort", v1beta1, "spec.parent", "spec.parentName", "v1alpha1", nil},
	{"MultiKueueCluster", v1beta2, "spec.kubeConfig", clusterSourcePath + ".kubeConfig", "v1beta1", nil},
	{"MultiKueueCluster", v1beta2, "spec.clusterProfileRef", clusterSourcePath + ".clusterProfileRef", "v1beta1", nil},
	{"MultiKueueCluster", v1beta1, clusterSourcePath, "spec.kubeConfig", "v1beta2", sourceAsKubeConfig},
	{"Workload", v1beta2, priorityClassNamePath, priorityClassRefPath, "v1beta1", classAsReference},
	{"Workload", v1beta2, priorityClassSourcePath, priorityClassRefPath, "v1beta1", classAsReference},
	{"Workload", v1beta1, priorityClassRefPath, priorityClassNamePath, "v1beta2", func(*rule.Pass, any) []manifest.Change { return nil }},
}

const (
	admissionChecksPath     = specPath + ".admissionChecks"
	priorityClassNamePath   = specPath + ".priorityClassName"
	priorityClassSourcePath = specPath + ".priorityClassSource"
)

var versionField = &rule.Rule{
	ID: "kueue-version-field", Stage: rule.Apply, Releases: kueue.AnyRelease,
	Summary: "A Kueue object uses a field or value from another API version than the one it declares.",
	Advice:  "Use this version's name for it, or change apiVersion.",
	Explains: []string{
		`ClusterQueue in version * unknown field "spec.cohort"`,
		`ClusterQueue in version * unknown field "spec.cohortName"`,
		`ClusterQueue in version * unknown field "spec.admissionChecks"`,
		`"v1beta1" cannot be handled as a ClusterQueue: * unknown field "spec.concurrentAdmissionPolicy"`,
		`"v1beta1" cannot be handled as a MultiKueueConfig: * unknown field "spec.quotaManagement"`,
		`Cohort in version * unknown field "spec.parent"`,
		`AdmissionCheck in version * unknown field "spec.retryDelayMinutes"`,
		`MultiKueueCluster in version * unknown field "spec.kubeConfig"`,
		`MultiKueueCluster in version * unknown field "spec.clusterSource"`,
		`Workload in version * unknown field "spec.priorityClass`,
		`whenCanBorrow: Unsupported value: "Borrow"`,
		`whenCanPreempt: Unsupported value: "Preempt"`,
	},
	Reword: func(p *rule.Pass, problem rule.Problem) bool {
		if p.Kind == nil || p.Kind.Group != kueue.Group {
			return false
		}
		if problem.Type == field.ErrorTypeNotSupported {
			return rewordFormerValue(p, problem)
		}
		return problem.Type == rule.UnknownField && (rewordRenamed(p, problem) || rewordOneVersionOnly(p, problem.Path))
	},
}

func rewordFormerValue(p *rule.Pass, problem rule.Problem) bool {
	former, found := formerFungibility[problem.Path.Last()]
	if !found || !problem.Path.Parent().Is(fungibilityPath) || problem.Path.Text(p.Value) != former {
		return false
	}
	p.Errorf(problem.Path, "%q is v1beta1's word, and this object is v1beta2. Use %s, which means the same.", former, api.MayStopSearch).
		SafeFix("Change to "+string(api.MayStopSearch), manifest.Set(problem.Path, string(api.MayStopSearch)))
	return true
}

func rewordRenamed(p *rule.Pass, problem rule.Problem) bool {
	at := slices.IndexFunc(counterparts, func(c counterpart) bool {
		return c.kind == p.Kind.Kind && c.apiVersion == p.APIVersion && problem.Path.Is(c.foreign)
	})
	if at < 0 {
		return false
	}
	c := counterparts[at]
	native, _ := c.native.Below(specPath)
	f := p.Errorf(c.foreign, "%s is a field of %s, and this %s is %s.", c.foreign.Last(), c.from, c.kind, kueue.Short(p.APIVersion)).AtKey()
	if p.Wrote(c.native) {
		f.Addf("Remove it: %s, which is already set, takes its place.", native).Fix("Remove it", manifest.Remove(c.foreign))
		return true
	}
	f.Addf("Use %s.", native)
	if c.reshape == nil {
		f.SafeFix("Change to "+string(native), manifest.Move(c.foreign, c.native))
	} else if changes := c.reshape(p, problem.BadValue); len(changes) > 0 {
		f.SafeFix("Change to "+string(native), changes...)
	}
	p.MarkUnreadable(specPath.Child(native.Steps()[0]))
	return true
}

func checksAsStrategy(_ *rule.Pass, value any) []manifest.Change {
	names, ok := value.([]any)
	if !ok {
		return nil
	}
	changes := []manifest.Change{manifest.Remove(admissionChecksPath)}
	if len(names) > 0 {
		changes = append(changes, manifest.Set(strategyPath, checksStrategy(names)))
	}
	return changes
}

func sourceAsKubeConfig(p *rule.Pass, _ any) []manifest.Change {
	config, ok := clusterSourcePath.Child("kubeConfig").Get(p.Text.Value)
	if !ok {
		return nil
	}
	return []manifest.Change{manifest.Remove(clusterSourcePath), manifest.Set(specPath.Child("kubeConfig"), config)}
}

func classAsReference(p *rule.Pass, _ any) []manifest.Change {
	name := priorityClassNamePath.Text(p.Text.Value)
	ref := priorityClassRef(priorityClassSourcePath.Text(p.Text.Value), name)
	if ref == nil || name == "" || !p.Wrote(specPath.Child("priority")) {
		return nil
	}
	return []manifest.Change{manifest.Remove(priorityClassNamePath), manifest.Remove(priorityClassSourcePath), manifest.Set(priorityClassRefPath, ref)}
}

// rewordOneVersionOnly claims a field that the other served version has, and that has no counterpart in this one.
func rewordOneVersionOnly(p *rule.Pass, path rule.Path) bool {
	other := v1beta1
	if p.APIVersion == v1beta1 {
		other = v1beta2
	}
	if t := p.Input.Types.Find(other, p.Kind.Kind); t == nil || t.At(path) == nil {
		return false
	}
	if other == v1beta1 {
		p.Errorf(path, "%s is a field of v1beta1 that v1beta2 has dropped. Remove it.", path.Last()).AtKey().Fix("Remove it", manifest.Remove(path))
	} else {
		p.Errorf(path, "%s is new in v1beta2, and this %s is v1beta1. Change apiVersion to %s, or remove the field.", path.Last(), p.Kind.Kind, v1beta2).
			AtKey().See(p.Object, rule.APIVersionPath, "the version is set here")
	}
	return true
}

var admissionChecksOverridden = &rule.Rule{
	ID: "admission-checks-overridden", Stage: rule.Apply, Warning: true, Releases: kueue.AnyRelease,
	Summary: "A v1beta1 ClusterQueue has both admissionChecks and admissionChecksStrategy, and Kueue drops the strategy.",
	Advice:  "List every check under admissionChecksStrategy.",
	Check: rule.For(func(p *rule.Pass, _ *api.ClusterQueue) {
		if p.APIVersion != v1beta1 || !p.AsWritten().Wrote(strategyPath.Child("admissionChecks").Index(0)) {
			return
		}
		listed, _ := admissionChecksPath.Get(p.Text.Value)
		if names, _ := listed.([]any); len(names) > 0 {
			p.On(p.AsWritten()).Warnf(strategyPath, "Kueue drops admissionChecksStrategy when admissionChecks is set, and keeps only %s. "+
				"List every check here, and remove admissionChecks.",
				phrase.Value(names)).AtKey().See(p.AsWritten(), admissionChecksPath, "this list replaces it")
		}
	}),
}
