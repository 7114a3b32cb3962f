package objectwebhook

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// A ClusterQueue's limits, beyond those that its schema sets on each list.
const (
	mostFlavors          = 256
	mostCoveredResources = 256
	mostQuotasInGroup    = 512
)

func coveredPath(group int) rule.Path {
	return resourceGroupsPath.Index(group).Child("coveredResources")
}

var flavorResources = &rule.Rule{
	ID: "flavor-resources-mismatch", Stage: rule.Apply, Releases: kueue.AnyRelease,
	Summary:  "A flavor does not list exactly its group's coveredResources, in the same order.",
	Advice:   "Give every flavor of the group one entry for each covered resource, in that order; use a quota of 0 for one that it lacks.",
	Explains: []string{"flavors must have the same number of resources as the coveredResources", "must match the name in coveredResources"},
	Check:    checkFlavorResources,
	Reword:   restates(checkFlavorResources, "same number of resources as the coveredResources"),
}

var checkFlavorResources = forPool(func(p *rule.Pass, owner pool) {
	for i, rg := range owner.groups {
		for j, flavor := range rg.Flavors {
			listed := resourceNames(flavor)
			// An empty list, and a missing or repeated name, have findings of their own. A name written as "" has none.
			at := slices.Index(listed, "")
			blank := at >= 0 && p.Wrote(flavorPath(i, j).Child("resources").Index(at).Child("name"))
			if !slices.Equal(listed, rg.CoveredResources) && (blank || distinct(listed)) && distinct(rg.CoveredResources) {
				reportMismatch(p, rg, i, j).See(p.Object, coveredPath(i), "the group covers these").DependsOn(coveredPath(i), flavorPath(i, j).Child("resources"))
			}
		}
	}
})

func resourceNames(flavor api.FlavorQuotas) []corev1.ResourceName {
	names := make([]corev1.ResourceName, len(flavor.Resources))
	for i, entry := range flavor.Resources {
		names[i] = entry.Name
	}
	return names
}

// distinct reports whether a list has items, each with a name of its own.
func distinct(names []corev1.ResourceName) bool {
	return len(names) > 0 && sets.New(names...).Delete("").Len() == len(names)
}

func without(names, others []corev1.ResourceName) []corev1.ResourceName {
	return slices.DeleteFunc(slices.Clone(names), sets.New(others...).Has)
}

func reportMismatch(p *rule.Pass, rg api.ResourceGroup, i, j int) *rule.Finding {
	listed, covered := resourceNames(rg.Flavors[j]), rg.CoveredResources
	flavor, path := phrase.Value(string(rg.Flavors[j].Name)), flavorPath(i, j).Child("resources")
	missing, extra := without(covered, listed), without(listed, covered)
	if len(extra) > 0 {
		namePath := path.Index(slices.Index(listed, extra[0])).Child("name")
		f := p.Errorf(namePath, "Flavor %s has a quota for %s, which coveredResources does not list.", flavor, phrase.And(phrase.Quoted(extra)))
		if len(missing) == 0 {
			return f.Addf("Add it there and to every flavor of the group, or remove the quota.")
		}
		f.Addf("It has none for %s.", phrase.And(phrase.Quoted(missing)))
		if at := slices.Index(listed, extra[0]); len(extra) == 1 &&
			len(listed) == len(covered) && slices.Equal(slices.Replace(listed, at, at+1, missing[0]), covered) {
			f.Fix("Change to "+phrase.Value(string(missing[0])), manifest.Set(namePath, string(missing[0])))
		}
		return f.Addf("Make the two lists the same.")
	}
	// The entries in the order of coveredResources, with a quota of 0 for each that is missing.
	entries := make([]any, len(covered))
	for k, name := range covered {
		entries[k] = map[string]any{"name": string(name), "nominalQuota": int64(0)}
		if at := slices.Index(listed, name); at >= 0 {
			if written, ok := path.Index(at).Get(p.Text.Value); ok {
				entries[k] = written
			}
		}
	}
	if len(missing) > 0 {
		names, changes := phrase.And(phrase.Quoted(missing)), []manifest.Change{manifest.Set(path, entries)}
		// Appending keeps the comments that rewriting the list would lose.
		if len(missing) == 1 && slices.Equal(listed, covered[:len(listed)]) {
			changes[0] = manifest.Set(path.Index(len(listed)), entries[len(listed)])
		}
		return p.Errorf(path, "Flavor %s has no quota for %s, which its group covers. "+
			"Add an entry for each covered resource, in that order; its nominalQuota may be 0.", flavor, names).
			AtKey().Fix("Add a quota of 0 for "+names, changes...)
	}
	first := 0
	for listed[first] == covered[first] {
		first++
	}
	f := p.Errorf(path.Index(first).Child("name"), "Flavor %s lists %s where coveredResources has %s. Kueue needs both in the same order.",
		flavor, phrase.Value(string(listed[first])), phrase.Value(string(covered[first])))
	if slices.ContainsFunc(rg.Flavors, func(other api.FlavorQuotas) bool { return !slices.Equal(resourceNames(other), listed) }) {
		return f.Fix("Reorder the flavor's resources", manifest.Set(path, entries))
	}
	var changes []manifest.Change
	for k, name := range listed {
		if name != covered[k] {
			changes = append(changes, manifest.Set(coveredPath(i).Index(k), string(name)))
		}
	}
	return f.SafeFix("Reorder coveredResources", changes...)
}

