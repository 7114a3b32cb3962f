// Package upstream reads the supported releases' source from the module cache. Only generators import it.
package upstream

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
)

// Source downloads a release and returns its files.
func Source(r release.Release) (fs.FS, error) {
	command := exec.Command("go", "mod", "download", "-json", r.Module())
	// Outside this module, so that go.sum stays as it is.
	command.Dir = os.TempDir()
	// The source is only read, so no newer Go is fetched for it. The go command then fails on a module
	// that asks for one, but only after it has downloaded and verified the archive.
	command.Env = append(os.Environ(), "GOTOOLCHAIN=local")
	command.Stderr = os.Stderr
	out, failure := command.Output()
	var module struct{ Zip, Sum string }
	if err := json.Unmarshal(out, &module); err != nil || module.Zip == "" || module.Sum == "" {
		return nil, fmt.Errorf("downloading %s: %w\n%s", r.Module(), errors.Join(failure, err), out)
	}
	data, err := os.ReadFile(module.Zip)
	if err != nil {
		return nil, err
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	return fs.Sub(archive, r.Module())
}

// Files returns the text of a release's files that match a pattern, in the order of their names.
func Files(r release.Release, pattern string) ([][]byte, error) {
	source, err := Source(r)
	if err != nil {
		return nil, err
	}
	names, err := fs.Glob(source, pattern)
	if err != nil || len(names) == 0 {
		return nil, fmt.Errorf("%s has no files at %s", r.Module(), pattern)
	}
	files := make([][]byte, len(names))
	for i, name := range names {
		if files[i], err = fs.ReadFile(source, name); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// CRDs returns a release's CustomResourceDefinitions, with their descriptions.
func CRDs(r release.Release) ([]apiextensionsv1.CustomResourceDefinition, error) {
	files, err := Files(r, r.Project.Upstream().CRDs)
	if err != nil {
		return nil, err
	}
	crds := make([]apiextensionsv1.CustomResourceDefinition, len(files))
	for i, text := range files {
		if err := yaml.Unmarshal(text, &crds[i]); err != nil {
			return nil, fmt.Errorf("a CRD of %s: %w", r.Module(), err)
		}
	}
	return crds, nil
}
