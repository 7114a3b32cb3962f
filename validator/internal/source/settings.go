package source

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/baseline"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/repository"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// FindConfig returns the name of the settings file for the first of some files and folders that has one.
func FindConfig(names ...string) (string, bool) {
	for _, name := range names {
		if found, ok := repository.FindConfig(Disk, DiskPath(name)); ok {
			return NativePath(found), true
		}
	}
	return "", false
}

// DefaultConfig returns the settings where there is no file for them. Its paths start from a folder.
func DefaultConfig(dir string) repository.Config { return repository.DefaultConfig(DiskPath(dir)) }

// ReadConfig reads a settings file. An error does not name the file.
func ReadConfig(name string) (repository.Config, error) {
	text, _, err := repository.ReadFile(Disk, DiskPath(name))
	if err != nil {
		return repository.Config{}, repository.Cause(err)
	}
	return repository.ParseConfig(DiskPath(name), text)
}

// BaselineFile is where a baseline is kept.
type BaselineFile struct {
	Name string
	// Optional is set for the default one, which need not exist.
	Optional bool
}

// BaselineOf returns the baseline file of some settings.
func BaselineOf(config repository.Config) BaselineFile {
	if config.Baseline != "" {
		return BaselineFile{Name: NativePath(config.Path(config.Baseline))}
	}
	return BaselineFile{Name: NativePath(config.Path(baseline.DefaultName)), Optional: true}
}

// Subtract reads the baseline, and leaves its findings out of a report.
func (b BaselineFile) Subtract(r report.Report) (report.Report, error) {
	text, _, err := repository.ReadFile(Disk, DiskPath(b.Name))
	if b.Optional && errors.Is(err, fs.ErrNotExist) {
		return r, nil
	}
	var known baseline.Baseline
	if err == nil {
		known, err = baseline.Parse(text)
	}
	if err != nil {
		return r, fmt.Errorf("cannot read the baseline %s: %w", Relative(".", b.Name), repository.Cause(err))
	}
	return known.Subtract(r, b.entryName), nil
}

// Write makes a report's findings the baseline, and says how many they are.
func (b BaselineFile) Write(r report.Report) (int, error) {
	known := baseline.Of(r, b.entryName)
	text, err := json.MarshalIndent(known, "", "  ")
	if err == nil {
		err = os.WriteFile(b.Name, append(text, '\n'), 0o644)
	}
	if err != nil {
		return 0, fmt.Errorf("cannot write the baseline %s: %w", Relative(".", b.Name), repository.Cause(err))
	}
	return len(known.Findings), nil
}

func (b BaselineFile) entryName(file string) string {
	if file == stdinName {
		return file
	}
	return filepath.ToSlash(Relative(filepath.Dir(b.Name), file))
}
