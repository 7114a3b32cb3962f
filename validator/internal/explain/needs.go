package explain

import (
	"slices"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/need"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// Need is something that the input must hold beside the manifest. The zero value is nothing.
type Need = report.Need

// context is a Need that objects of some kinds meet.
type context struct {
	Need
	kinds []string
}

var (
	queues = context{need.Queues, []string{"LocalQueue", "ClusterQueue"}}
	nodes  = context{need.Nodes, []string{"Node"}}
	pods   = context{need.Pods, []string{"Pod"}}
	claims = context{need.Claims, []string{"PersistentVolumeClaim"}}
)

func namespace(kind, resource string) context {
	add := "This depends on the namespace. Add the " + kind + "."
	return context{Need{Input: "namespace", Add: add, Command: "kubectl get " + resource + " -o yaml"}, []string{kind}}
}

func cluster(kind, resources string) context {
	add := "This depends on the cluster's policies. Add each " + kind + "."
	return context{Need{Input: "namespace", Add: add, Command: "kubectl get " + resources + " -o yaml"}, []string{kind}}
}

// contexts says what the rules whose ids start so read, where their stage does not tell. The first entry that fits counts.
var contexts = []struct {
	prefixes []string
	needs    []context
}{
	{[]string{"pod-set-limit", "topology-name-too-long", "queued-job-duplicate", "queue-name-missing"}, nil},
	{[]string{"waiting-for-quota"}, []context{queues, {need.Usage, []string{"Workload"}}}},
	{[]string{"topology-no-"}, []context{queues, nodes}},
	{[]string{"leader-fits-no-node", "leader-node-label-missing"}, []context{nodes}},
	{[]string{"leader-missing", "leader-mismatch", "leader-not-scheduled", "follower-"}, []context{pods}},
	{[]string{"claim-exists"}, []context{claims}},
	{[]string{"limit-range-"}, []context{namespace("LimitRange", "limitranges")}},
	{[]string{"resource-quota-"}, []context{namespace("ResourceQuota", "resourcequotas")}},
	{[]string{"pod-security"}, []context{namespace("Namespace", "namespaces")}},
	{[]string{"pod-priority-class-missing", "priority-default-twice"}, []context{cluster("PriorityClass", "priorityclasses")}},
	{[]string{"runtime-class-"}, []context{cluster("RuntimeClass", "runtimeclasses")}},
	{[]string{"admission-policy-"}, []context{cluster("ValidatingAdmissionPolicy", "validatingadmissionpolicies,validatingadmissionpolicybindings")}},
	{[]string{"template-conflict", "unsuspend-refused", "node-name-with-topology"}, []context{queues}},
	{[]string{"namespace-not-selected"}, []context{queues, namespace("Namespace", "namespaces")}},
}

// updateRules are the rules about updates that do not have "immutable" in their ids.
var updateRules = []string{"reapply-drops-defaults", "reapply-after-admission", "elastic-resize", "admission-gates-added"}

// Lacking returns the first thing that a rule needs and that the checked input lacks.
func Lacking(rule string, stage report.Stage, clues Clues, checked report.Report) Need {
	if strings.Contains(rule, "immutable") || slices.Contains(updateRules, rule) {
		return lackingOld(clues, checked.Objects)
	}
	for _, needed := range contextsOf(rule, stage) {
		for _, kind := range needed.kinds {
			if !slices.ContainsFunc(checked.Objects, func(o report.Object) bool { return o.Kind == kind }) {
				return needed.Need
			}
		}
	}
	return Need{}
}

func contextsOf(rule string, stage report.Stage) []context {
	for _, entry := range contexts {
		if slices.ContainsFunc(entry.prefixes, func(prefix string) bool { return strings.HasPrefix(rule, prefix) }) {
			return entry.needs
		}
	}
	switch stage {
	case report.Queue:
		return []context{queues}
	case report.Start:
		return []context{nodes}
	}
	return nil
}

// lackingOld asks for the stored form of the object that the message names, or else of the first one.
func lackingOld(clues Clues, objects []report.Object) Need {
	subject, bestFit := report.Object{}, -1
	for _, o := range objects {
		if fit := clues.named([]string{o.Kind, o.Name}); fit > bestFit {
			subject, bestFit = o, fit
		}
	}
	if subject.Update || bestFit == 0 && slices.ContainsFunc(objects, func(o report.Object) bool { return o.Update }) {
		return Need{}
	}
	return need.Old(subject.Kind, subject.Namespace, subject.Name)
}
