package repository

import (
	"cmp"
	"slices"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/fieldpath"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/reportedit"
)

// Check validates a request with more files as its context. They serve its jobs, but get no findings and no verdict of their own.
// Where the request and the context have a file or an object of one name, the request's counts.
func Check(validate func(validator.Request) validator.Report, request validator.Request, context []validator.File) validator.Report {
	if len(context) == 0 || len(request.Files) == 0 {
		return validate(request)
	}
	own, defined := map[string]bool{}, map[identity]bool{}
	for _, file := range request.Files {
		own[file.Name] = true
		if ServesOthers(file.Text) {
			eachDocument(request, file, func(_ string, objects []identity) {
				for _, object := range objects {
					defined[object] = true
				}
			})
		}
	}
	added := map[string]bool{}
	request.Files = slices.Clip(request.Files)
	for _, file := range context {
		if !own[file.Name] && !added[file.Name] {
			request.Files, added[file.Name] = append(request.Files, without(request, file, defined)), true
		}
	}
	return reportedit.WithoutContext(validate(request), added)
}

type identity struct{ kind, namespace, name string }

// without blanks the documents of a file that hold only objects which are defined already. Lines keep their numbers.
func without(request validator.Request, file validator.File, defined map[identity]bool) validator.File {
	if len(defined) == 0 {
		return file
	}
	eachDocument(request, file, func(text string, objects []identity) {
		if len(objects) > 0 && !slices.ContainsFunc(objects, func(o identity) bool { return !defined[o] }) {
			file.Text = strings.Replace(file.Text, text, strings.Repeat("\n", strings.Count(text, "\n")), 1)
		}
	})
	return file
}

func eachDocument(request validator.Request, file validator.File, visit func(text string, objects []identity)) {
	for _, document := range manifest.NewSource(file.Name, file.Text, false, request.Values).Documents() {
		objects, _ := document.Parse()
		identities := make([]identity, len(objects))
		for i, o := range objects {
			at := func(path fieldpath.Path) string { return path.Text(o.Value) }
			identities[i] = identity{at("kind"), cmp.Or(at("metadata.namespace"), request.Namespace, "default"), at("metadata.name")}
		}
		visit(document.Text, identities)
	}
}
