package children

import (
	"reflect"
	"slices"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/children/apiserver"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/children/controller"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// judge runs Kubernetes' validation on an object, and hands each error to the rule that words it.
func judge(p *rule.Pass) {
	errs := validate(p)
	if len(errs) == 0 {
		return
	}
	value, err := runtime.DefaultUnstructuredConverter.ToUnstructured(p.View)
	if err != nil {
		p.NotCheckedf("", "This %s could not be read: %v.", p.Kind.Kind, err)
		return
	}
	if p.Parent != nil {
		// Wording reads the value, which a derived object is spared while all is well.
		p.Value = value
		defer func() { p.Value = nil }()
	}
	known := applyErrors(p)
	_, spec := podSpec(p)
	problems := locate(errs, value)
	if len(problems) == mostErrors {
		p.NotCheckedf("", "The %s %s was read only as far as its first %d errors.", p.Kind.Kind, phrase.Value(p.Name), mostErrors)
		p.Conclude(report.Skipped)
	}
	for _, problem := range withoutConsequences(problems, spec) {
		// A derived object's owner reference is wrong only if its parent has no name.
		if repeats(p, known, problem.Path) || p.Parent != nil && problem.Path.Within("metadata.ownerReferences") {
			continue
		}
		// One label's error draws the findings for its whole map, and each of those stands on its own entry.
		before, sound := len(p.Findings), p.Readable(problem.Path) || holdsLabels(problem.Path.Parent())
		p.ReportFieldErrors(field.ErrorList{asFieldError(p, problem)})
		for _, f := range p.Findings[before:] {
			f.Dropped = f.Dropped || !sound
		}
	}
}

// asFieldError returns a problem's error with its true path. That of a label which the user wrote is
// its map's, from which the general rule tells a bad key from a bad value.
func asFieldError(p *rule.Pass, problem rule.Problem) *field.Error {
	err, holder := *problem.Error, problem.Path.Parent()
	err.Field = string(problem.Path)
	if value := reflect.Indirect(reflect.ValueOf(err.BadValue)); value.Kind() == reflect.String {
		err.BadValue = value.String()
	}
	if value, _ := problem.Path.Get(p.Value); err.BadValue == "" && value != nil && value != "" {
		err.BadValue = field.OmitValueType{}
	}
	if holdsLabels(holder) && strings.HasSuffix(problem.Field, holder.Last()) && p.Written(problem.Path).Parent().Is(p.Written(holder)) {
		err.Field = string(holder)
	}
	return &err
}

func validate(p *rule.Pass) field.ErrorList {
	switch view := p.View.(type) {
	case *batchv1.Job:
		return validateJob(p, view)
	case *corev1.Pod:
		if old, exists := stored(p).(*corev1.Pod); exists {
			return apiserver.UpdatePod(view, old)
		}
		return withoutJobErrors(p, apiserver.CreatePod(view, func(pod *corev1.Pod) {
			if class := priorityClass(p, pod); class != nil && pod.Spec.Priority == nil {
				pod.Spec.Priority = &class.Value
			}
			matchRequests(p, pod)
			controller.PodWebhook(pod, p.Input.Cluster)
		}))
	case *corev1.Service:
		if p.Parent != nil {
			return apiserver.CreateService(view)
		}
	case *corev1.PersistentVolumeClaim:
		if p.Parent != nil {
			return apiserver.CreateClaim(view)
		}
	}
	return nil
}

func validateJob(p *rule.Pass, job *batchv1.Job) field.ErrorList {
	var errs field.ErrorList
	if old, exists := stored(p).(*batchv1.Job); exists {
		errs = apiserver.UpdateJob(job, old)
	} else {
		errs = apiserver.CreateJob(job)
	}
	return slices.DeleteFunc(blameName(errs, job), func(err *field.Error) bool {
		// Labels that are inherited from the template have their errors there.
		return err.Field == string(jobLabels) && p.Parent == nil && p.Origin != nil
	})
}

// stored returns the view of what the cluster already holds, or nil. An object that kubectl printed is its own.
func stored(p *rule.Pass) any {
	switch {
	case p.Old != nil:
		return p.Old.View
	case p.Stored && rule.Path("metadata.uid").Text(p.Value) != "":
		return p.View
	}
	return nil
}
