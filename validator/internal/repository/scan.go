// Package repository tells which files of a folder are manifests to check, and which are templates, patches, excluded or unrelated.
// It reads only through an fs.FS, so that the command line, the editor server and the page follow the same rules.
package repository

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator"
)

// Scanner reads folders. Paths are those of its FS. It remembers the kustomizations that it meets, and is not for concurrent use.
type Scanner struct {
	FS      fs.FS
	Exclude Patterns
	// Settings decide what is a template: their Values fill placeholders in, and with unrendered-template ignored, nothing is one.
	Settings validator.Request

	kustomizations map[string]*kustomization // by folder; nil where there is none
	patches        map[string]bool
	loadedAbove    map[string]bool
}

// Contents is what a folder holds, in the order of its names.
type Contents struct {
	// Files has every YAML and JSON file that is not excluded, and the folders that cannot be read.
	Files []File
	// Builds has the charts and kustomizations that are not part of another one.
	Builds []Build
}

// Scan reads a folder, even one that is excluded or ignored. It stops once the manifests pass the engine's limit, which the engine then reports.
func (s *Scanner) Scan(dir string) Contents { return s.scan(dir, func(string) bool { return true }) }

// scan takes a file for unrelated, and does not parse it, unless its text is wanted.
func (s *Scanner) scan(dir string, wanted func(text string) bool) Contents {
	w := walk{Scanner: s, exclude: s.Exclude.sparing(dir)}
	s.loadKustomizationsAbove(dir)
	w.folder(dir, s.gitignoresAbove(dir))
	size := 0
	for i, file := range w.files {
		if size > validator.MaxInputBytes {
			w.files = w.files[:i]
			break
		}
		if file.Role != Unreadable {
			w.files[i] = s.read(file.Path, wanted)
		}
		if w.files[i].Role == Manifest {
			size += len(w.files[i].Text)
		} else {
			w.files[i].Text, w.files[i].Raw = "", ""
		}
	}
	return Contents{Files: w.files, Builds: s.outermost(w.builds)}
}

// walk lists a folder. Files are read afterwards, as any kustomization may name one as a patch.
type walk struct {
	*Scanner
	exclude Patterns
	files   []File
	builds  []Build
}

func (w *walk) folder(dir string, ignored Patterns) {
	entries, err := fs.ReadDir(w.FS, dir)
	if err != nil {
		w.files = append(w.files, unreadable(dir, err))
		return
	}
	if slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == gitignoreName }) {
		ignored = slices.Concat(ignored, w.gitignore(dir))
	}
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		switch {
		case isHidden(entry.Name()) || w.exclude.match(name, entry.IsDir()) || ignored.match(name, entry.IsDir()):
		case entry.IsDir():
			w.folder(name, ignored)
		default:
			if build, ok := w.buildOf(name); ok {
				w.builds = append(w.builds, build)
			}
			if HasManifestExtension(name) {
				w.file(name)
			}
		}
	}
}

// file follows a link. It leaves out a link to a folder, which could lead in a circle, and a pipe, which could block.
func (w *walk) file(name string) {
	if info, err := fs.Stat(w.FS, name); err != nil {
		w.files = append(w.files, unreadable(name, err))
	} else if info.Mode().IsRegular() {
		w.files = append(w.files, File{Path: name})
	}
}

// HasManifestExtension reports whether a file's name is that of YAML or JSON.
func HasManifestExtension(name string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(path.Ext(name)))
}

func isHidden(name string) bool { return strings.HasPrefix(name, ".") || name == "node_modules" }

func exists(fsys fs.FS, elements ...string) bool {
	_, err := fs.Stat(fsys, path.Join(elements...))
	return err == nil
}

// upwards returns a folder and those above it, up to the top of its git repository, and whether it is in one.
func upwards(fsys fs.FS, dir string) (dirs []string, inGit bool) {
	for ; ; dir = path.Dir(dir) {
		dirs = append(dirs, dir)
		if inGit = exists(fsys, dir, ".git"); inGit || dir == "." {
			return dirs, inGit
		}
	}
}

// below returns a path from a folder above it.
func below(dir, name string) (string, bool) {
	if dir == "." {
		return name, name != "."
	}
	return strings.CutPrefix(name, dir+"/")
}
