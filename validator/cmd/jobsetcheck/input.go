package main

import (
	"fmt"
	"io"
	"slices"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/output"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/render"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/reportedit"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/repository"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/source"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// input is what the names on the command line come to.
type input struct {
	files, old []source.File
	context    []validator.File
	renderings []render.Job
	skipped    []report.NotChecked
	// needsRendering is set if templates or patches were skipped. A sound repository may hold nothing else.
	needsRendering bool
	// terminal is where progress shows, or nil.
	terminal io.Writer
}

func (p *project) read(stdin io.Reader, names []string, settings validator.Request) (in input, err error) {
	excluded, err := p.excluded(names)
	if err != nil {
		return in, err
	}
	scanner := &repository.Scanner{FS: source.Disk, Exclude: slices.Concat(p.config.Excluded(), excluded), Settings: settings}
	reader := source.Reader{Stdin: stdin, Scanner: scanner, SkipUnrelated: p.skipUnrelated, Exclude: excluded}
	// The context goes first, as the kustomizations in it tell which named files are patches.
	context, err := p.readContext(scanner)
	if err != nil {
		return in, err
	}
	selection, err := reader.Select(names)
	if err != nil {
		return in, err
	}
	in.files = selection.Files
	if p.render {
		if in.renderings, err = render.Plan(selection.Builds, p.config, settings.Namespace); err != nil {
			return in, err
		}
		in.leaveToRenderings(&selection)
	}
	in.addContext(context)
	in.skipped = repository.NotChecked(selection.Skipped)
	in.needsRendering = slices.ContainsFunc(selection.Skipped, func(f repository.File) bool { return f.Role.NeedsRendering() })

	reader.Exclude, scanner.Exclude = nil, nil
	if in.old, err = reader.Read(p.old); err != nil {
		return in, err
	}
	// A "kubectl get" that fails leaves nothing in the pipe.
	if len(p.old) > 0 && !slices.ContainsFunc(in.old, func(f source.File) bool { return repository.HasManifestKeys(f.Text) }) {
		in.skipped = append(in.skipped, report.NotChecked{Line: 1, Object: -1, Reason: "--old gave no manifest, so every object was checked as new."})
	}
	return in, nil
}

func (p *project) readContext(scanner *repository.Scanner) ([]repository.File, error) {
	files, err := scanner.ConfiguredContext(p.config)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", repository.ConfigName, err)
	}
	for _, name := range p.context {
		found, err := scanner.Context(source.DiskPath(name))
		if err != nil {
			return nil, fmt.Errorf("cannot read %s: %w", name, err)
		}
		files = append(files, found...)
	}
	return files, nil
}

// addContext leaves out the files that the input has already, under any name.
func (in *input) addContext(files []repository.File) {
	has := map[string]bool{}
	for _, file := range slices.Concat(source.Texts(in.files), in.context) {
		has[source.Canonical(file.Name)] = true
	}
	for _, file := range files {
		name := source.Relative(".", source.NativePath(file.Path))
		if identity := source.Canonical(name); !has[identity] {
			in.context, has[identity] = append(in.context, validator.File{Name: name, Text: file.Text}), true
		}
	}
}

// leaveToRenderings takes out the files that are checked as rendered, as a base need not be sound alone. Its queues still serve other jobs.
func (in *input) leaveToRenderings(selection *source.Selection) {
	isRendered := func(name string) bool {
		return slices.ContainsFunc(in.renderings, func(j render.Job) bool { return j.Reads(name) })
	}
	selection.Skipped = slices.DeleteFunc(selection.Skipped, func(f repository.File) bool { return isRendered(f.Path) })
	in.files = slices.DeleteFunc(in.files, func(f source.File) bool {
		rendered := !f.Stdin && isRendered(f.Name)
		if rendered && repository.ServesOthers(f.Text) {
			in.context = append(in.context, f.File)
		}
		return rendered
	})
}

// validate checks the plain files. No fix to a template or a patch is safe, as what it lacks may be added later.
func (in input) validate(request validator.Request) validator.Report {
	validate := func(r validator.Request) validator.Report { return validateShowingProgress(r, in.terminal) }
	r := repository.Check(validate, request, in.context)
	partial := map[string]bool{}
	for _, file := range in.files {
		partial[file.Name] = file.Partial
	}
	for _, f := range r.Findings {
		for i := range f.Fixes {
			f.Fixes[i].Safe = f.Fixes[i].Safe && !partial[f.File]
		}
	}
	return r
}

// addRenderings checks each chart and kustomization as an input of its own, with the queues of the plain files as its context.
func (in input) addRenderings(run output.Run) output.Run {
	if len(in.renderings) == 0 {
		return run
	}
	if len(run.Request.Files) == 0 {
		run.NotChecked = []report.NotChecked{} // it says that the input holds no object
	}
	context := slices.Concat(in.context, slices.DeleteFunc(slices.Clone(run.Request.Files),
		func(f validator.File) bool { return !repository.ServesOthers(f.Text) }))
	for _, job := range in.renderings {
		r, sources := job.Check(run.Request, slices.DeleteFunc(slices.Clone(context), func(f validator.File) bool { return job.Reads(f.Name) }))
		run.Report, run.Sources = reportedit.Join(run.Report, r), slices.Concat(run.Sources, sources)
	}
	run.Renderings = len(in.renderings)
	return run
}
