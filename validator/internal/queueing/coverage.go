package queueing

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

var resourceNotCovered = &rule.Rule{
	ID: "resource-not-covered", Stage: rule.Queue, Releases: anyKueue,
	Summary: "A workload requests a resource for which its ClusterQueue has no quota at all.",
	Advice:  "Add the resource to coveredResources and to each flavor, or exclude it in Kueue's Configuration.",
	Explains: []string{
		"resource * unavailable in ClusterQueue",
		"podSetAssignments must have the same number of podSets as the spec",
	},
}

var noRequests = &rule.Rule{
	ID: "no-requests", Stage: rule.Queue, Warning: true, Releases: anyKueue,
	Summary: "A pod set requests nothing that its ClusterQueue counts, so it takes no quota and gets no flavor.",
	Advice:  "Give its containers resource requests.",
}

const ignoreUndeclared = "IgnoreUndeclared"

func (q *inquiry) ignoresUncovered() bool {
	return q.config.Resources.QuotaCheckStrategy == ignoreUndeclared && q.config.Gate(gateQuotaCheckStrategy)
}

// uncovered lists the resources that a set is refused for, as the ClusterQueue does not cover them.
func (a *assigner) uncovered(set *podSet) []corev1.ResourceName {
	return slices.DeleteFunc(set.charged.Names(), func(name corev1.ResourceName) bool {
		_, covered := a.cq.groupOf[name]
		return covered || set.charged[name].Times(set.count) == 0 || a.ignoresUncovered()
	})
}

// checkCoverage reports each uncovered resource once, and whether there was none.
func (a *assigner) checkCoverage(w *queued) bool {
	found := map[corev1.ResourceName]*rule.Finding{}
	for _, set := range w.sets {
		for _, name := range a.uncovered(set) {
			from := a.sources(set, name)[0]
			if f := found[name]; f != nil {
				f.See(a.Object, from.path, "%s needs it too", set.label)
			} else {
				found[name] = a.reportUncovered(set, name, from)
			}
		}
	}
	return len(found) == 0
}

func (a *assigner) reportUncovered(set *podSet, name corev1.ResourceName, from source) *rule.Finding {
	covered := resourceNames(slices.Sorted(maps.Keys(a.cq.groupOf)))
	has := "covers no resource"
	if len(covered) > 0 {
		has = "covers only " + phrase.And(covered)
	}
	// A DeviceClass can stand behind an extended resource, and be charged under its mapped name.
	mapped := strings.Contains(string(name), "/") && len(a.config.Resources.DeviceClassMappings) > 0
	f := a.refusef(resourceNotCovered, !mapped, a.here(from.path), "%s needs %s; %s %s.", set.label, arithmetic(name, []*podSet{set}, &attempt{}), a.cq.Name, has).AtKey()
	if !from.plain {
		f.Addf("%s.", sentence(from.note))
	}
	// Short names, such as "cpu" and "gpu", are near each other without being slips.
	near, isNear := phrase.Nearest(string(name), covered)
	if renames := set.renames(name, near); isNear && len(renames) > 0 && set.charged[corev1.ResourceName(near)] == 0 && len(name) > len("cpu") {
		f.Addf("Did you mean %q? If not, add it to coveredResources and give each flavor a quota.", near).Fix(fmt.Sprintf("Change to %q", near), renames...)
	} else {
		f.Addf("Add it to coveredResources and give each flavor a quota, or stop requesting it.")
	}
	switch {
	case mapped:
		f.Addf("It is admitted as it stands if a DeviceClass under deviceClassMappings provides the resource.")
	case a.config.Resources.QuotaCheckStrategy == ignoreUndeclared:
		f.Addf("Kueue's Configuration says %s, but that needs the %s gate, which is new in v0.19.", ignoreUndeclared, gateQuotaCheckStrategy)
		if a.Input.Cluster.In(sinceV19) {
			f.Offer(release.SwitchGate(gateQuotaCheckStrategy, true))
		} else {
			f.Offer(a.Input.Cluster.SwitchInto(sinceV19))
		}
	case a.config.Source.Object != nil:
		f.Addf("Kueue's Configuration does not exempt it either (excludeResourcePrefixes, transformations, quotaCheckStrategy).")
	default:
		f.Addf("If Kueue's Configuration exempts it (excludeResourcePrefixes, transformations, quotaCheckStrategy), add that to the input.")
	}
	if len(covered) > 0 {
		f.See(a.cq.Object, groupsPath.Index(0).Child("coveredResources"), "what %s covers", a.cq.Name)
	} else {
		f.See(a.cq.Object, rule.NamePath, "the ClusterQueue")
	}
	a.seeConfig(f)
	return f
}

// renames changes a resource's name in all of a set's requests and limits.
func (s *podSet) renames(from corev1.ResourceName, to string) []manifest.Change {
	var changes []manifest.Change
	for _, p := range s.parts {
		for _, field := range []string{"requests", "limits"} {
			if _, ok := listIn(p.written, field)[from]; ok {
				changes = append(changes, manifest.Rename(p.fieldPath(field, from), to))
			}
		}
	}
	return changes
}

// stranded returns the first bundle with a set that lists resources but got no flavor for any.
// Kueue's scheduler stops there, as if it had failed, yet calls the result a fit.
func (a *assigner) stranded(at *attempt) (bundle int, set *podSet) {
	for b, sets := range a.bundles {
		for _, set := range sets {
			if len(a.charged(set)) > 0 && len(a.flavorsOf(at, set)) == 0 && !hasClaims(set) {
				return b, set
			}
		}
	}
	return -1, nil
}

// checkFlavorless reports the sets that an admitted workload would run without a flavor.
func (a *assigner) checkFlavorless(w *queued, at *attempt) {
	if b, set := a.stranded(at); set != nil && b < len(a.bundles)-1 {
		name := set.charged.Names()[0]
		a.refusef(resourceNotCovered, true, a.here(a.sources(set, name)[0].path),
			"%s lists %s, but nothing that %s covers. Kueue then stops short of %s and cannot record the admission. Make %[1]s the last replicated job, or have it request a covered resource.",
			set.label, name, a.cq.Name, setNames(a.bundles[b+1])).AtKey().See(a.cq.Object, groupsPath, "what %s covers", a.cq.Name)
		return
	}
	sets := slices.DeleteFunc(slices.Clone(w.sets), func(set *podSet) bool {
		return set.count == 0 || hasClaims(set) || len(a.flavorsOf(at, set)) > 0
	})
	flavors := slices.Concat(a.cq.groups...)
	steering := slices.IndexFunc(flavors, func(f *flavor) bool { return f.object != nil && len(f.spec.NodeLabels)+len(f.spec.Tolerations) > 0 })
	// Beside others that do take quota, a set without requests is often meant, and matters only if it misses a flavor's Nodes.
	if len(sets) == 0 || len(at.choices) > 0 && steering < 0 {
		return
	}
	f := a.As(noRequests).Warnf(sets[0].parts[0].path.Child("resources"),
		"The Pods of %s request nothing that %s counts, so Kueue admits them without taking quota and gives them no flavor.", setNames(sets), a.cq.Name)
	if steering >= 0 {
		f.Addf("They miss the node labels and tolerations of a flavor such as %s, and may run on any Node.", flavors[steering].name).
			See(flavors[steering].object, specPath, "a flavor that is not applied")
	}
	f.Addf("Add resource requests.")
}
