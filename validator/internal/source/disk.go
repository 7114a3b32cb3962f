package source

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Disk is the whole file system. Unlike os.DirFS, it reaches every drive on Windows, and names that are not UTF-8.
var Disk fs.FS = disk{}

type disk struct{}

func (disk) Open(name string) (fs.File, error)     { return os.Open(NativePath(name)) }
func (disk) Stat(name string) (fs.FileInfo, error) { return os.Stat(NativePath(name)) }

// DiskPath returns a file's path in Disk.
func DiskPath(name string) string {
	if absolute, err := filepath.Abs(name); err == nil {
		name = absolute
	}
	return cmp.Or(strings.Trim(filepath.ToSlash(name), "/"), ".")
}

// NativePath undoes DiskPath, and gives an absolute path.
func NativePath(path string) string {
	if filepath.VolumeName(path) != "" {
		return filepath.Clean(path + "/")
	}
	return filepath.Join("/", path)
}

// Relative returns a file's name from a folder, or its absolute name if there is no way from there.
func Relative(dir, name string) string {
	name = NativePath(DiskPath(name))
	if relative, err := filepath.Rel(NativePath(DiskPath(dir)), name); err == nil {
		return relative
	}
	return name
}

// Canonical gives every name of one file the same spelling.
func Canonical(name string) string {
	if resolved, err := filepath.EvalSymlinks(NativePath(DiskPath(name))); err == nil {
		return resolved
	}
	return name
}
