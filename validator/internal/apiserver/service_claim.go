package apiserver

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	claimutil "k8s.io/kubernetes/pkg/api/persistentvolumeclaim"
	"k8s.io/kubernetes/pkg/apis/core"
	coredefaults "k8s.io/kubernetes/pkg/apis/core/v1"
	corevalidation "k8s.io/kubernetes/pkg/apis/core/validation"
)

// CreateService returns what a server would say against a new Service.
func CreateService(written *corev1.Service) field.ErrorList {
	service := written.DeepCopy()
	if service.Spec.ClusterIP != "" && len(service.Spec.ClusterIPs) == 0 {
		service.Spec.ClusterIPs = []string{service.Spec.ClusterIP}
	}
	coredefaults.SetObjectDefaults_Service(service)
	internal := &core.Service{}
	if err := coredefaults.Convert_v1_Service_To_core_Service(service, internal, nil); err != nil {
		return unconvertible(err)
	}
	return corevalidation.ValidateServiceCreate(internal)
}

// CreateClaim returns what a server would say against a new PersistentVolumeClaim.
func CreateClaim(written *corev1.PersistentVolumeClaim) field.ErrorList {
	claim := written.DeepCopy()
	coredefaults.SetObjectDefaults_PersistentVolumeClaim(claim)
	internal := &core.PersistentVolumeClaim{}
	if err := coredefaults.Convert_v1_PersistentVolumeClaim_To_core_PersistentVolumeClaim(claim, internal, nil); err != nil {
		return unconvertible(err)
	}
	claimutil.DropDisabledFields(&internal.Spec, nil)
	claimutil.EnforceDataSourceBackwardsCompatibility(&internal.Spec, nil)
	claimutil.NormalizeDataSources(&internal.Spec)
	return corevalidation.ValidatePersistentVolumeClaim(internal, corevalidation.ValidationOptionsForPersistentVolumeClaim(internal, nil))
}
