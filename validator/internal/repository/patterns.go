package repository

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

const gitignoreName = ".gitignore"

// Patterns are globs with the meaning that they have in a .gitignore: the last one that matches decides.
type Patterns []pattern

type pattern struct {
	dir, glob          string
	negated, dirsAlone bool
}

// Globs returns the patterns for the paths under a folder. Beyond a .gitignore's syntax, they may have {a,b} and a leading "./".
func Globs(dir string, globs ...string) (Patterns, error) {
	var patterns Patterns
	for _, glob := range globs {
		p := newPattern(dir, glob)
		if glob == "" || !doublestar.ValidatePattern(p.glob) {
			return nil, fmt.Errorf("%q is not a pattern such as legacy/ or **/*.test.yaml", glob)
		}
		patterns = append(patterns, p)
	}
	return patterns, nil
}

func newPattern(dir, glob string) pattern {
	p := pattern{dir: dir}
	glob, p.negated = strings.CutPrefix(glob, "!")
	glob, p.dirsAlone = strings.CutSuffix(glob, "/")
	if !strings.Contains(glob, "/") {
		glob = "**/" + glob
	}
	if strings.HasSuffix(glob, "/**") {
		glob += "/*" // what is in the folder, and not the folder itself
	}
	p.glob = strings.TrimPrefix(strings.TrimPrefix(glob, "./"), "/")
	return p
}

func (patterns Patterns) match(name string, isDir bool) bool {
	for _, p := range slices.Backward(patterns) {
		if rest, ok := below(p.dir, name); ok && (isDir || !p.dirsAlone) && doublestar.MatchUnvalidated(p.glob, rest) {
			return !p.negated
		}
	}
	return false
}

// Cover reports whether the patterns match a file, or a folder above it.
func (patterns Patterns) Cover(name string) bool { return patterns.cover(name, false) }

func (patterns Patterns) cover(name string, isDir bool) bool {
	for ; name != "."; name, isDir = path.Dir(name), true {
		if patterns.match(name, isDir) {
			return true
		}
	}
	return false
}

// sparing leaves out the patterns that would exclude all of a folder, which the user has asked for by name.
func (patterns Patterns) sparing(dir string) Patterns {
	return slices.DeleteFunc(slices.Clone(patterns), func(p pattern) bool {
		p.glob = strings.TrimSuffix(p.glob, "/**/*")
		return Patterns{p}.cover(dir, true)
	})
}

// gitignore reads a folder's .gitignore. As git does, it skips a file that cannot be read and a pattern that is not valid.
func (s *Scanner) gitignore(dir string) (patterns Patterns) {
	text, _ := fs.ReadFile(s.FS, path.Join(dir, gitignoreName))
	literalBraces := strings.NewReplacer(`\\`, `\\`, `\{`, `\{`, `\}`, `\}`, "{", `\{`, "}", `\}`)
	for line := range strings.Lines(strings.TrimPrefix(string(text), "\uFEFF")) {
		line = strings.TrimRight(line, "\r\n")
		if !strings.HasSuffix(line, `\ `) {
			line = strings.TrimRight(line, " ")
		}
		if line == "" || line[0] == '#' || strings.HasPrefix(line, "./") {
			continue
		}
		if p := newPattern(dir, literalBraces.Replace(line)); doublestar.ValidatePattern(p.glob) {
			patterns = append(patterns, p)
		}
	}
	return patterns
}

// gitignores returns the patterns of the folders above a path, within its git repository.
func (s *Scanner) gitignores(name string) (patterns Patterns) {
	if dirs, inGit := upwards(s.FS, name); inGit {
		for _, dir := range slices.Backward(dirs[1:]) {
			patterns = append(patterns, s.gitignore(dir)...)
		}
	}
	return patterns
}

func (s *Scanner) gitignoresAbove(dir string) Patterns {
	if patterns := s.gitignores(dir); !patterns.cover(dir, true) {
		return patterns
	}
	return nil
}
