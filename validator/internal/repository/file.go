package repository

import (
	"errors"
	"io"
	"io/fs"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"github.com/jobsetcheck/jobsetcheck/validator"
)

// Role is what a file is to a check.
type Role int

// The roles. Only a Manifest is checked.
const (
	Manifest Role = iota
	// ChartTemplate is under a Helm chart's templates folder, and Template is any other manifest with placeholders.
	ChartTemplate
	Template
	// Patch is a part of an object, for kustomize to merge.
	Patch
	// Unrelated is not a Kubernetes manifest.
	Unrelated
	// Broken does not parse, and names no kind that is checked.
	Broken
	Unreadable
)

// File is a file with its role.
type File struct {
	Path string
	Role Role
	// Text is Raw as UTF-8, without a byte-order mark. The two share their memory, unless Raw is UTF-16.
	Text, Raw string
	// Problem says what is wrong with a Broken file at its Line, or with an Unreadable one.
	Problem string
	Line    int
}

func (s *Scanner) read(name string, wanted func(text string) bool) File {
	text, raw, err := ReadFile(s.FS, name)
	if err != nil {
		return unreadable(name, err)
	}
	if !wanted(text) {
		return File{Path: name, Role: Unrelated}
	}
	file := s.Classify(name, text)
	file.Raw = raw
	return file
}

// ReadFile is ReadText for a file.
func ReadFile(fsys fs.FS, name string) (text, raw string, err error) {
	opened, err := fsys.Open(name)
	if err != nil {
		return "", "", err
	}
	defer func() { _ = opened.Close() }()
	return ReadText(opened)
}

// ReadText reads UTF-8, or UTF-16 that has a byte-order mark. It stops just past the engine's limit.
func ReadText(from io.Reader) (text, raw string, err error) {
	const mark = "\uFEFF"
	var read strings.Builder
	if file, ok := from.(fs.File); ok {
		if info, err := file.Stat(); err == nil {
			read.Grow(int(min(max(0, info.Size()), validator.MaxInputBytes)))
		}
	}
	_, err = io.Copy(&read, io.LimitReader(from, validator.MaxInputBytes+int64(len(mark))+1))
	if err != nil || !IsUTF16(read.String()) {
		return strings.TrimPrefix(read.String(), mark), read.String(), err
	}
	if _, err = io.Copy(&read, io.LimitReader(from, validator.MaxInputBytes)); err == nil {
		text, err = unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM).NewDecoder().String(read.String())
	}
	return text, read.String(), err
}

// IsUTF16 reports whether a file starts with one of UTF-16's byte-order marks.
func IsUTF16(raw string) bool {
	return strings.HasPrefix(raw, "\xFF\xFE") || strings.HasPrefix(raw, "\xFE\xFF")
}

func unreadable(name string, err error) File {
	if errors.Is(err, fs.ErrNotExist) {
		return File{Path: name, Role: Unreadable, Problem: "it is a link to a file that does not exist"}
	}
	return File{Path: name, Role: Unreadable, Problem: Cause(err).Error()}
}

// Cause leaves out an error's system call and path, which the caller words itself.
func Cause(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}
