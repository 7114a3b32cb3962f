package queuerules

import (
	"fmt"
	"slices"
	"strings"

	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/queuerules/route"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler"
)

var localQueueMissing = &rule.Rule{
	ID: "local-queue-missing", Stage: rule.Queue, Releases: kueue.AnyRelease,
	Summary:  "A workload names a LocalQueue that its namespace does not have.",
	Advice:   "Correct the name or the namespace, or create the LocalQueue.",
	Explains: []string{"LocalQueue * doesn't exist"},
	Check:    referencesTo("LocalQueue", reportLocalQueue),
}

var clusterQueueMissing = &rule.Rule{
	ID: "cluster-queue-missing", Stage: rule.Queue, Releases: kueue.AnyRelease,
	Summary:  "A LocalQueue names a ClusterQueue that does not exist.",
	Advice:   "Correct the name, or create the ClusterQueue.",
	Explains: []string{"ClusterQueue * doesn't exist", "ClusterQueueDoesNotExist", "Can't submit new workloads to clusterQueue"},
	Check:    referencesTo("ClusterQueue", reportClusterQueue),
}

var flavorMissing = &rule.Rule{
	ID: "flavor-missing", Stage: rule.Queue, Releases: kueue.AnyRelease,
	Summary:  "A ClusterQueue names a ResourceFlavor that does not exist, which stops the whole queue.",
	Advice:   "Correct the name, or create the ResourceFlavor.",
	Explains: []string{"references missing ResourceFlavor(s)", "FlavorNotFound", "ClusterQueue * is inactive", "Can't submit new workloads to clusterQueue"},
	Check:    referencesTo("ResourceFlavor", reportFlavor),
}

var topologyMissing = &rule.Rule{
	ID: "topology-missing", Stage: rule.Queue, Releases: kueue.AnyRelease,
	Summary: "A ResourceFlavor names a Topology that does not exist, which stops every ClusterQueue that has the flavor.",
	Advice:  "Correct topologyName, or create the Topology.",
	Explains: []string{
		"there is no Topology * for TAS flavor", "TopologyNotFound", "information missing in TAS cache",
		"ClusterQueue * is inactive", "Can't submit new workloads to clusterQueue",
	},
	Check: rule.All(referencesTo("Topology", reportTopology), onMismatch(scheduler.TopologyGone)),
}

var cohortCycle = &rule.Rule{
	ID: "cohort-cycle", Stage: rule.Queue, Releases: kueue.AnyRelease,
	Summary:  "Cohorts are each other's ancestors, which stops every ClusterQueue under them.",
	Advice:   "Remove parentName from the cohort that should be the root.",
	Explains: []string{"cohort has a cycle", "ClusterQueue * is inactive"},
	Check:    onRoutes(checkCycle),
}

func reportLocalQueue(s subject, ref *route.Reference) {
	f := s.reportReference(ref, fmt.Sprintf("this %s is never admitted", s.Kind.Kind))
	if homes := ref.Among.Namespaces[ref.Name]; len(homes) > 0 {
		other := ref.Among.Find(homes[0], ref.Name).Distinct[0]
		f.Addf("A queue serves only its own namespace, and LocalQueue %q is in %s.",
			ref.Name, phrase.And(phrase.Quoted(homes[:min(len(homes), mostCandidates)])))
		f.See(other, rule.NamePath, "in namespace %q", homes[0])
		if s.Input.Namespace == "" && (!s.Wrote(rule.NamespacePath) || !other.Wrote(rule.NamespacePath)) {
			f.Addf("An omitted namespace was taken as \"default\": set it, or give the namespace that you apply to.")
		}
		if len(homes) == 1 && s.Old == nil {
			f.Fix(fmt.Sprintf("Move to namespace %q", homes[0]), manifest.Set(rule.NamespacePath, homes[0]))
		}
	}
	if rule.Exists[api.ClusterQueue](s.Input, "", ref.Name) {
		f.Addf("%q is a ClusterQueue, which a workload reaches only through a LocalQueue.", ref.Name)
	}
}

func reportClusterQueue(s subject, ref *route.Reference) {
	s.reportReference(ref, fmt.Sprintf("LocalQueue %q admits nothing", ref.Object.Name))
}

func reportFlavor(s subject, ref *route.Reference) {
	var siblings []string
	for _, f := range s.Queue.Flavors {
		siblings = append(siblings, f.Name)
	}
	s.reportReference(ref, inactive(ref.Object), siblings...)
}

func inactive(queue *rule.Object) string {
	return fmt.Sprintf("ClusterQueue %q is inactive and admits nothing", queue.Name)
}

func reportTopology(s subject, ref *route.Reference) {
	s.reportReference(ref, fmt.Sprintf("every ClusterQueue with the flavor %q is inactive", ref.Object.Name))
}

// checkCycle starts from the same cohort wherever the cycle was entered.
func checkCycle(s subject) {
	if len(s.Cycle) == 0 {
		return
	}
	first := slices.Index(s.Cycle, slices.Min(s.Cycle))
	cycle, parentPath := slices.Concat(s.Cycle[first:], s.Cycle[:first+1]), specPath.Child("parentName")
	f := s.refusef(true, rule.Place{Object: rule.Lookup[api.Cohort](s.Pass, "", cycle[0]), Path: parentPath},
		"Cohort %q is its own ancestor (%s), so no ClusterQueue under it admits anything. Remove parentName from the cohort that should be the root.",
		cycle[0], strings.Join(cycle, " → "))
	for _, name := range cycle[1 : len(cycle)-1] {
		f.See(rule.Lookup[api.Cohort](s.Pass, "", name), parentPath, "the parent of %q", name)
	}
}
