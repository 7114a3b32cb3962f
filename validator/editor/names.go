package editor

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/fieldpath"
)

// references lists the fields that name an object, by the object's kind.
var references = []struct {
	kind string
	ends []fieldpath.Path
}{
	{"LocalQueue", []fieldpath.Path{"labels[kueue.x-k8s.io/queue-name]", "spec.queueName"}},
	{"WorkloadPriorityClass", []fieldpath.Path{"labels[kueue.x-k8s.io/priority-class]"}},
	{"ClusterQueue", []fieldpath.Path{"spec.clusterQueue"}},
	{"ResourceFlavor", []fieldpath.Path{"flavors.*.name", "onFlavors.*"}},
	{"Topology", []fieldpath.Path{"spec.topologyName"}},
	{"AdmissionCheck", []fieldpath.Path{"admissionChecks.*", "admissionChecks.*.name"}},
	{"PriorityClass", []fieldpath.Path{"spec.priorityClassName"}},
	{"RuntimeClass", []fieldpath.Path{"spec.runtimeClassName"}},
	{"ServiceAccount", []fieldpath.Path{"spec.serviceAccountName"}},
	{"ConfigMap", []fieldpath.Path{"configMap.name", "configMapRef.name", "configMapKeyRef.name"}},
	{"Secret", []fieldpath.Path{"secret.secretName", "secretRef.name", "secretKeyRef.name", "imagePullSecrets.*.name"}},
	{"PersistentVolumeClaim", []fieldpath.Path{"persistentVolumeClaim.claimName"}},
	{"ResourceClaimTemplate", []fieldpath.Path{"resourceClaimTemplateName"}},
}

// kindNamedAt returns the kind of object that a field names, or "".
func (c *cursor) kindNamedAt(path fieldpath.Path) string {
	if path == "spec.runtimeRef.name" {
		return cmp.Or(c.object.text("spec", "runtimeRef", "kind"), "ClusterTrainingRuntime")
	}
	for _, reference := range references {
		if slices.ContainsFunc(reference.ends, path.EndsWith) {
			return reference.kind
		}
	}
	return ""
}

var cohortFields = []fieldpath.Path{"spec.cohortName", "spec.cohort", "spec.parentName"}

// namesAt returns the names, defined elsewhere in the input, that a field could refer to.
func (c *cursor) namesAt(path fieldpath.Path) []Item {
	is := func(ends ...fieldpath.Path) bool { return slices.ContainsFunc(ends, path.EndsWith) }
	if kind := c.kindNamedAt(path); kind != "" {
		return c.named(kind, "metadata", "name")
	}
	pod, jobs := c.nearest("containers"), c.nearest("replicatedJobs").all("replicatedJobs", "*", "name")
	switch key := path.Last(); {
	case is("dependsOn.*.name"):
		// A job can only wait for those before it.
		own := c.nearest("dependsOn")
		return c.values("replicated job", slices.DeleteFunc(jobs, func(name *entry) bool { return index(name.parent.key.text) >= index(own.key.text) }))
	case is("targetReplicatedJobs.*", "coordinator.replicatedJob"):
		return c.values("replicated job", jobs)
	case is("volumeMounts.*.name", "volumeDevices.*.name"):
		return append(c.values("volume", pod.all("volumes", "*", "name")),
			c.values("volume claim template", c.object.all("spec", "volumeClaimPolicies", "*", "templates", "*", "metadata", "name"))...)
	case is("resources.claims.*.name"):
		return c.values("resource claim", pod.all("resourceClaims", "*", "name"))
	case is("onExitCodes.containerName"):
		return c.values("container", c.nearest("podFailurePolicy").all("template", "spec", "containers", "*", "name"))
	case is("resourceFieldRef.containerName"):
		return c.values("container", pod.all("containers", "*", "name"))
	case is("flavors.*.resources.*.name"):
		return c.values("covered resource", c.nearest("coveredResources").all("coveredResources", "*"))
	case is("coveredResources.*"):
		return c.resources(Value)
	case is(cohortFields...):
		return slices.Concat(c.named("Cohort", "metadata", "name"), c.named("ClusterQueue", "spec", "cohortName"), c.named("ClusterQueue", "spec", "cohort"))
	case path == "metadata.namespace":
		return append(c.named("Namespace", "metadata", "name"), c.named("", "metadata", "namespace")...)
	case is("annotations.*") && strings.Contains(key, "k8s.io/") && strings.HasSuffix(key, "-topology"):
		usual := listed(Value, "node label", "kubernetes.io/hostname", "topology.kubernetes.io/zone")
		return append(c.named("Topology", "spec", "levels", "*", "nodeLabel"), usual...)
	case is("spec.nodeSelector.*"):
		return c.values("node label", slices.DeleteFunc(c.nodeLabels(), func(label *entry) bool { return label.key.text != key }))
	case is("fieldRef.fieldPath"):
		return listed(Value, "", "metadata.name", "metadata.namespace", "spec.nodeName", "status.podIP", "status.hostIP",
			"metadata.annotations['batch.kubernetes.io/job-completion-index']", "metadata.annotations['jobset.sigs.k8s.io/jobset-name']",
			"metadata.annotations['jobset.sigs.k8s.io/replicatedjob-name']", "metadata.annotations['jobset.sigs.k8s.io/job-index']")
	}
	return nil
}

func index(step string) int {
	i, _ := strconv.Atoi(step)
	return i
}

// named returns what the steps lead to in the other objects of a kind, or with no kind in all others.
func (c *cursor) named(kind string, steps ...string) (items []Item) {
	for _, object := range c.objects {
		if object != c.object && (kind == "" || object.text("kind") == kind) {
			detail := object.text("kind")
			if !slices.Equal(steps, []string{"metadata", "name"}) {
				detail = "in " + detail + " " + object.text("metadata", "name")
			}
			items = append(items, c.values(detail, object.all(steps...))...)
		}
	}
	return items
}

func (c *cursor) values(detail string, entries []*entry) (items []Item) {
	for _, e := range entries {
		if e != c.entry {
			items = append(items, Item{Label: e.value.text, Kind: Name, Doc: Doc{Detail: detail}})
		}
	}
	return items
}
