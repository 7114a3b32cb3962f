package editor

import (
	"slices"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/fieldpath"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/schema"
)

// unlisted holds the values that Go code allows where the schema says only "string". The first path that matches counts.
var unlisted = []struct {
	end    fieldpath.Path
	values string
}{
	{"completionMode", "Indexed NonIndexed"},
	{"podReplacementPolicy", "TerminatingOrFailed Failed"},
	{"podFailurePolicy.rules.*.action", "FailJob FailIndex Ignore Count"},
	{"onExitCodes.operator", "In NotIn"},
	{"onPodConditions.*.type", "DisruptionTarget"},
	{"onPodConditions.*.status", "True False Unknown"},
	{"onJobFailureReasons.*", "BackoffLimitExceeded DeadlineExceeded PodFailurePolicy FailedIndexes MaxFailedIndexesExceeded"},
	{"spec.concurrencyPolicy", "Allow Forbid Replace"},
	{"spec.podManagementPolicy", "OrderedReady Parallel"},
	{"spec.strategy.type", "RollingUpdate Recreate"},
	{"spec.updateStrategy.type", "RollingUpdate OnDelete"},
	{"spec.runtimeRef.kind", "ClusterTrainingRuntime TrainingRuntime"},
	{"spec.submissionMode", "K8sJobMode HTTPMode InteractiveMode SidecarMode"},
	{"template.spec.restartPolicy", "OnFailure Never"},
	{"initContainers.*.restartPolicy", "Always"},
	{"spec.restartPolicy", "Always OnFailure Never"},
	{"imagePullPolicy", "Always IfNotPresent Never"},
	{"terminationMessagePolicy", "File FallbackToLogsOnError"},
	{"dnsPolicy", "ClusterFirst ClusterFirstWithHostNet Default None"},
	{"spec.preemptionPolicy", "PreemptLowerPriority Never"},
	{"ports.*.protocol", "TCP UDP SCTP"},
	{"httpGet.scheme", "HTTP HTTPS"},
	{"tolerations.*.operator", "Equal Exists"},
	{"effect", "NoSchedule PreferNoSchedule NoExecute"},
	{"nodeSelectorTerms.*.matchExpressions.*.operator", "In NotIn Exists DoesNotExist Gt Lt"},
	{"preference.matchExpressions.*.operator", "In NotIn Exists DoesNotExist Gt Lt"},
	{"matchExpressions.*.operator", "In NotIn Exists DoesNotExist"},
	{"whenUnsatisfiable", "DoNotSchedule ScheduleAnyway"},
	{"emptyDir.medium", "Memory"},
	{"hostPath.type", "Directory DirectoryOrCreate File FileOrCreate Socket CharDevice BlockDevice"},
	{"mountPropagation", "None HostToContainer Bidirectional"},
	{"accessModes.*", "ReadWriteOnce ReadOnlyMany ReadWriteMany ReadWriteOncePod"},
	{"volumeMode", "Filesystem Block"},
	{"seccompProfile.type", "RuntimeDefault Localhost Unconfined"},
	{"annotations[kueue.x-k8s.io/podset-unconstrained-topology]", "true false"},
	{"annotations[kueue.x-k8s.io/job-completions-equal-parallelism]", "true false"},
	{"annotations[kueue.x-k8s.io/elastic-job]", "true"},
}

// servingKinds restart their Pods whenever they end.
var servingKinds = []string{"Deployment", "ReplicaSet", "StatefulSet", "LeaderWorkerSet"}

// choices returns a field's values, where there is a fixed set of them.
func (c *cursor) choices(path fieldpath.Path) []string {
	node := c.schemaAt(path)
	if values := node.Enum(); len(values) > 0 || node.Type() != "string" {
		return slices.DeleteFunc(slices.Clone(values), func(value string) bool { return value == "" })
	}
	if path.EndsWith("spec.restartPolicy") && slices.Contains(servingKinds, c.object.text("kind")) {
		return []string{"Always"}
	}
	for _, field := range unlisted {
		if path.EndsWith(field.end) {
			return strings.Fields(field.values)
		}
	}
	return nil
}

func (c *cursor) valuesAt(path fieldpath.Path) []Item {
	switch choices := c.choices(path); {
	case path == "apiVersion" || path == "kind":
		return c.types(path)
	case len(choices) > 0:
		items := listed(Value, "", choices...)
		for i := range items {
			items[i].Topic = c.topic(path)
		}
		return items
	case c.schemaAt(path).Type() == "boolean":
		return listed(Value, "", "true", "false")
	}
	return distinct(c.namesAt(path))
}

// types returns the API versions of the object's kind, or the kinds of its API version. The stored version is first.
func (c *cursor) types(path fieldpath.Path) []Item {
	types := c.catalog.Where(func(t *schema.Type) bool { return t.Kind != schema.MetadataKind })
	fitting := types.Where(func(t *schema.Type) bool {
		return path == "kind" && t.APIVersion() == c.object.text("apiVersion") || path != "kind" && t.Kind == c.object.text("kind")
	})
	if len(fitting) > 0 {
		types = fitting
	}
	var labels []string
	for _, t := range append(types.Where(func(t *schema.Type) bool { return t.Storage }), types...) {
		if path == "kind" {
			labels = append(labels, t.Kind)
		} else {
			labels = append(labels, t.APIVersion())
		}
	}
	return distinct(listed(Value, "", labels...))
}

func listed(kind Kind, detail string, labels ...string) []Item {
	items := make([]Item, len(labels))
	for i, label := range labels {
		items[i] = Item{Label: label, Kind: kind, Doc: Doc{Detail: detail}}
	}
	return items
}

// distinct keeps the first item of each label.
func distinct(items []Item) []Item {
	seen := map[string]bool{"": true}
	return slices.DeleteFunc(items, func(item Item) bool {
		repeated := seen[item.Label]
		seen[item.Label] = true
		return repeated
	})
}
