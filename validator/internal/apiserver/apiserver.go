// Package apiserver takes the built-in kinds through kube-apiserver's steps: defaulting,
// the built-in admission plugins, the registry's preparation and validation. It changes no argument.
// Report hands the errors to the rules that word them.
package apiserver

import (
	"maps"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/kubernetes/pkg/capabilities"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// UID stands for the one that a server would assign.
const UID = "00000000-0000-4000-8000-000000000000"

// The setting is process-wide, and the first reader would fix it at "no privileged containers".
func init() { capabilities.Initialize(capabilities.Capabilities{AllowPrivileged: true}) }

// admitNew replaces the metadata that a server does not take from a new object.
func admitNew(meta *metav1.ObjectMeta) {
	meta.UID, meta.Generation = UID, 1
	meta.DeletionTimestamp, meta.DeletionGracePeriodSeconds, meta.ManagedFields = nil, nil, nil
}

// admitUpdate gives both versions of an object the metadata that a server keeps across an update.
func admitUpdate(meta, old *metav1.ObjectMeta) {
	if old.UID == "" {
		old.UID = meta.UID
	}
	if old.UID == "" {
		old.UID = UID
	}
	if meta.UID == "" {
		meta.UID = old.UID
	}
	meta.Generation, meta.CreationTimestamp = old.Generation, old.CreationTimestamp
	meta.DeletionTimestamp, meta.DeletionGracePeriodSeconds = old.DeletionTimestamp, old.DeletionGracePeriodSeconds
	meta.ResourceVersion, old.ResourceVersion = "1", "1"
	meta.ManagedFields, old.ManagedFields = nil, nil
}

// ControlledBy returns the owner references of what an object's controller creates.
func ControlledBy(o *rule.Object) []metav1.OwnerReference {
	return []metav1.OwnerReference{{APIVersion: o.APIVersion, Kind: o.Kind.Kind, Name: o.Name, UID: UID, Controller: new(true)}}
}

func unconvertible(err error) field.ErrorList {
	return field.ErrorList{field.InternalError(field.NewPath("spec"), err)}
}

// Merged is labels.Merge, and faster where the entries that win are the larger part.
func Merged(losing, winning map[string]string) map[string]string {
	merged := maps.Clone(winning)
	if merged == nil {
		merged = map[string]string{}
	}
	for key, value := range losing {
		if _, taken := merged[key]; !taken {
			merged[key] = value
		}
	}
	return merged
}
