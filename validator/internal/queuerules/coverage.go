package queuerules

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/queuerules/route"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/demand"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/quota"
)

var resourceNotCovered = &rule.Rule{
	ID: "resource-not-covered", Stage: rule.Queue, Releases: kueue.AnyRelease,
	Summary: "A workload requests a resource for which its ClusterQueue has no quota at all.",
	Advice:  "Add the resource to coveredResources and to each flavor, or exclude it in Kueue's Configuration.",
	Explains: []string{
		"resource * unavailable in ClusterQueue",
		"podSetAssignments must have the same number of podSets as the spec",
	},
	Check: rule.All(onDecision(checkCoverage), onDecision(checkStranded)),
}

var noRequests = &rule.Rule{
	ID: "no-requests", Stage: rule.Queue, Warning: true, Releases: kueue.AnyRelease,
	Summary: "A pod set requests nothing that its ClusterQueue counts, so it takes no quota and gets no flavor.",
	Advice:  "Give its containers resource requests.",
	Check:   onDecision(checkFlavorless),
}

// checkCoverage reports each uncovered resource once.
func checkCoverage(s subject) {
	found := map[corev1.ResourceName]*rule.Finding{}
	for _, set := range s.Sets {
		for _, name := range s.Decision.Snapshot.Uncovered(set.PodSet) {
			from := s.sources(set, name)[0]
			if f := found[name]; f != nil {
				f.See(s.Object, from.path, "%s needs it too", set.Label)
			} else {
				found[name] = s.reportUncovered(set, name, from)
			}
		}
	}
}

func (s subject) reportUncovered(set *route.PodSet, name corev1.ResourceName, from source) *rule.Finding {
	covered := resourceNames(slices.Sorted(maps.Keys(s.Decision.Snapshot.Queue.GroupOf)))
	has := "covers no resource"
	if len(covered) > 0 {
		has = "covers only " + phrase.And(covered)
	}
	// A DeviceClass can stand behind an extended resource, and be charged under its mapped name.
	claimed := slices.ContainsFunc(set.Devices, func(devices route.Devices) bool { return devices.Resource == name })
	mapped := !claimed && strings.Contains(string(name), "/") && len(s.Config.Resources.DeviceClassMappings) > 0
	need := s.arithmetic(quota.Key{Resource: name}, []*scheduler.PodSet{set.PodSet}, func(set *scheduler.PodSet) int64 { return set.Count })
	f := s.refusef(!mapped, s.here(from.path), "%s needs %s; ClusterQueue %q %s.", set.Label, need, s.Queue.Name, has).AtKey()
	if !from.plain {
		f.Addf("%s.", phrase.Sentence(from.note))
	}
	// Short names, such as "cpu" and "gpu", are near each other without being slips.
	near, isNear := phrase.Nearest(string(name), covered)
	if changes := renames(set, name, near); isNear && len(changes) > 0 && set.Charged[corev1.ResourceName(near)] == 0 && len(name) > len("cpu") {
		f.Addf("Did you mean %q? If not, ask the queue's admin to add it to coveredResources and give each flavor a quota.", near).
			Fix(fmt.Sprintf("Change to %q", near), changes...)
	} else {
		f.Addf("Stop requesting it, or ask the queue's admin to add it to coveredResources and give each flavor a quota.")
	}
	s.noteExemptions(f, mapped)
	if len(covered) > 0 {
		f.See(s.Queue.Object, route.GroupsPath.Index(0).Child("coveredResources"), "what ClusterQueue %q covers", s.Queue.Name)
	} else {
		f.See(s.Queue.Object, rule.NamePath, "the ClusterQueue")
	}
	s.seeConfig(f)
	return f
}

// noteExemptions says what Kueue's Configuration does, or could do, about an uncovered resource.
func (s subject) noteExemptions(f *rule.Finding, mapped bool) {
	switch {
	case mapped:
		f.Addf("It is admitted as it stands if a DeviceClass under deviceClassMappings provides the resource.")
	case s.Decision.Snapshot.IgnoreUndeclared:
		f.Addf("Kueue's Configuration says %s, but that needs the %s gate, which is new in v0.18, and on by default from v0.19.",
			demand.IgnoreUndeclared, scheduler.GateQuotaCheckStrategy)
		if s.Input.Cluster.HasGate(scheduler.GateQuotaCheckStrategy) {
			f.Offer(release.SwitchGate(scheduler.GateQuotaCheckStrategy, true))
		} else {
			f.Offer(s.Input.Cluster.SwitchInto(kueue.SinceV19))
		}
	case s.Config.Source.Object != nil:
		f.Addf("Kueue's Configuration does not exempt it either (excludeResourcePrefixes, transformations, quotaCheckStrategy).")
	default:
		f.Addf("If Kueue's Configuration exempts it (excludeResourcePrefixes, transformations, quotaCheckStrategy), add that to the input.")
	}
}

// renames changes a resource's name in all of a set's requests and limits.
func renames(set *route.PodSet, from corev1.ResourceName, to string) []manifest.Change {
	var changes []manifest.Change
	for _, p := range set.Parts {
		for _, field := range []string{"requests", "limits"} {
			if p.Wrote(field, from) {
				changes = append(changes, manifest.Rename(p.FieldPath(field, from), to))
			}
		}
	}
	return changes
}

func checkStranded(s subject) {
	stranded, next := s.Decision.StopsShort()
	if stranded == nil || !s.Decision.Fits() || !s.Decision.Covered() {
		return
	}
	set := s.SetOf(stranded)
	name := set.Charged.Names()[0]
	s.refusef(true, s.here(s.sources(set, name)[0].path),
		"%s lists %s, but nothing that ClusterQueue %q covers. Kueue then stops short of %s and cannot record the admission. "+
			"Make it the last %s, or have it request a covered resource.", set.Label, name, s.Queue.Name, s.Labels(next...), s.setNoun()).
		AtKey().See(s.Queue.Object, route.GroupsPath, "what ClusterQueue %q covers", s.Queue.Name)
}

// checkFlavorless reports the sets that an admitted workload would run without a flavor.
func checkFlavorless(s subject) {
	var sets []*scheduler.PodSet
	for _, set := range s.Sets {
		if set.Count != 0 && !set.UnknownClaims && len(s.Decision.Flavors(set.PodSet)) == 0 {
			sets = append(sets, set.PodSet)
		}
	}
	if len(sets) == 0 || !s.Decision.Complete() {
		return
	}
	flavors := s.Queue.Flavors
	steering := slices.IndexFunc(flavors, func(f *route.Flavor) bool { return f.Spec != nil && len(f.Spec.NodeLabels)+len(f.Spec.Tolerations) > 0 })
	// Beside others that do take quota, a set without requests is often meant, and matters only if it misses a flavor's Nodes.
	if len(s.Decision.Choices) > 0 && steering < 0 {
		return
	}
	f := s.Warnf(s.SetOf(sets[0]).ResourcesPath(),
		"The Pods of %s request nothing that ClusterQueue %q counts, so Kueue admits them without taking quota and gives them no flavor.",
		s.Labels(sets...), s.Queue.Name)
	if steering >= 0 {
		f.Addf("They miss the node labels and tolerations of a flavor such as %q, and may run on any Node.", flavors[steering].Name).
			See(flavors[steering].Object, specPath, "a flavor that is not applied")
	}
	f.Addf("Add resource requests.")
}