var resourceGroupDuplicate = &rule.Rule{
	ID: "resource-group-duplicate", Stage: rule.Apply, Releases: kueue.AnyRelease,
	Summary:  "A resource or a flavor appears more than once among the resource groups.",
	Advice:   "Keep each resource and each flavor in one group; flavors that offer the same resource belong in the same group.",
	Explains: []string{"coveredResources[*]: Duplicate value", "flavors[*].name: Duplicate value"},
	Check: forPool(func(p *rule.Pass, owner pool) {
		resources, flavors := map[corev1.ResourceName]rule.Path{}, map[api.ResourceFlavorReference]rule.Path{}
		for i, rg := range owner.groups {
			for j, name := range rg.CoveredResources {
				path := coveredPath(i).Index(j)
				switch earlier, seen := resources[name]; {
				case !seen:
					resources[name] = path
				case earlier.Within(coveredPath(i)):
					p.Errorf(path, "coveredResources lists %s twice. Remove one.", phrase.Value(string(name))).See(p.Object, earlier, "first listed here")
				default:
					p.Errorf(path, "%s is already covered by an earlier resource group, and a resource can be in only one. Put all the flavors that offer it in one group.",
						phrase.Value(string(name))).See(p.Object, earlier, "first covered here")
				}
			}
			for j, flavor := range rg.Flavors {
				path := flavorPath(i, j).Child("name")
				// The schema refuses a repeat within one group.
				if earlier, seen := flavors[flavor.Name]; !seen {
					flavors[flavor.Name] = path
				} else if flavor.Name != "" && !earlier.Within(resourceGroupsPath.Index(i)) {
					p.Errorf(path, "Flavor %s is already in an earlier resource group, and a flavor can be in only one. Merge the groups, or use another flavor here.",
						phrase.Value(string(flavor.Name))).See(p.Object, earlier, "first used here")
				}
			}
		}
	}),
}

var coveredResourceName = &rule.Rule{
	ID: "covered-resource-name", Stage: rule.Apply, Releases: kueue.AnyRelease,
	Summary: "An entry of coveredResources is not a valid resource name.",
	Advice:  "Write each name as a container requests it, such as cpu or nvidia.com/gpu, one to a list item.",
	Explains: []string{
		"spec.resourceGroups[*].coveredResources[*]: Invalid value: *: name part must consist of alphanumeric characters",
		"spec.resourceGroups[*].coveredResources[*]: Invalid value: *: a valid label key must",
		"spec.resourceGroups[*].coveredResources[*]: Invalid value: *: name part must be",
		"spec.resourceGroups[*].coveredResources[*]: Invalid value: *: prefix part",
	},
	Check: forPool(func(p *rule.Pass, owner pool) {
		for i, rg := range owner.groups {
			for j, name := range rg.CoveredResources {
				checkLabelKey(p, coveredPath(i).Index(j), "resource name", string(name))
			}
		}
	}),
}

var resourceGroupsTooLarge = &rule.Rule{
	ID: "resource-groups-too-large", Stage: rule.Apply, Releases: kueue.AnyRelease,
	Summary: fmt.Sprintf("A ClusterQueue has more than %d flavors or %d covered resources, or more than %d quotas in one resource group.",
		mostFlavors, mostCoveredResources, mostQuotasInGroup),
	Advice:   "Split the queue, or drop flavors and resources that no job uses.",
	Explains: []string{"across all resourceGroups must be", "number of flavor-resource combinations in a resourceGroup must be"},
	Check: rule.For(func(p *rule.Pass, cq *api.ClusterQueue) {
		flavors, resources := 0, 0
		for i, rg := range cq.Spec.ResourceGroups {
			flavors, resources = flavors+len(rg.Flavors), resources+len(rg.CoveredResources)
			quotas := 0
			for _, flavor := range rg.Flavors {
				quotas += len(flavor.Resources)
			}
			if quotas > mostQuotasInGroup {
				p.Errorf(resourceGroupsPath.Index(i).Child("flavors"), "This group's %s hold %d quotas; the limit is %d. Split the group, or drop flavors or resources.",
					phrase.Count(len(rg.Flavors), "flavor"), quotas, mostQuotasInGroup).AtKey()
			}
		}
		if flavors > mostFlavors {
			p.Errorf(resourceGroupsPath, "The resource groups have %d flavors in all; the limit is %d. Split the queue.", flavors, mostFlavors).AtKey()
		} else if resources > mostCoveredResources {
			p.Errorf(resourceGroupsPath, "The resource groups cover %d resources in all; the limit is %d. Split the queue.", resources, mostCoveredResources).AtKey()
		}
	}),
}
