package apiserver

import (
	"errors"

	corev1 "k8s.io/api/core/v1"
	nodev1 "k8s.io/api/node/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/conversion"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/kubernetes/pkg/apis/core"
	coredefaults "k8s.io/kubernetes/pkg/apis/core/v1"
	corevalidation "k8s.io/kubernetes/pkg/apis/core/validation"
	nodedefaults "k8s.io/kubernetes/pkg/apis/node/v1"
	nodevalidation "k8s.io/kubernetes/pkg/apis/node/validation"
	schedulingdefaults "k8s.io/kubernetes/pkg/apis/scheduling/v1"
	schedulingvalidation "k8s.io/kubernetes/pkg/apis/scheduling/validation"
)

// ApplyLimitRange returns what a server would say against a LimitRange. Here and below, old is nil for a new object.
func ApplyLimitRange(written, old *corev1.LimitRange) field.ErrorList {
	return apply(written, old, coredefaults.Convert_v1_LimitRange_To_core_LimitRange, corevalidation.ValidateLimitRange, nil)
}

// ApplyResourceQuota is ApplyLimitRange for a ResourceQuota.
func ApplyResourceQuota(written, old *corev1.ResourceQuota) field.ErrorList {
	return apply(written, old, coredefaults.Convert_v1_ResourceQuota_To_core_ResourceQuota, func(quota *core.ResourceQuota) field.ErrorList {
		quota.Status = core.ResourceQuotaStatus{}
		return corevalidation.ValidateResourceQuota(quota)
	}, corevalidation.ValidateResourceQuotaUpdate)
}

// ApplyNamespace is ApplyLimitRange for a Namespace.
func ApplyNamespace(written, old *corev1.Namespace) field.ErrorList {
	return apply(written, old, coredefaults.Convert_v1_Namespace_To_core_Namespace, func(namespace *core.Namespace) field.ErrorList {
		// This label only repeats what is wrong with the name.
		delete(namespace.Labels, corev1.LabelMetadataName)
		return corevalidation.ValidateNamespace(namespace)
	}, nil)
}

// ApplyPriorityClass is ApplyLimitRange for a PriorityClass.
func ApplyPriorityClass(written, old *schedulingv1.PriorityClass) field.ErrorList {
	return apply(written, old, schedulingdefaults.Convert_v1_PriorityClass_To_scheduling_PriorityClass,
		schedulingvalidation.ValidatePriorityClass, schedulingvalidation.ValidatePriorityClassUpdate)
}

// ApplyRuntimeClass is ApplyLimitRange for a RuntimeClass.
func ApplyRuntimeClass(written, old *nodev1.RuntimeClass) field.ErrorList {
	return apply(written, old, nodedefaults.Convert_v1_RuntimeClass_To_node_RuntimeClass,
		nodevalidation.ValidateRuntimeClass, nodevalidation.ValidateRuntimeClassUpdate)
}

type versioned[T any] interface {
	*T
	runtime.Object
	metav1.ObjectMetaAccessor
}

// apply validates an object in its internal form. A kind that has no fixed field has no update.
func apply[T, Internal any, V versioned[T]](
	written, writtenOld V, convert func(V, *Internal, conversion.Scope) error,
	validate func(*Internal) field.ErrorList, update func(updated, old *Internal) field.ErrorList,
) field.ErrorList {
	metaOf := func(object V) *metav1.ObjectMeta { return object.GetObjectMeta().(*metav1.ObjectMeta) }
	object, internal, internalOld := Defaulted(written).(V), new(Internal), new(Internal)
	var oldErr error
	if admitNew(metaOf(object)); writtenOld != nil {
		old := Defaulted(writtenOld).(V)
		metaOf(object).UID = ""
		admitUpdate(metaOf(object), metaOf(old))
		oldErr = convert(old, internalOld, nil)
	}
	if err := errors.Join(convert(object, internal, nil), oldErr); err != nil {
		return unconvertible(err)
	}
	errs := validate(internal)
	if writtenOld != nil && update != nil {
		errs = append(errs, update(internal, internalOld)...)
	}
	return errs
}

// ValidateToleration returns what a server would say against a Pod for one of its tolerations.
func ValidateToleration(toleration corev1.Toleration) field.ErrorList {
	internal := make([]core.Toleration, 1)
	if err := coredefaults.Convert_v1_Toleration_To_core_Toleration(&toleration, &internal[0], nil); err != nil {
		return unconvertible(err)
	}
	return corevalidation.ValidateTolerations(internal, field.NewPath("tolerations"), corevalidation.PodValidationOptions{})
}
