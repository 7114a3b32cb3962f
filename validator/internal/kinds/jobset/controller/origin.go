package controller

import (
	"strconv"

	jobset "sigs.k8s.io/jobset/api/jobset/v1alpha2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/fieldpath"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/job/jobcontroller"
)

// jobOrigin knows what the controller added to one replicated job's template.
type jobOrigin struct {
	js        *jobset.JobSet
	index     int
	identity  map[string]string
	placement map[string]annotation
	// claims are the templates of the volumes that follow the written ones.
	claims []fieldpath.Path
}

func (o jobOrigin) of(path fieldpath.Path) fieldpath.Path {
	replicated := ReplicatedJobs.Index(o.index)
	switch {
	case path.Is("metadata.name"), path.Is(fieldpath.Path("spec.template.spec.nodeSelector").Key(jobset.NamespacedJobKey)):
		return o.longerName()
	case path.Is("metadata.namespace"), path.Is("spec.suspend"):
		return path
	case path.Is("spec.template.spec.subdomain") && HasHostNames(o.js):
		return subdomainPath(o.js)
	case path.EndsWith("metadata.annotations.*") && o.placement[path.Last()].from != "":
		return o.placement[path.Last()].from
	case path.EndsWith("metadata.*.*") && o.identity[path.Last()] != "":
		return o.identitySource(path.Last())
	}
	if rest, ok := path.Below("spec.template.spec.volumes"); ok && rest != "" {
		volume, _ := strconv.Atoi(rest.Steps()[0])
		added := volume - len(o.js.Spec.ReplicatedJobs[o.index].Template.Spec.Template.Spec.Volumes)
		if added >= 0 && added < len(o.claims) {
			return o.claims[added].Child("metadata", "name")
		}
	}
	return replicated.Child("template").Join(path)
}

func (o jobOrigin) identitySource(key string) fieldpath.Path {
	switch key {
	case jobset.JobSetNameKey:
		return namePath(o.js)
	case jobset.GroupNameKey:
		return ReplicatedJobs.Index(o.index).Child("groupName")
	case jobset.CoordinatorKey:
		return "spec.coordinator"
	}
	return ReplicatedJobs.Index(o.index).Child("name")
}

// longerName is the part of a Job's name that has the most to give.
func (o jobOrigin) longerName() fieldpath.Path {
	if len(o.js.Name) >= len(o.js.Spec.ReplicatedJobs[o.index].Name) {
		return namePath(o.js)
	}
	return ReplicatedJobs.Index(o.index).Child("name")
}

func namePath(js *jobset.JobSet) fieldpath.Path { return jobcontroller.NamePath(&js.ObjectMeta) }

func subdomainPath(js *jobset.JobSet) fieldpath.Path {
	if js.Spec.Network != nil && js.Spec.Network.Subdomain != "" {
		return "spec.network.subdomain"
	}
	return namePath(js)
}
