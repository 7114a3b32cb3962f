package source

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/repository"
)

// Mark returns the UTF-8 byte-order mark that the file has before its text, if any.
func (f File) Mark() string {
	const mark = "\uFEFF"
	if strings.HasPrefix(f.raw, mark) {
		return mark
	}
	return ""
}

// Encode returns text with the file's byte-order mark and encoding.
// The file's own text gives back its very bytes.
func (f File) Encode(text string) ([]byte, error) {
	if text == f.Text {
		return []byte(f.raw), nil
	}
	return f.encode(text)
}

func (f File) encode(text string) ([]byte, error) {
	as := encoding.Nop
	switch {
	case strings.HasPrefix(f.raw, "\xFF\xFE"):
		as = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case strings.HasPrefix(f.raw, "\xFE\xFF"):
		as = unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	return as.NewEncoder().Bytes([]byte(f.Mark() + text))
}

// CheckEncoding says why the file cannot be fixed, if it cannot: a stand-in is read
// for what is not text, and a fix would write that back.
func (f File) CheckEncoding() error {
	if !utf8.ValidString(f.Text) {
		return errors.New("it is not valid UTF-8, so a part of it would be lost")
	}
	if again, err := f.encode(f.Text); err != nil || string(again) != f.raw {
		return errors.New("it is not valid UTF-16, so a part of it would be lost")
	}
	return nil
}

// Write replaces the file's text in one step, and keeps its mode and its owner. A symbolic link stays, and its target changes.
func (f File) Write(text string) error {
	if err := f.write(text); err != nil {
		return fmt.Errorf("cannot write %s: %w", f.Name, repository.Cause(err))
	}
	return nil
}

func (f File) write(text string) error {
	info, err := os.Stat(f.Name)
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return errors.New("it is not a regular file")
	}
	target, err := filepath.EvalSymlinks(f.Name)
	if err != nil {
		return err
	}
	current, err := os.ReadFile(target)
	if err != nil {
		return err
	}
	if string(current) != f.raw {
		return errors.New("it changed while it was checked")
	}
	if err := cmp.Or(f.CheckEncoding(), f.CheckWritable()); err != nil {
		return err
	}
	encoded, err := f.Encode(text)
	if err != nil {
		return err
	}
	return replace(target, encoded, info)
}

// replace renames a new file over the old one, so that a full disk leaves the old one whole.
func replace(name string, content []byte, old fs.FileInfo) (err error) {
	temporary, err := os.CreateTemp(filepath.Dir(name), ".jobsetcheck-*")
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			_, _ = temporary.Close(), os.Remove(temporary.Name())
		}
	}()
	if err := copyOwner(temporary, old); err != nil {
		return errors.New("it would get another owner; run this as its owner, or use --diff")
	}
	if _, err := temporary.Write(content); err != nil {
		return err
	}
	if err := cmp.Or(temporary.Chmod(old.Mode()), temporary.Sync(), temporary.Close()); err != nil {
		return err
	}
	return os.Rename(temporary.Name(), name)
}

// CheckWritable fails for a file whose mode keeps its owner from writing it. That holds for root too, whom the system would let through.
func (f File) CheckWritable() error {
	if info, err := os.Stat(f.Name); !f.Stdin && err == nil && info.Mode().Perm()&0o200 == 0 {
		return errors.New("it is read-only")
	}
	return nil
}

// IsSame reports whether two files are one on the disk.
func (f File) IsSame(other File) bool {
	return !f.Stdin && !other.Stdin && Canonical(f.Name) == Canonical(other.Name)
}

// IsUTF16 reports whether the file is saved as UTF-16.
func (f File) IsUTF16() bool { return repository.IsUTF16(f.raw) }
