package apiserver

import (
	"fmt"
	"strconv"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	appsapi "k8s.io/kubernetes/pkg/apis/apps"
	appsdefaults "k8s.io/kubernetes/pkg/apis/apps/v1"
	appsvalidation "k8s.io/kubernetes/pkg/apis/apps/validation"
	"k8s.io/kubernetes/pkg/apis/core"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/fieldpath"
)

// Deployment returns what a server would say against a Deployment, which is new if old is nil.
func Deployment(written, old *appsv1.Deployment) field.ErrorList {
	return strategy[appsv1.Deployment, appsapi.Deployment]{
		setDefaults: appsdefaults.SetObjectDefaults_Deployment, convert: appsdefaults.Convert_v1_Deployment_To_apps_Deployment,
		template: func(d *appsapi.Deployment) *core.PodTemplateSpec { return &d.Spec.Template },
		create:   appsvalidation.ValidateDeployment, update: appsvalidation.ValidateDeploymentUpdate,
	}.validate(written.DeepCopy(), old.DeepCopy())
}

// ReplicaSet is Deployment, for a ReplicaSet.
func ReplicaSet(written, old *appsv1.ReplicaSet) field.ErrorList {
	return strategy[appsv1.ReplicaSet, appsapi.ReplicaSet]{
		setDefaults: appsdefaults.SetObjectDefaults_ReplicaSet, convert: appsdefaults.Convert_v1_ReplicaSet_To_apps_ReplicaSet,
		template: func(set *appsapi.ReplicaSet) *core.PodTemplateSpec { return &set.Spec.Template },
		create:   appsvalidation.ValidateReplicaSet, update: appsvalidation.ValidateReplicaSetUpdate,
	}.validate(written.DeepCopy(), old.DeepCopy())
}

// StatefulSet is Deployment, for a StatefulSet.
func StatefulSet(written, old *appsv1.StatefulSet) field.ErrorList {
	errs := strategy[appsv1.StatefulSet, appsapi.StatefulSet]{
		setDefaults: defaultStatefulSet, convert: appsdefaults.Convert_v1_StatefulSet_To_apps_StatefulSet,
		template: func(set *appsapi.StatefulSet) *core.PodTemplateSpec { return &set.Spec.Template },
		create:   appsvalidation.ValidateStatefulSet, update: appsvalidation.ValidateStatefulSetUpdate,
		mutable: []fieldpath.Path{
			"spec.replicas", "spec.ordinals", "spec.template", "spec.updateStrategy", "spec.revisionHistoryLimit",
			"spec.persistentVolumeClaimRetentionPolicy", "spec.minReadySeconds",
		},
	}.validate(written.DeepCopy(), old.DeepCopy())
	if len(errs) > 0 && len(written.Spec.VolumeClaimTemplates) > 0 {
		renumberVolumes(errs, &written.Spec)
	}
	return errs
}

func defaultStatefulSet(set *appsv1.StatefulSet) {
	appsdefaults.SetObjectDefaults_StatefulSet(set)
	// Most releases drop this field, as its gate is off.
	if rolling := set.Spec.UpdateStrategy.RollingUpdate; rolling != nil {
		rolling.MaxUnavailable = nil
	}
	for i := range set.Spec.VolumeClaimTemplates {
		set.Spec.VolumeClaimTemplates[i].TypeMeta = metav1.TypeMeta{}
	}
}

// renumberVolumes gives errors about volumes their places as written.
// Validation reads a volume for each claim template, in no fixed order, and then those that no claim template replaces.
func renumberVolumes(errs field.ErrorList, spec *appsv1.StatefulSetSpec) {
	const volumes fieldpath.Path = "spec.template.spec.volumes"
	claims := map[string]int{}
	for i, claim := range spec.VolumeClaimTemplates {
		claims[claim.Name] = i
	}
	var kept []int
	for i, volume := range spec.Template.Spec.Volumes {
		if _, replaced := claims[volume.Name]; !replaced {
			kept = append(kept, i)
		}
	}
	for _, err := range errs {
		rest, isVolume := strings.CutPrefix(err.Field, string(volumes)+"[")
		number, rest, _ := strings.Cut(rest, "]")
		switch i, notNumber := strconv.Atoi(number); {
		case !isVolume || notNumber != nil:
		case i >= len(claims):
			err.Field = string(volumes.Index(kept[i-len(claims)])) + rest
		default:
			err.Field = fmt.Sprintf("spec.volumeClaimTemplates[%d].metadata.name", claims[Scalar(err.BadValue)])
		}
	}
}
