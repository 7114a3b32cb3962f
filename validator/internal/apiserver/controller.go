package apiserver

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/conversion"
	"k8s.io/apimachinery/pkg/util/validation/field"
	podutil "k8s.io/kubernetes/pkg/api/pod"
	"k8s.io/kubernetes/pkg/apis/core"
	corevalidation "k8s.io/kubernetes/pkg/apis/core/validation"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/fieldpath"
)

// strategy is how the server treats a kind that holds a Pod template. V is the kind's Go type, and I the form that validation reads.
type strategy[V, I any] struct {
	setDefaults func(*V)
	convert     func(*V, *I, conversion.Scope) error
	template    func(*I) *core.PodTemplateSpec
	create      func(*I, corevalidation.PodValidationOptions) field.ErrorList
	update      func(updated, old *I, options corevalidation.PodValidationOptions) field.ErrorList
	// mutable lists what may change in a block that an update is refused for as a whole.
	mutable []fieldpath.Path
}

// validate is for a new object if old is nil. It changes both. Each refused change has an error of its own, whose BadValue is a Change.
func (s strategy[V, I]) validate(object, old *V) field.ErrorList {
	if old == nil {
		admitNew(metaOf(object))
	} else {
		admitUpdate(metaOf(object), metaOf(old))
	}
	internal, err := s.prepare(object)
	if err != nil {
		return unconvertible(err)
	}
	if old == nil {
		return s.create(internal, podutil.GetValidationOptionsFromPodTemplate(s.template(internal), nil))
	}
	internalOld, err := s.prepare(old)
	if err != nil {
		return unconvertible(err)
	}
	options := podutil.GetValidationOptionsFromPodTemplate(s.template(internal), s.template(internalOld))
	return itemize(s.update(internal, internalOld, options), object, old, s.mutable)
}

func (s strategy[V, I]) prepare(object *V) (*I, error) {
	s.setDefaults(object)
	internal := new(I)
	err := s.convert(object, internal, nil)
	podutil.DropDisabledTemplateFields(s.template(internal), nil)
	return internal, err
}

func metaOf(object any) *metav1.ObjectMeta {
	return object.(metav1.ObjectMetaAccessor).GetObjectMeta().(*metav1.ObjectMeta)
}
