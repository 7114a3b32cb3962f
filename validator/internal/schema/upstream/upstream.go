// Package upstream reads the supported releases' source from the module cache. Only generators import it.
package upstream

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
)

// toolchains names the Go that a module needs, where that is newer than this project's.
// The go command refuses even to download such a module with an older one.
var toolchains = map[string]string{"sigs.k8s.io/jobset@v0.13.0": "go1.27.3"}

// Dir downloads a release and returns its folder.
func Dir(r release.Release) (string, error) {
	command := exec.Command("go", "mod", "download", "-json", r.Module())
	// Outside this module, so that go.sum stays as it is.
	command.Dir = os.TempDir()
	if toolchain, ok := toolchains[r.Module()]; ok {
		command.Env = append(os.Environ(), "GOTOOLCHAIN="+toolchain)
	}
	command.Stderr = os.Stderr
	out, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("downloading %s: %w\n%s", r.Module(), err, out)
	}
	var module struct{ Dir string }
	err = json.Unmarshal(out, &module)
	return module.Dir, err
}

// CRDs returns a release's CustomResourceDefinitions, with their descriptions.
func CRDs(r release.Release) ([]apiextensionsv1.CustomResourceDefinition, error) {
	dir, err := Dir(r)
	if err != nil {
		return nil, err
	}
	files, err := filepath.Glob(filepath.Join(dir, r.Project.Upstream().CRDs))
	if err != nil || len(files) == 0 {
		return nil, fmt.Errorf("%s has no CRDs at %s", r.Module(), r.Project.Upstream().CRDs)
	}
	crds := make([]apiextensionsv1.CustomResourceDefinition, len(files))
	for i, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		if err := yaml.Unmarshal(text, &crds[i]); err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
	}
	return crds, nil
}
