// Package source reads the command line's files, and writes fixed ones back.
package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/jobsetcheck/jobsetcheck/validator"
)

// stdinName is the name that standard input has in a report.
const stdinName = "<stdin>"

// File is a text with what it takes to write it back.
type File struct {
	validator.File
	// Found is set for a file that was found in a folder, not named.
	Found bool
	Stdin bool
	raw   []byte
}

// Reader reads the files of one run. It stops once they pass the engine's limit, which the engine then reports.
type Reader struct {
	Stdin io.Reader
	// Skip, if set, is asked of each file whether to leave it out.
	Skip func(File) bool

	stdinUsed bool
	size      int
}

// Read returns the named files, the YAML and JSON files under the named folders, and standard input for "-".
// A file that is reached twice is returned once.
func (r *Reader) Read(names []string) ([]File, error) {
	var files []File
	seen := map[string]bool{}
	for _, name := range names {
		listed, err := r.list(name)
		if err != nil {
			return nil, err
		}
		for _, file := range listed {
			identity := canonical(file.Name)
			if seen[identity] || r.size > validator.MaxInputBytes {
				continue
			}
			seen[identity] = true
			if err := r.load(&file); err != nil {
				return nil, fmt.Errorf("cannot read %s: %w", file.Name, cause(err))
			}
			if r.Skip == nil || !r.Skip(file) {
				r.size += len(file.Text)
				files = append(files, file)
			}
		}
	}
	return files, nil
}

func (r *Reader) list(name string) ([]File, error) {
	if name == "-" {
		if r.stdinUsed {
			return nil, errors.New(`standard input can be read only once, but "-" is given twice`)
		}
		r.stdinUsed = true
		return []File{{File: validator.File{Name: stdinName}, Stdin: true}}, nil
	}
	info, err := os.Stat(name)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", name, cause(err))
	}
	if !info.IsDir() {
		return []File{{File: validator.File{Name: name}}}, nil
	}
	return walk(name)
}

func walk(folder string) ([]File, error) {
	var files []File
	// With the separator, a folder that is itself a link is entered.
	root := folder + string(filepath.Separator)
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		hidden := path != root && (strings.HasPrefix(filepath.Base(path), ".") || filepath.Base(path) == "node_modules")
		switch {
		case err != nil:
			return fmt.Errorf("cannot read %s: %w", path, cause(err))
		case hidden && entry.IsDir():
			return filepath.SkipDir
		case hidden || !slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(path))):
			return nil
		}
		// A broken link is listed, so that reading it says what is wrong.
		if info, err := os.Stat(path); err != nil || info.Mode().IsRegular() {
			files = append(files, File{File: validator.File{Name: path}, Found: true})
		}
		return nil
	})
	return files, err
}

func (r *Reader) load(file *File) error {
	from := r.Stdin
	if !file.Stdin {
		opened, err := os.Open(file.Name)
		if err != nil {
			return err
		}
		defer func() { _ = opened.Close() }()
		from = opened
	}
	var raw bytes.Buffer
	decoded := transform.NewReader(io.TeeReader(from, &raw), unicode.BOMOverride(transform.Nop))
	text, err := io.ReadAll(io.LimitReader(decoded, validator.MaxInputBytes+1))
	file.Text, file.raw = string(text), raw.Bytes()
	return err
}

// canonical gives every name of one file the same spelling.
func canonical(name string) string {
	if absolute, err := filepath.Abs(name); err == nil {
		if resolved, err := filepath.EvalSymlinks(absolute); err == nil {
			return resolved
		}
	}
	return name
}

// cause leaves out the system call and the path, which the caller words itself.
func cause(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}

// IsManifest tells a Kubernetes manifest, however broken, from the other YAML and JSON in a repository.
func (f File) IsManifest() bool {
	keys := 0
	for _, key := range []string{"apiVersion", "kind", "metadata"} {
		if strings.Contains(f.Text, key+":") || strings.Contains(f.Text, `"`+key+`"`) {
			keys++
		}
	}
	return keys >= 2 || strings.Contains(f.Text, ".x-k8s.io/v")
}

// Texts returns the files as a request takes them.
func Texts(files []File) []validator.File {
	texts := make([]validator.File, len(files))
	for i, file := range files {
		texts[i] = file.File
	}
	return texts
}
