package apiserver

import (
	"errors"

	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation/field"
	podutil "k8s.io/kubernetes/pkg/api/pod"
	"k8s.io/kubernetes/pkg/apis/batch"
	batchdefaults "k8s.io/kubernetes/pkg/apis/batch/v1"
	batchvalidation "k8s.io/kubernetes/pkg/apis/batch/validation"
	"k8s.io/utils/ptr"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/fieldpath"
)

// CreateJob returns what a server would say against a new Job.
func CreateJob(written *batchv1.Job) field.ErrorList {
	lighter := *written
	// A written selector may select by any label.
	if written.Spec.Selector == nil {
		dropPlainKeys(&lighter.ObjectMeta, jobSetKeys)
		dropPlainKeys(&lighter.Spec.Template.ObjectMeta, jobSetKeys)
	}
	job := lighter.DeepCopy()
	admitNew(&job.ObjectMeta)
	assumePullPolicies(&job.Spec.Template.Spec)
	internal, err := prepareJob(job)
	if err != nil {
		return unconvertible(err)
	}
	// Only a Job without labels gets those of its template.
	if len(written.Labels) > 0 && len(lighter.Labels) == 0 {
		internal.Labels = nil
	}
	podutil.DropDisabledTemplateFields(&internal.Spec.Template, nil)
	return batchvalidation.ValidateJob(internal, batchvalidation.JobValidationOptions{
		PodValidationOptions:  podutil.GetValidationOptionsFromPodTemplate(&internal.Spec.Template, nil),
		RequirePrefixedLabels: true,
	})
}

// UpdateJob returns what a server would say against a change to a Job.
// Each refused change has an error of its own, whose BadValue is a Change.
func UpdateJob(written, writtenOld *batchv1.Job) field.ErrorList {
	job, old := written.DeepCopy(), writtenOld.DeepCopy()
	admitUpdate(&job.ObjectMeta, &old.ObjectMeta)
	internalOld, oldErr := prepareJob(old)
	keepPullPolicies(&job.Spec.Template.Spec, &writtenOld.Spec.Template.Spec, &old.Spec.Template.Spec)
	internal, err := prepareJob(job)
	if err := errors.Join(err, oldErr); err != nil {
		return unconvertible(err)
	}
	podutil.DropDisabledTemplateFields(&internalOld.Spec.Template, nil)
	podutil.DropDisabledTemplateFields(&internal.Spec.Template, nil)

	idle := isIdle(old)
	options := batchvalidation.JobValidationOptions{
		PodValidationOptions:             podutil.GetValidationOptionsFromPodTemplate(&internal.Spec.Template, &internalOld.Spec.Template),
		RequirePrefixedLabels:            true,
		AllowMutableSchedulingDirectives: idle,
		AllowMutablePodResources:         idle,
	}
	if metavalidation.LabelSelectorHasInvalidLabelValue(old.Spec.Selector) {
		options.AllowInvalidLabelValueInSelector = true
	}
	var mutable []fieldpath.Path
	if idle {
		mutable = MutableWhileIdle
	}
	errs := append(batchvalidation.ValidateJob(internal, options), batchvalidation.ValidateJobUpdate(internal, internalOld, options)...)
	return itemize(errs, job, old, mutable)
}

// MutableWhileIdle lists the parts of a template that may change while its Job is suspended and has no Pod.
var MutableWhileIdle = []fieldpath.Path{
	"spec.template.metadata",
	"spec.template.spec.affinity.nodeAffinity",
	"spec.template.spec.containers[*].resources",
	"spec.template.spec.initContainers[*].resources",
	"spec.template.spec.nodeSelector",
	"spec.template.spec.schedulingGates",
	"spec.template.spec.tolerations",
}

// isIdle reports whether a stored Job is suspended with no Pod left, so that parts of its template may change.
// One that never started is taken to have the Suspended condition that its controller sets at once.
func isIdle(job *batchv1.Job) bool {
	if !ptr.Deref(job.Spec.Suspend, false) || job.Status.Active > 0 {
		return false
	}
	for _, condition := range job.Status.Conditions {
		if condition.Type == batchv1.JobSuspended && condition.Status == "True" {
			return true
		}
	}
	return job.Status.StartTime == nil
}

// GeneratedLabels returns the labels that a server adds to the Pod template of a Job without a manual selector.
func GeneratedLabels(job *batchv1.Job) map[string]string {
	if ptr.Deref(job.Spec.ManualSelector, false) {
		return nil
	}
	uid := string(job.UID)
	if uid == "" {
		uid = UID
	}
	return map[string]string{
		batch.JobNameLabel: job.Name, batch.LegacyJobNameLabel: job.Name,
		batch.ControllerUidLabel: uid, batch.LegacyControllerUidLabel: uid,
	}
}

func generateSelector(job *batchv1.Job) {
	if generated := GeneratedLabels(job); generated != nil {
		job.Spec.Template.Labels = labels.Merge(generated, job.Spec.Template.Labels)
		if job.Spec.Selector == nil {
			job.Spec.Selector = &metav1.LabelSelector{}
		}
		own := map[string]string{batch.ControllerUidLabel: string(job.UID)}
		job.Spec.Selector.MatchLabels = labels.Merge(own, job.Spec.Selector.MatchLabels)
	}
}

// prepareJob gives a Job its defaults and selector, and returns it in the form that validation reads.
func prepareJob(job *batchv1.Job) (*batch.Job, error) {
	batchdefaults.SetObjectDefaults_Job(job)
	generateSelector(job)
	dropUncountedSuccessPolicy(&job.Spec)
	internal := &batch.Job{}
	return internal, batchdefaults.Convert_v1_Job_To_batch_Job(job, internal, nil)
}

// dropUncountedSuccessPolicy keeps validation from reading the missing completions for this policy, on which it panics.
func dropUncountedSuccessPolicy(spec *batchv1.JobSpec) {
	if spec.Completions == nil && ptr.Deref(spec.CompletionMode, "") == batchv1.IndexedCompletion {
		spec.SuccessPolicy = nil
	}
}
