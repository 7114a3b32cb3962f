// Package source reads the command line's files from the disk, and writes fixed ones back.
package source

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/repository"
)

// stdinName is the name that standard input has in a report.
const stdinName = "<stdin>"

// File is a text with what it takes to write it back.
type File struct {
	validator.File
	Stdin bool
	// Partial is set for a template or a patch that is checked because it was named. What it lacks may come from elsewhere.
	Partial bool
	raw     string
}

// Build is a chart or a kustomization that was found in a folder.
type Build struct {
	repository.Build
	folder string
}

// Name returns what a report calls one of the build's paths.
func (b Build) Name(path string) string { return nameUnder(b.folder, path) }

// Selection is what a list of names comes to.
type Selection struct {
	Files []File
	// Skipped has the files that are not checked, with a report's names as their paths.
	Skipped []repository.File
	Builds  []Build
}

// Reader reads the files of one run. It stops once they pass the engine's limit, which the engine then reports.
type Reader struct {
	Stdin io.Reader
	// Scanner tells the roles of a folder's files. Its FS must be Disk.
	Scanner *repository.Scanner
	// SkipUnrelated applies the rules for a folder's files to named files too.
	SkipUnrelated bool
	// Exclude leaves out named files, which the Scanner's patterns do only with SkipUnrelated.
	Exclude repository.Patterns

	stdinUsed bool
	size      int
}

// Read returns the named files, the manifests under the named folders, and standard input for "-".
func (r *Reader) Read(names []string) ([]File, error) {
	selection, err := r.Select(names)
	return selection.Files, err
}

// Select is Read, with what else the folders hold. A file that is reached twice is returned once.
func (r *Reader) Select(names []string) (Selection, error) {
	if r.Scanner == nil {
		r.Scanner = &repository.Scanner{FS: Disk}
	}
	s := selector{Reader: r, seen: map[string]bool{}, named: map[string]bool{}}
	for _, name := range names {
		s.named[Canonical(name)] = !r.SkipUnrelated
	}
	for _, name := range names {
		if err := s.add(name); err != nil {
			return Selection{}, err
		}
	}
	return s.Selection, nil
}

type selector struct {
	*Reader
	Selection
	// named has the files that are checked whatever their role, even if a folder holds them too.
	seen, named map[string]bool
}

func (s *selector) add(name string) error {
	if name == "-" {
		return s.addStdin()
	}
	info, err := os.Stat(name)
	if err == nil && info.IsDir() {
		s.addFolder(name)
		return nil
	}
	if err == nil {
		err = s.addFile(name)
	}
	if err != nil {
		return fmt.Errorf("cannot read %s: %w", name, repository.Cause(err))
	}
	return nil
}

func (s *selector) addStdin() error {
	if s.stdinUsed {
		return errors.New(`standard input can be read only once, but "-" is given twice`)
	}
	s.stdinUsed = true
	text, raw, err := repository.ReadText(s.Stdin)
	if err != nil {
		return fmt.Errorf("cannot read %s: %w", stdinName, repository.Cause(err))
	}
	s.keep(File{File: validator.File{Name: stdinName, Text: text}, Stdin: true, Partial: repository.HasPatchDirective(text), raw: raw})
	return nil
}

func (s *selector) addFile(name string) error {
	if path := DiskPath(name); s.Exclude.Cover(path) || s.SkipUnrelated && s.Scanner.Exclude.Cover(path) || !s.isNew(name) {
		return nil
	}
	opened, err := os.Open(name)
	if err != nil {
		return err
	}
	defer func() { _ = opened.Close() }()
	text, raw, err := repository.ReadText(opened)
	if err != nil {
		return err
	}
	file := s.Scanner.Classify(DiskPath(name), text)
	if file.Raw = raw; s.SkipUnrelated {
		s.place(name, file)
	} else {
		s.keep(File{File: validator.File{Name: name, Text: text}, Partial: file.Role.NeedsRendering(), raw: raw})
	}
	return nil
}

func (s *selector) addFolder(folder string) {
	contents := s.Scanner.Scan(DiskPath(folder))
	for _, file := range contents.Files {
		name := nameUnder(folder, file.Path)
		if file.Role != repository.Manifest && s.named[Canonical(name)] {
			continue
		}
		if s.isNew(name) {
			s.place(name, file)
		}
	}
	for _, build := range contents.Builds {
		if !slices.ContainsFunc(s.Builds, func(other Build) bool { return other.File == build.File }) {
			s.Builds = append(s.Builds, Build{build, folder})
		}
	}
}

func (s *selector) isNew(name string) bool {
	identity := Canonical(name)
	isNew := !s.seen[identity] && s.size <= validator.MaxInputBytes
	s.seen[identity] = true
	return isNew
}

func (s *selector) place(name string, file repository.File) {
	if file.Role == repository.Manifest {
		s.keep(File{File: validator.File{Name: name, Text: file.Text}, raw: file.Raw})
		return
	}
	file.Path, file.Text, file.Raw = filepath.ToSlash(name), "", ""
	s.Skipped = append(s.Skipped, file)
}

func (s *selector) keep(file File) {
	s.size += len(file.Text)
	s.Files = append(s.Files, file)
}

// nameUnder spells a path of Disk from a folder as the user spelled that.
func nameUnder(folder, path string) string {
	return filepath.Join(folder, Relative(folder, NativePath(path)))
}

// Texts returns the files as a request takes them.
func Texts(files []File) []validator.File {
	texts := make([]validator.File, len(files))
	for i, file := range files {
		texts[i] = file.File
	}
	return texts
}
