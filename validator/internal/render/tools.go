// Package render runs the user's helm and kustomize, and points the findings in their output back at the source files.
package render

import (
	"bytes"
	"cmp"
	"errors"
	"maps"
	"os/exec"
	"slices"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/repository"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/source"
)

// Job is one rendering of a chart or a kustomization.
type Job struct {
	source.Build
	// variant names the values files, to tell the renderings of one chart apart.
	variant string
	// namespace is the one that the settings install a chart in.
	namespace string
	command   []string
}

// Plan returns the renderings of some builds: one each, or one for each entry that the settings have for a chart.
// It fails if a program is missing.
func Plan(builds []source.Build, config repository.Config, namespace string) ([]Job, error) {
	var jobs []Job
	for _, build := range builds {
		if build.Tool == repository.Kustomize {
			command, err := kustomizeCommand(build)
			if err != nil {
				return nil, err
			}
			jobs = append(jobs, Job{Build: build, command: command})
			continue
		}
		if !isInstalled("helm") {
			return nil, errors.New("--render needs helm for " + build.Name(build.File) + ", and it is not on the PATH; install it, or --exclude that folder")
		}
		charts := slices.DeleteFunc(slices.Clone(config.Charts), func(c repository.Chart) bool { return config.Path(c.Path) != build.Dir() })
		if len(charts) == 0 {
			charts = []repository.Chart{{}}
		}
		for _, chart := range charts {
			jobs = append(jobs, Job{build, strings.Join(chart.Values, ", "), chart.Namespace, helmCommand(build, chart, config, namespace)})
		}
	}
	return jobs, nil
}

func isInstalled(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}

func kustomizeCommand(build source.Build) ([]string, error) {
	switch dir := source.NativePath(build.Dir()); {
	case isInstalled("kustomize"):
		return []string{"kustomize", "build", dir}, nil
	case isInstalled("kubectl"):
		return []string{"kubectl", "kustomize", dir}, nil
	}
	return nil, errors.New("--render needs kustomize or kubectl for " + build.Name(build.File) +
		", and neither is on the PATH; install one, or --exclude that folder")
}

// helmCommand joins each value to its flag, so that nothing in a settings file can be read as a flag of its own.
func helmCommand(build source.Build, chart repository.Chart, config repository.Config, namespace string) []string {
	command := []string{"helm", "template"}
	if namespace = cmp.Or(chart.Namespace, namespace); namespace != "" {
		command = append(command, "--namespace="+namespace)
	}
	for _, values := range chart.Values {
		command = append(command, "--values="+source.NativePath(config.Path(values)))
	}
	for _, key := range slices.Sorted(maps.Keys(chart.Set)) {
		command = append(command, "--set="+key+"="+chart.Set[key])
	}
	return append(command, "--", cmp.Or(chart.Release, "release-name"), source.NativePath(build.Dir()))
}

// run returns the rendered manifests, or the program's own words on why there are none.
func (j Job) run() (string, error) {
	var stderr bytes.Buffer
	cmd := exec.Command(j.command[0], j.command[1:]...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err == nil {
		return string(out), nil
	}
	// Warnings come first, and advice on the program's own flags last.
	said := stderr.String()
	said, _, _ = strings.Cut(said[max(0, strings.Index(said, "Error: ")):], "Use --debug")
	return "", errors.New(cmp.Or(strings.Join(strings.Fields(strings.TrimPrefix(said, "Error: ")), " "), err.Error()))
}

// Reads reports whether a file is one that the job is rendered from.
func (j Job) Reads(name string) bool {
	file := source.DiskPath(name)
	if j.Tool == repository.Helm {
		rest, within := strings.CutPrefix(file, j.Dir()+"/")
		return within && (rest == "Chart.yaml" || rest == "values.yaml" || strings.HasPrefix(rest, "templates/") || strings.HasPrefix(rest, "charts/"))
	}
	return slices.Contains(j.Kustomizations, file) || slices.Contains(j.Resources, file) || slices.Contains(j.Patches, file)
}
