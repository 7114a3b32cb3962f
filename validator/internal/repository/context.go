package repository

import (
	"fmt"
	"io/fs"
	"path"
	"slices"

	"github.com/bmatcuk/doublestar/v4"
)

// ConfiguredContext reads the context that a settings file names.
func (s *Scanner) ConfiguredContext(c Config) (files []File, err error) {
	for _, entry := range c.Context {
		matches := []string{c.Path(entry)}
		if !exists(s.FS, matches[0]) {
			base, glob := doublestar.SplitPattern(entry)
			dir, _ := fs.Sub(s.FS, c.Path(base))
			if matches = nil; dir != nil {
				matches, _ = doublestar.Glob(dir, glob)
			}
			for i, match := range matches {
				matches[i] = path.Join(c.Path(base), match)
			}
		}
		if len(matches) == 0 {
			return nil, fmt.Errorf("context: no file or folder matches %q", entry)
		}
		for _, match := range matches {
			found, err := s.Context(match)
			if err != nil {
				return nil, fmt.Errorf("context: cannot read %s: %w", entry, err)
			}
			files = append(files, found...)
		}
	}
	return files, nil
}

// Context reads a file, or those manifests of a folder that hold queues or other objects that jobs depend on.
func (s *Scanner) Context(name string) ([]File, error) {
	info, err := fs.Stat(s.FS, name)
	if err != nil {
		return nil, Cause(err)
	}
	if info.IsDir() {
		return slices.DeleteFunc(s.scan(name, ServesOthers).Files, func(f File) bool { return f.Role != Manifest }), nil
	}
	text, _, err := ReadFile(s.FS, name)
	if err != nil {
		return nil, Cause(err)
	}
	return []File{{Path: name, Text: text}}, nil
}
