package apiserver

import (
	"cmp"
	"iter"
	"sync"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	podutil "k8s.io/kubernetes/pkg/api/pod"
	appsdefaults "k8s.io/kubernetes/pkg/apis/apps/v1"
	batchdefaults "k8s.io/kubernetes/pkg/apis/batch/v1"
	coredefaults "k8s.io/kubernetes/pkg/apis/core/v1"
	corevalidation "k8s.io/kubernetes/pkg/apis/core/validation"
	schedulingdefaults "k8s.io/kubernetes/pkg/apis/scheduling/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
)

var defaults = sync.OnceValue(func() *runtime.Scheme {
	scheme := runtime.NewScheme()
	builder := runtime.NewSchemeBuilder(
		coredefaults.RegisterDefaults, batchdefaults.RegisterDefaults, appsdefaults.RegisterDefaults, schedulingdefaults.RegisterDefaults,
	)
	utilruntime.Must(builder.AddToScheme(scheme))
	return scheme
})

// Defaulted returns a copy of an object of a built-in kind, with the server's defaults.
func Defaulted(written runtime.Object) runtime.Object {
	object := written.DeepCopyObject()
	defaults().Default(object)
	if job, isJob := object.(*batchv1.Job); isJob {
		job.UID = cmp.Or(job.UID, UID)
		generateSelector(job)
	}
	return object
}

// Store is a mutator that adds what a server stores beside the fields that were written. kubectl apply
// leaves alone what neither file has, so these outlive an update. Without an old file, nothing reads them.
func Store(p *rule.Pass) {
	if p.Input.Update == nil || p.Parent != nil {
		return
	}
	if spec, at := PodSpec(p); spec != nil {
		if account := cmp.Or(spec.ServiceAccountName, spec.DeprecatedServiceAccount); account != "" {
			p.Set(at.Child("serviceAccountName"), account)
			p.Set(at.Child("serviceAccount"), account)
		}
	}
	if pod, isPod := p.View.(*corev1.Pod); isPod && p.Old == nil {
		for path, implied := range impliedAppArmor(pod) {
			profile := path.Child("securityContext", "appArmorProfile")
			if p.Set(profile.Child("type"), string(implied.Type)); implied.LocalhostProfile != nil {
				p.Set(profile.Child("localhostProfile"), *implied.LocalhostProfile)
			}
		}
	}
}

type appArmorField struct {
	corev1.AppArmorProfile
	container *corev1.Container
}

// impliedAppArmor yields the containers that get a profile from a Pod's deprecated annotation, by their paths.
func impliedAppArmor(pod *corev1.Pod) iter.Seq2[rule.Path, appArmorField] {
	return func(yield func(rule.Path, appArmorField) bool) {
		if pod.Spec.OS != nil && pod.Spec.OS.Name == corev1.Windows {
			return
		}
		for path, c := range workload.Containers("spec", &pod.Spec) {
			annotation, annotated := pod.Annotations[corev1.DeprecatedAppArmorBetaContainerAnnotationKeyPrefix+c.Name]
			if !annotated || c.SecurityContext != nil && c.SecurityContext.AppArmorProfile != nil {
				continue
			}
			internal := podutil.ApparmorFieldForAnnotation(annotation)
			if internal == nil || len(corevalidation.ValidateAppArmorProfileField(internal, nil)) > 0 {
				continue
			}
			profile := corev1.AppArmorProfile{Type: corev1.AppArmorProfileType(internal.Type), LocalhostProfile: internal.LocalhostProfile}
			inherited := pod.Spec.SecurityContext != nil && equality.Semantic.DeepEqual(pod.Spec.SecurityContext.AppArmorProfile, &profile)
			if !inherited && !yield(path, appArmorField{profile, c}) {
				return
			}
		}
	}
}

// PreparePod does to a new Pod what the registry does between the mutating webhooks and validation.
func PreparePod(pod *corev1.Pod) {
	mergeLabelKeys(pod)
	if len(pod.Annotations) == 0 {
		return
	}
	for _, implied := range impliedAppArmor(pod) {
		c := implied.container
		c.SecurityContext = cmp.Or(c.SecurityContext, &corev1.SecurityContext{})
		c.SecurityContext.AppArmorProfile = &implied.AppArmorProfile
	}
}
