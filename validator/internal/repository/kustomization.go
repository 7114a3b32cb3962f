package repository

import (
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

var kustomizationNames = []string{"kustomization.yaml", "kustomization.yml", "Kustomization"}

// kustomization has the local paths that a kustomization file names.
type kustomization struct {
	file               string
	isComponent        bool
	bases              []*kustomization
	resources, patches []string
}

// kustomization returns that of a folder, or nil. Reading one makes its patches known, and those of its bases.
func (s *Scanner) kustomization(dir string) *kustomization {
	if k, known := s.kustomizations[dir]; known {
		return k
	}
	if s.kustomizations == nil {
		s.kustomizations, s.patches, s.loadedAbove = map[string]*kustomization{}, map[string]bool{}, map[string]bool{}
	}
	s.kustomizations[dir] = nil
	for _, name := range kustomizationNames {
		if text, _, err := ReadFile(s.FS, path.Join(dir, name)); err == nil {
			k := &kustomization{file: path.Join(dir, name)}
			s.kustomizations[dir] = k
			s.fill(k, text)
			return k
		}
	}
	return nil
}

func (s *Scanner) fill(k *kustomization, text string) {
	var fields map[string]any
	_ = yaml.Unmarshal([]byte(text), &fields) // kustomize says what is wrong with it
	// An entry is a path, or a mapping with one. An inline patch or a remote address is taken for a path that no file has.
	paths := func(keys ...string) (found []string) {
		for _, key := range keys {
			entries, _ := fields[key].([]any)
			for _, entry := range entries {
				if mapping, ok := entry.(map[string]any); ok {
					entry = mapping["path"]
				}
				if name, ok := entry.(string); ok && !strings.Contains(name, "\n") {
					found = append(found, path.Join(path.Dir(k.file), name))
				}
			}
		}
		return found
	}
	k.isComponent, k.patches = fields["kind"] == "Component", paths("patches", "patchesStrategicMerge", "patchesJson6902")
	for _, name := range k.patches {
		s.patches[name] = true
	}
	for _, name := range paths("resources", "bases", "components") {
		if HasManifestExtension(name) {
			k.resources = append(k.resources, name)
		} else if base := s.kustomization(name); base != nil {
			k.bases = append(k.bases, base)
		}
	}
}

// withBases adds the kustomization to a list, and then each one that it builds on.
func (k *kustomization) withBases(list []*kustomization) []*kustomization {
	if slices.Contains(list, k) {
		return list
	}
	list = append(list, k)
	for _, base := range k.bases {
		list = base.withBases(list)
	}
	return list
}

func (s *Scanner) loadKustomizationsAbove(dir string) {
	dirs, _ := upwards(s.FS, dir)
	for _, above := range dirs {
		s.kustomization(above)
	}
	s.loadedAbove[dir] = true
}

// isKustomizePatch also takes in the patches that scaffolding leaves unused: files that are no resource, and that
// stand in a kustomization's "patches" folder, or beside it with a name that ends in "patch".
func (s *Scanner) isKustomizePatch(name string) bool {
	dir := path.Dir(name)
	if !s.loadedAbove[dir] {
		s.loadKustomizationsAbove(dir)
	}
	if s.patches[name] {
		return true
	}
	beside := s.kustomizations[dir] != nil && strings.HasSuffix(strings.TrimSuffix(name, path.Ext(name)), "patch") &&
		!strings.Contains(path.Base(name), "dispatch")
	inFolder := path.Base(dir) == "patches" && s.kustomizations[path.Dir(dir)] != nil
	return (beside || inFolder) && !s.isResource(name)
}

func (s *Scanner) isResource(name string) bool {
	for _, k := range s.kustomizations {
		if k != nil && slices.Contains(k.resources, name) {
			return true
		}
	}
	return false
}
