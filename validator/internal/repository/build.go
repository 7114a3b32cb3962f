package repository

import (
	"io/fs"
	"path"
	"slices"

	"go.yaml.in/yaml/v3"
)

const chartName = "Chart.yaml"

// Tool is a program that renders manifests.
type Tool string

// The tools.
const (
	Helm      Tool = "helm"
	Kustomize Tool = "kustomize"
)

// Build is a chart or a kustomization.
type Build struct {
	Tool Tool
	// File is its Chart.yaml or kustomization.yaml.
	File string
	// Kustomizations, Resources and Patches are the local files that a kustomization is made of, through all its bases.
	Kustomizations, Resources, Patches []string
}

// Dir is the folder to give to the tool.
func (b Build) Dir() string { return path.Dir(b.File) }

// buildOf returns the build that a file defines. A library chart and a kustomize Component cannot be rendered alone.
func (s *Scanner) buildOf(name string) (Build, bool) {
	switch base := path.Base(name); {
	case base == chartName:
		var chart struct{ Type string }
		text, _ := fs.ReadFile(s.FS, name)
		_ = yaml.Unmarshal(text, &chart) // helm says what is wrong with it
		return Build{Tool: Helm, File: name}, chart.Type != "library"
	case slices.Contains(kustomizationNames, base):
		k := s.kustomization(path.Dir(name))
		if k == nil || k.file != name || k.isComponent {
			return Build{}, false
		}
		build := Build{Tool: Kustomize, File: name}
		for _, part := range k.withBases(nil) {
			build.Kustomizations = append(build.Kustomizations, part.file)
			build.Resources, build.Patches = append(build.Resources, part.resources...), append(build.Patches, part.patches...)
		}
		return build, true
	}
	return Build{}, false
}

// outermost leaves out the builds that are rendered as part of another, as a base or a subchart need not be sound alone.
func (s *Scanner) outermost(builds []Build) []Build {
	inner := map[string]bool{}
	for _, b := range builds {
		if b.Tool == Kustomize {
			for _, base := range s.kustomization(b.Dir()).withBases(nil)[1:] {
				// In a circle each is a base of the other, and kustomize must get one of them to say so.
				inner[base.file] = inner[base.file] || !inner[b.File]
			}
		}
	}
	return slices.DeleteFunc(builds, func(b Build) bool {
		parent := path.Dir(b.Dir())
		return inner[b.File] || s.isChartTemplate(b.File) || b.Tool == Helm && path.Base(parent) == "charts" && exists(s.FS, path.Dir(parent), chartName)
	})
}

func (s *Scanner) isChartTemplate(name string) bool {
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if path.Base(dir) == "templates" && exists(s.FS, path.Dir(dir), chartName) {
			return true
		}
	}
	return false
}
