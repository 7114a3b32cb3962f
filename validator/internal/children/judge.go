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
	for _, problem := range withoutConsequences(locate(errs, value), spec) {
		// A derived object's owner reference is wrong only if its parent has no name.
		if repeats(p, known, problem.Path) || p.Parent != nil && problem.Path.Within("metadata.ownerReferences") {
			continue
		}
		before := len(p.Findings)
		p.Library(field.ErrorList{forLibrary(p, problem)})
		for _, f := range p.Findings[before:] {
			f.Dropped = f.Dropped || !p.Readable(problem.Path)
		}
	}
}

// forLibrary returns a problem's error with its true path. That of a label which the user wrote is
// its map's, from which the general rule tells a bad key from a bad value.
func forLibrary(p *rule.Pass, problem rule.Problem) *field.Error {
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
			controller.PodWebhook(pod, p.Input.Cluster)
		}))
	case *corev1.Service:
		return apiserver.CreateService(view)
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

// withoutJobErrors keeps those of a derived Pod's errors that its Job's template did not draw already.
func withoutJobErrors(p *rule.Pass, errs field.ErrorList) field.ErrorList {
	if p.Parent == nil || len(errs) == 0 {
		return errs
	}
	type complaint struct {
		kind   field.ErrorType
		detail string
	}
	made := map[complaint]bool{}
	for _, err := range apiserver.CreateJob(p.Parent.View.(*batchv1.Job)) {
		if strings.HasPrefix(err.Field, "spec.template") {
			made[complaint{err.Type, err.Detail}] = true
		}
	}
	return slices.DeleteFunc(errs, func(err *field.Error) bool {
		// A Job's validation covers the names that its Pods get.
		return made[complaint{err.Type, err.Detail}] && !strings.HasSuffix(err.Field, "topologyKey") ||
			err.Field == "metadata.name" || err.Field == "spec.hostname" || err.Field == "spec.restartPolicy"
	})
}

// applyErrors returns the places, as written, that the apply stage has refused.
func applyErrors(p *rule.Pass) []rule.Path {
	if p.Parent == nil {
		return nil
	}
	var places []rule.Path
	for _, f := range p.Findings {
		if f.Stage != rule.Apply {
			break
		}
		if f.Severity == report.Error && !f.Dropped && f.Object.Index == p.Index {
			places = append(places, f.Object.Written(f.Path))
		}
	}
	return places
}

// repeats reports whether an error at path only says again what is known: the same place has one, or
// the list item that holds it, or a block that is missing altogether.
func repeats(p *rule.Pass, known []rule.Path, path rule.Path) bool {
	path = p.Written(path)
	return slices.ContainsFunc(known, func(place rule.Path) bool {
		rest, within := path.Below(place)
		if !within || rest == "" {
			return within
		}
		_, isItem := index(place)
		value, _ := place.Get(p.Root().Text.Value)
		return value == nil || isItem && len(rest.Steps()) == 1
	})
}
