// Package messagerules holds the rules for what only a running cluster shows. They have no Check: the engine reports one
// where a condition, an Event or a pasted log has its words.
package messagerules

import (
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// Package holds the rules, and the kinds that carry a cluster's messages.
var Package = rule.Package{
	Kinds: []*rule.Kind{eventKind(""), eventKind("events.k8s.io")},
	Rules: []*rule.Rule{
		PrintedText, ClusterMessage, statusTable, workloadEvicted, podsReadyTimeout, workloadDeactivated, admissionCheckFailed,
		namespaceMissing, crdMissing, webhookUnreachable, accessDenied, generateNameWithApply,
	},
}

func eventKind(group string) *rule.Kind {
	return &rule.Kind{GroupKind: schema.GroupKind{Group: group, Kind: "Event"}, Context: true, SelfContained: true, Unread: []rule.Path{rule.ManagedFieldsPath}}
}

// PrintedText is for a file that has a program's output between its manifests.
var PrintedText = &rule.Rule{
	ID: "printed-text", Stage: rule.Apply, Warning: true,
	Summary: "A file holds what kubectl or a controller printed, beside its manifests.",
	Advice:  "That is fine for a check. Remove those lines before you apply the file.",
}

// ClusterMessage is for a message that a rule of another package explains.
var ClusterMessage = &rule.Rule{
	ID: "cluster-message", Stage: rule.Apply, Note: true,
	Summary: "A condition, an Event or a log line in the input has a message that a rule explains.",
	Advice:  "Follow that rule. To find the line to change, add the manifest that the message is about.",
}

var statusTable = &rule.Rule{
	ID: "status-table", Stage: rule.Queue, Note: true,
	Summary: "A table from kubectl get can show that a job waits, but not why.",
	Advice:  "Run jobsetcheck why KIND/NAME, or paste the output of kubectl get workloads -o yaml.",
	Explains: []string{
		"NAME QUEUE RESERVED IN ADMITTED", "NAME READY STATUS RESTARTS", "NAME STATUS COMPLETIONS DURATION", "NAME TERMINALSTATE RESTARTS COMPLETED",
		"NAME COHORT PENDING WORKLOADS", "NAME CLUSTERQUEUE PENDING WORKLOADS",
	},
}

var workloadEvicted = &rule.Rule{
	ID: "workload-evicted", Stage: rule.Queue, Note: true,
	Summary: "Kueue took the workload's quota back, for another workload or because a Node failed, and queued it again.",
	Advice:  "Wait for it to be admitted again. To be preempted less often, give it a higher priority, or keep within the queue's own quota.",
	Explains: []string{
		"Preempted to accommodate a workload", "Preempted to accommodate a higher priority Workload",
		"no replacement for unhealthy node", "eviction triggered due to multiple TAS assigned node failures",
	},
}

var podsReadyTimeout = &rule.Rule{
	ID: "pods-ready-timeout", Stage: rule.Start, Note: true,
	Summary: "Kueue waits for an admitted job's Pods to be ready, and evicts the job if they take too long.",
	Advice:  "Find out from the Pods' Events why they do not start, or ask Kueue's admin for a longer waitForPodsReady.timeout.",
	Explains: []string{
		"Exceeded the PodsReady timeout", "PodsReadyTimeout", "exceeding the maximum number of re-queuing retries",
		"waiting for all admitted workloads to be in PodsReady condition",
	},
}

var workloadDeactivated = &rule.Rule{
	ID: "workload-deactivated", Stage: rule.Queue, Note: true,
	Summary:  "The Workload has been deactivated, by a person or by Kueue, so Kueue skips it.",
	Advice:   "Fix the cause, and set the Workload's spec.active to true.",
	Explains: []string{"The workload is deactivated", "exceeding the maximum execution time", "The maximum execution time (*) exceeded"},
}

var admissionCheckFailed = &rule.Rule{
	ID: "admission-check-not-passed", Stage: rule.Queue, Note: true,
	Summary: "An admission check has not passed, so the workload is not admitted, though it may have its quota.",
	Advice:  "Read the check's message in the Workload's status.admissionChecks. The queue's admin runs the check's controller.",
	Explains: []string{
		"AdmissionCheck* in Rejected state", "AdmissionCheck* in Retry state", "The workload has not all checks ready",
		"The workload has failed admission checks", "Admission check(s): * were rejected", "At least one admission check is false",
	},
}

var namespaceMissing = &rule.Rule{
	ID: "namespace-missing", Stage: rule.Apply, Note: true,
	Summary:  "The cluster has no namespace of that name.",
	Advice:   "Correct metadata.namespace or kubectl's --namespace, or ask the cluster's admin to create it.",
	Explains: []string{`error when creating *: namespaces "*" not found`, `namespaces "*" not found`},
}

var crdMissing = &rule.Rule{
	ID: "crd-missing", Stage: rule.Apply, Note: true,
	Summary: "The cluster does not serve this kind in this version: its project is not installed, or is of another release.",
	Advice:  "Check apiVersion and kind against kubectl api-resources. If they are right, ask the cluster's admin to install the project.",
	Explains: []string{
		`no matches for kind "*" in version "*"`, "ensure CRDs are installed first", `the server doesn't have a resource type "*"`,
	},
}

var webhookUnreachable = &rule.Rule{
	ID: "webhook-unreachable", Stage: rule.Apply, Note: true,
	Summary:  "The API server cannot reach a webhook, so it refuses the request. The manifest is not at fault.",
	Advice:   "Try again in a minute. If that fails, ask the cluster's admin to look at the webhook's Pod, Service and certificate.",
	Explains: []string{`failed calling webhook "*"`, "conversion webhook for * failed: Post"},
}

var accessDenied = &rule.Rule{
	ID: "access-denied", Stage: rule.Apply, Note: true,
	Summary:  "Your user may not do this in this namespace.",
	Advice:   "Check kubectl's context and namespace, or ask the cluster's admin for a Role that allows it.",
	Explains: []string{`is forbidden: User "*" cannot * resource "*"`},
}

var generateNameWithApply = &rule.Rule{
	ID: "generate-name-with-apply", Stage: rule.Apply, Note: true,
	Summary:  "kubectl apply needs a name, and the object has only a generateName.",
	Advice:   "Use kubectl create, or give the object a metadata.name.",
	Explains: []string{"cannot use generate name with apply"},
}
