package render

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/fieldpath"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/repository"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/source"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// rendering is a tool's output. It leads a place in that back to the source files.
type rendering struct {
	Job
	parsed
	name    string
	sources map[string]*parsed // by path
	fields  map[*manifest.Object]map[[2]int]field
}

// parsed is a text with the objects that could be read from it, in order.
type parsed struct {
	text    string
	lines   []string
	objects []*manifest.Object
}

// field is a key or a value of an object.
type field struct {
	path fieldpath.Path
	part manifest.Part
}

func parse(name, text string) *parsed {
	p := &parsed{text: text, lines: strings.Split(text, "\n")}
	for _, document := range manifest.NewSource(name, text, false, nil).Documents() {
		objects, _ := document.Parse()
		p.objects = append(p.objects, objects...)
	}
	return p
}

func newRendering(j Job, text string) *rendering {
	name := "<" + j.Name(j.File) + ">"
	return &rendering{Job: j, name: name, parsed: *parse(name, text), sources: map[string]*parsed{}, fields: map[*manifest.Object]map[[2]int]field{}}
}

// source reads a source file. One that cannot be read has no objects, and so no line is known in it.
func (r *rendering) source(file string) *parsed {
	if r.sources[file] == nil {
		text, _, _ := repository.ReadFile(source.Disk, file)
		r.sources[file] = parse(r.Name(file), text)
	}
	return r.sources[file]
}

func (r *rendering) sourceTexts() (files []validator.File) {
	for _, file := range slices.Sorted(maps.Keys(r.sources)) {
		files = append(files, validator.File{Name: r.Name(file), Text: r.sources[file].text})
	}
	return files
}

func (r *rendering) sourceLine(file string, line int) (string, int) {
	at := r.sourceOf(report.Range{File: file, Line: line})
	return at.File, at.Line
}

// sourceOf returns the place that a place in the output comes from. It has no line if that cannot be known.
func (r *rendering) sourceOf(at report.Range) report.Range {
	if at.File != r.name {
		return at
	}
	resources, patches, otherwise := r.Resources, r.Patches, r.File
	if template, ok := r.templateAt(at.Line); ok {
		resources, otherwise = []string{template}, template
	}
	if o, f, ok := r.fieldAt(at); ok {
		written := r.candidates(o, resources, true)
		if found, ok := locate(o, f, slices.Concat(written, r.candidates(o, patches, false)), r.Tool == repository.Kustomize); ok {
			return found
		}
		if len(written) > 0 && r.Tool == repository.Kustomize {
			return report.Range{File: written[0].Source.Name}
		}
	}
	if r.Tool == repository.Helm && at.Line <= len(r.lines) && at.Line > 0 {
		return r.sameLine(at, otherwise)
	}
	return report.Range{File: r.Name(otherwise)}
}

// templateAt reads the comment with which helm starts each document. That of a packed subchart names no file.
func (r *rendering) templateAt(line int) (string, bool) {
	for _, text := range slices.Backward(r.lines[:min(line, len(r.lines))]) {
		if name, ok := strings.CutPrefix(text, "# Source: "); ok && r.Tool == repository.Helm {
			_, name, _ = strings.Cut(strings.TrimSpace(name), "/")
			_, err := fs.Stat(source.Disk, path.Join(r.Dir(), name))
			return path.Join(r.Dir(), name), err == nil
		}
	}
	return "", false
}

// fieldAt returns the rendered field that starts at a place, or on its line if it has no column.
func (r *rendering) fieldAt(at report.Range) (*manifest.Object, field, bool) {
	i, exact := slices.BinarySearchFunc(r.objects, at.Line, func(o *manifest.Object, line int) int { return o.Line - line })
	if !exact {
		i--
	}
	if i < 0 {
		return nil, field{}, false
	}
	o := r.objects[i]
	if r.fields[o] == nil {
		fields := map[[2]int]field{{o.Line, 0}: {}}
		fieldpath.Path("").Walk(o.Value, func(p fieldpath.Path, _ any) bool {
			for _, part := range []manifest.Part{manifest.AtKey, manifest.AtValue} {
				place := o.Locate(p, part)
				for _, key := range [][2]int{{place.Line, place.Column}, {place.Line, 0}} {
					// An item starts where its first key does, and the walk meets the item first.
					if _, taken := fields[key]; !taken {
						fields[key] = field{p, part}
					}
				}
			}
			return true
		})
		r.fields[o] = fields
	}
	f, ok := r.fields[o][[2]int{at.Line, at.Column}]
	return o, f, ok
}

// sameLine looks for a rendered line that its template has word for word, and only once.
func (r *rendering) sameLine(at report.Range, template string) report.Range {
	rendered, lines := r.lines[at.Line-1], r.source(template).lines
	same := func(line string) bool { return strings.TrimSpace(line) == strings.TrimSpace(rendered) }
	i := slices.IndexFunc(lines, same)
	if i < 0 || slices.ContainsFunc(lines[i+1:], same) {
		return report.Range{File: r.Name(template)}
	}
	content := strings.TrimSpace(lines[i])
	column := strings.Index(lines[i], content) + 1
	return report.Range{File: r.Name(template), Line: i + 1, Column: column, EndLine: i + 1, EndColumn: column + len([]rune(content))}
}
