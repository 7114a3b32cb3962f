package render

import (
	"cmp"
	"reflect"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/reportedit"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/repository"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// Check renders the job and checks the result as an input of its own, with a request's settings and old files.
// It returns a report about the source files, and those that the report points into.
func (j Job) Check(request validator.Request, context []validator.File) (validator.Report, []validator.File) {
	text, err := j.run()
	if err != nil {
		return j.failure(err), nil
	}
	rendered := newRendering(j, text)
	request.Files = []validator.File{{Name: rendered.name, Text: text}}
	request.Namespace = cmp.Or(j.namespace, request.Namespace)
	r := repository.Check(validator.Validate, request, context)
	r = withoutTemplates(r)
	for i := range r.Findings {
		f := &r.Findings[i]
		// A fix is an edit of the rendered text, and its source may need another.
		f.Fixes = nil
		f.Related = append(f.Related, report.Related{Message: j.origin(), Range: report.Range{File: j.Name(j.File)}})
	}
	eachRange(reflect.ValueOf(&r).Elem(), func(at *report.Range) { *at = rendered.sourceOf(*at) })
	for i := range r.Objects {
		r.Objects[i].File, r.Objects[i].Line = rendered.sourceLine(r.Objects[i].File, r.Objects[i].Line)
	}
	for i := range r.NotChecked {
		r.NotChecked[i].File, r.NotChecked[i].Line = rendered.sourceLine(cmp.Or(r.NotChecked[i].File, rendered.name), r.NotChecked[i].Line)
	}
	return r, rendered.sourceTexts()
}

func (j Job) origin() string {
	if j.variant != "" {
		return "as " + j.command[0] + " renders this with " + j.variant
	}
	return "as " + j.command[0] + " renders this"
}

func (j Job) failure(cause error) validator.Report {
	advice := map[repository.Tool]string{repository.Helm: `If it needs values, give them under "charts" in ` + repository.ConfigName + ". "}[j.Tool]
	reason := j.command[0] + " could not render it. " + advice + "To leave it out, exclude its folder. " + j.command[0] + " says: " + cause.Error()
	return report.Report{
		Verdict: report.Unchecked, Error: j.Name(j.File) + " could not be rendered",
		NotChecked: []report.NotChecked{{File: j.Name(j.File), Reason: reason, Object: -1}},
	}
}

// withoutTemplates skips the objects that still have placeholders, for a later tool such as envsubst, as a folder's templates are skipped.
func withoutTemplates(r validator.Report) validator.Report {
	templates := map[int]bool{}
	for _, f := range r.Findings {
		if f.Rule == repository.TemplateRule {
			templates[f.Object] = true
			r.NotChecked = append(r.NotChecked, report.NotChecked{File: f.File, Line: f.Line, Reason: "Skipped, even when rendered. " + f.Message, Object: -1})
		}
	}
	return reportedit.WithoutObjects(r, func(i int) bool { return templates[i] })
}

// eachRange visits every place in a report, however deep.
func eachRange(v reflect.Value, visit func(*report.Range)) {
	switch v.Kind() {
	case reflect.Pointer:
		eachRange(v.Elem(), visit)
	case reflect.Slice:
		for i := range v.Len() {
			eachRange(v.Index(i), visit)
		}
	case reflect.Struct:
		if at, ok := v.Addr().Interface().(*report.Range); ok {
			visit(at)
			return
		}
		for _, field := range v.Fields() {
			eachRange(field, visit)
		}
	}
}
