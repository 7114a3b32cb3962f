package objectwebhook

import (
	"fmt"

	"k8s.io/apimachinery/pkg/api/resource"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

const (
	resourceGroupsPath = specPath + ".resourceGroups"
	cohortNamePath     = specPath + ".cohortName"
)

// pool is what a ClusterQueue and a Cohort have in common.
type pool struct {
	groups      []api.ResourceGroup
	fairSharing *api.FairSharing
	parent      api.CohortReference
	parentPath  rule.Path
}

func forPool(check func(*rule.Pass, pool)) func(*rule.Pass) {
	return func(p *rule.Pass) {
		switch view := p.View.(type) {
		case *api.ClusterQueue:
			check(p, pool{view.Spec.ResourceGroups, view.Spec.FairSharing, view.Spec.CohortName, cohortNamePath})
		case *api.Cohort:
			check(p, pool{view.Spec.ResourceGroups, view.Spec.FairSharing, view.Spec.ParentName, specPath.Child("parentName")})
		}
	}
}

// quota is one resource's entry in one flavor.
type quota struct {
	*api.ResourceQuota
	flavor api.ResourceFlavorReference
	path   rule.Path
}

func (q quota) String() string {
	return fmt.Sprintf("%s in flavor %s", phrase.Value(string(q.Name)), phrase.Value(string(q.flavor)))
}

type amount struct {
	field string
	value *resource.Quantity
}

func (q quota) limits() []amount {
	return []amount{{"borrowingLimit", q.BorrowingLimit}, {"lendingLimit", q.LendingLimit}}
}

func forQuotas(check func(*rule.Pass, pool, quota)) func(*rule.Pass) {
	return forPool(func(p *rule.Pass, owner pool) {
		for i, rg := range owner.groups {
			for j, flavor := range rg.Flavors {
				for k := range flavor.Resources {
					check(p, owner, quota{&flavor.Resources[k], flavor.Name, flavorPath(i, j).Child("resources").Index(k)})
				}
			}
		}
	})
}

func flavorPath(group, flavor int) rule.Path {
	return resourceGroupsPath.Index(group).Child("flavors").Index(flavor)
}

var limitWithoutCohort = &rule.Rule{
	ID: "quota-limit-without-cohort", Stage: rule.Apply, Releases: kueue.AnyRelease,
	Summary:  "A ClusterQueue with no cohort, or a Cohort with no parent, has a borrowing or lending limit.",
	Advice:   "Name the cohort to share with, or remove the limit.",
	Explains: []string{"must be nil when cohort is empty", "must be nil when parent is empty"},
	Check:    checkLimitsHaveCohort,
	Reword:   restates(checkLimitsHaveCohort, "borrowingLimit must be nil when cohort is empty"),
}

// checkLimitsHaveCohort makes one finding of all the limits, as one cohort fixes them all.
var checkLimitsHaveCohort = forPool(func(p *rule.Pass, owner pool) {
	if owner.parent != "" {
		return
	}
	var removals []manifest.Change
	forQuotas(func(_ *rule.Pass, _ pool, q quota) {
		for _, limit := range q.limits() {
			if limit.value != nil {
				removals = append(removals, manifest.Remove(q.path.Child(limit.field)))
			}
		}
	})(p)
	if len(removals) == 0 {
		return
	}
	field, what := owner.parentPath.Last(), "the limit"
	if p.APIVersion == v1beta1 && owner.parentPath == cohortNamePath {
		field = "cohort"
	}
	if len(removals) > 1 {
		what = "the " + phrase.Count(len(removals), "limit")
	}
	path := removals[0].Path
	p.Errorf(path, "%s applies only within a cohort, and this %s has no %s. Set spec.%s, or remove %s.", path.Last(), p.Kind.Kind, field, field, what).
		AtKey().DependsOn(owner.parentPath).Fix("Remove "+what, removals...)
})

var lendingAboveQuota = &rule.Rule{
	ID: "lending-limit-above-quota", Stage: rule.Apply, Releases: kueue.AnyRelease,
	Summary:  "A ClusterQueue's lendingLimit is more than its nominalQuota.",
	Advice:   "Lower the limit, or remove it to lend the whole quota.",
	Explains: []string{"must be less than or equal to the nominalQuota"},
	Check: forQuotas(func(p *rule.Pass, _ pool, q quota) {
		if _, ok := p.View.(*api.ClusterQueue); !ok || q.LendingLimit == nil || q.NominalQuota.Sign() < 0 || !above(*q.LendingLimit, q.NominalQuota) {
			return
		}
		path := q.path.Child("lendingLimit")
		p.Errorf(path, "The queue would lend %s of %s, but its nominalQuota is %s. Lower lendingLimit, or remove it to lend all of the quota.",
			shown(*q.LendingLimit), q, shown(q.NominalQuota)).
			See(p.Object, q.path.Child("nominalQuota"), "the quota is here").Fix("Remove lendingLimit", manifest.Remove(path))
	}),
}

// above and shown take copies: a Quantity changes itself when it is compared or printed, and views are shared.
func above(a, b resource.Quantity) bool { return a.Cmp(b) > 0 }

func shown(q resource.Quantity) string { return q.String() }

var quotaNegative = &rule.Rule{
	ID: "quota-negative", Stage: rule.Apply, Releases: kueue.AnyRelease,
	Summary: "A quota, or a borrowing or lending limit, is below 0.",
	Advice:  "Use 0 or more; to have no limit, leave the limit out.",
	Explains: []string{
		"nominalQuota: Invalid value: *: must be greater than or equal to 0",
		"ingLimit: Invalid value: *: must be greater than or equal to 0",
	},
	Check: forQuotas(func(p *rule.Pass, _ pool, q quota) {
		if q.NominalQuota.Sign() < 0 {
			p.Errorf(q.path.Child("nominalQuota"), "The nominalQuota of %s is %s. Use 0 or more; a quota cannot be unlimited.", q, shown(q.NominalQuota))
		}
		for _, limit := range q.limits() {
			if path := q.path.Child(limit.field); limit.value != nil && limit.value.Sign() < 0 {
				p.Errorf(path, "The %s of %s is %s. Use 0 or more, or leave it out for no limit.", limit.field, q, shown(*limit.value)).
					Fix("Remove "+limit.field, manifest.Remove(path))
			}
		}
	}),
}

var fairSharingWeight = &rule.Rule{
	ID: "fair-sharing-weight", Stage: rule.Apply, Releases: kueue.AnyRelease,
	Summary:  "A fair sharing weight is negative, or too small to tell from 0.",
	Advice:   "Use 0, or a weight above 1n (one billionth).",
	Explains: []string{"spec.fairSharing: Invalid value: *: must be greater than or equal to 0", "When not 0, weight must be > 10e-9"},
	Check: forPool(func(p *rule.Pass, owner pool) {
		if owner.fairSharing == nil || owner.fairSharing.Weight == nil {
			return
		}
		if weight := owner.fairSharing.Weight.DeepCopy(); !weight.IsZero() && weight.Cmp(*resource.NewScaledQuantity(1, resource.Nano)) <= 0 {
			p.Errorf(specPath.Child("fairSharing", "weight"), "The fair sharing weight is %s. Use 0, or more than 1n (one billionth); the default is 1.", shown(weight))
		}
	}),
}
