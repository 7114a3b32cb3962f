package children

import (
	"slices"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/children/apiserver"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/children/controller"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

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

// applyErrors returns the places, as written, that the apply stage has refused, but for those in other replicated jobs.
func applyErrors(p *rule.Pass) []rule.Path {
	if p.Parent == nil {
		return nil
	}
	var places []rule.Path
	own := string(replicatedJobOf(p))
	for _, f := range p.Findings {
		if f.Stage != rule.Apply {
			break
		}
		elsewhere := strings.HasPrefix(string(f.Path), string(controller.ReplicatedJobs)) && !strings.HasPrefix(string(f.Path), own)
		if !elsewhere && f.Severity == report.Error && !f.Dropped && f.Object.Index == p.Index {
			places = append(places, f.Object.Written(f.Path))
		}
	}
	return places
}

// replicatedJobOf returns the path of the replicated job that an object is made from, or "".
func replicatedJobOf(p *rule.Pass) rule.Path {
	rest, made := p.Written("spec").Below(controller.ReplicatedJobs)
	if !made {
		return ""
	}
	return controller.ReplicatedJobs.Key(rest.Steps()[0])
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
