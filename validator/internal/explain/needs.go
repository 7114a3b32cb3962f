package explain

import (
	"regexp"
	"slices"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// Need is something that the input must hold beside the manifest. The zero value is nothing.
type Need struct{ Input, Add, Command string }

// context is a Need that objects of some kinds meet.
type context struct {
	Need
	kinds []string
}

var (
	queues = context{Need{
		"queues", "This depends on your queues. Add the LocalQueue, the ClusterQueue and the ResourceFlavors.",
		"kubectl get localqueues,clusterqueues,cohorts,resourceflavors,topologies,admissionchecks,workloadpriorityclasses -A -o yaml",
	}, []string{"LocalQueue", "ClusterQueue"}}
	nodes = context{Need{"nodes", "This depends on the cluster's Nodes. Add them.", "kubectl get nodes -o yaml"}, []string{"Node"}}
	pods  = context{Need{
		"pods", "This depends on the Pods that exist. Add those of the JobSet.", "kubectl get pods -l jobset.sigs.k8s.io/jobset-name -o yaml",
	}, []string{"Pod"}}
	claims = context{Need{
		"claims", "This depends on the claims that exist. Add them.", "kubectl get persistentvolumeclaims -o yaml",
	}, []string{"PersistentVolumeClaim"}}
)

func namespace(kind, resource string) context {
	return context{Need{"namespace", "This depends on the namespace. Add the " + kind + ".", "kubectl get " + resource + " -o yaml"}, []string{kind}}
}

// contexts says what the rules whose ids start so read, where their stage does not tell. The first entry that fits counts.
var contexts = []struct {
	prefixes []string
	needs    []context
}{
	{[]string{"pod-set-limit", "topology-name-too-long", "queued-job-duplicate", "queue-name-missing"}, nil},
	{[]string{"topology-no-"}, []context{queues, nodes}},
	{[]string{"leader-fits-no-node", "leader-node-label-missing"}, []context{nodes}},
	{[]string{"leader-missing", "leader-mismatch", "leader-not-scheduled", "follower-"}, []context{pods}},
	{[]string{"claim-exists"}, []context{claims}},
	{[]string{"limit-range-"}, []context{namespace("LimitRange", "limitranges")}},
	{[]string{"resource-quota-"}, []context{namespace("ResourceQuota", "resourcequotas")}},
	{[]string{"pod-security"}, []context{namespace("Namespace", "namespaces")}},
	{[]string{"namespace-not-selected"}, []context{queues, namespace("Namespace", "namespaces")}},
}

// updateRules are the rules about updates that do not have "immutable" in their ids.
var updateRules = []string{"reapply-drops-defaults", "elastic-resize", "admission-gates-added"}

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
	command := "kubectl get " + shellWord(strings.ToLower(subject.Kind), "KIND") + " " + shellWord(subject.Name, "NAME")
	if subject.Namespace != "" {
		command += " -n " + shellWord(subject.Namespace, "NAMESPACE")
	}
	return Need{"old", "This is about a change to an object that exists. Add that object as it is in the cluster now.", command + " -o yaml"}
}

var objectName = regexp.MustCompile(`^[a-z0-9][a-z0-9.-]{0,252}$`)

// shellWord keeps what is not a plain name out of a command that people will run.
func shellWord(name, placeholder string) string {
	if objectName.MatchString(name) {
		return name
	}
	return placeholder
}
