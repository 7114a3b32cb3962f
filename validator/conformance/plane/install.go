package plane

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
)

// kubernetes is the newest API server that conda-forge packages.
const kubernetes = "1.34.3"

// Programs says where the programs are. Those that are missing get installed there.
type Programs struct {
	// Kubernetes is a conda environment whose bin folder holds etcd, kube-apiserver, kube-controller-manager and kubectl.
	Kubernetes string
	// Controllers holds one program for each release, named like jobset-v0.12.0.
	Controllers string
}

// AddFlags defines the command-line flags that name the folders, which default to the user's cache.
func (p *Programs) AddFlags() error {
	cache, err := os.UserCacheDir()
	if err != nil {
		return err
	}
	folder := func(path *string, name, holds string) {
		*path = filepath.Join(cache, "jobsetcheck", name)
		flag.Func(name, "a `folder` "+holds+" (default "+*path+")", func(value string) (err error) {
			*path, err = filepath.Abs(value)
			return err
		})
	}
	folder(&p.Kubernetes, "kubernetes", "whose bin holds etcd, kube-apiserver, kube-controller-manager and kubectl; installed if missing")
	folder(&p.Controllers, "controllers", "of programs named like jobset-v0.12.0 and kueue-v0.19.2; built if missing")
	return nil
}

func (p Programs) kubernetes(name string) string { return filepath.Join(p.Kubernetes, "bin", name) }

func (p Programs) controller(r release.Release) string {
	return filepath.Join(p.Controllers, strings.Replace(filepath.Base(r.Module()), "@", "-", 1))
}

func (p Programs) install(ctx context.Context, releases []release.Release) error {
	if !exists(p.kubernetes("kube-apiserver")) {
		log.Printf("installing Kubernetes %s and etcd into %s", kubernetes, p.Kubernetes)
		create := exec.CommandContext(ctx, "micromamba", "create", "--yes", "--quiet", "--prefix", p.Kubernetes,
			"--channel", "conda-forge", "kubernetes-server="+kubernetes, "kubernetes-client="+kubernetes, "etcd")
		if _, err := output(create); err != nil {
			return err
		}
	}
	for _, r := range releases {
		if !exists(p.controller(r)) {
			log.Printf("building %s, which takes some minutes", r.Module())
			if err := p.build(ctx, r); err != nil {
				return err
			}
		}
	}
	return nil
}

// build compiles a controller in a module of its own, so that it gets the library versions that it was released with.
func (p Programs) build(ctx context.Context, r release.Release) error {
	dir, err := os.MkdirTemp("", "jobsetcheck-build-")
	if err != nil {
		return err
	}
	defer remove(dir)
	main, version, _ := strings.Cut(r.Module(), "@")
	if r.Project == release.Kueue {
		main += "/cmd/kueue"
	}
	for _, args := range [][]string{
		{"mod", "init", "controller"},
		{"get", "-tool", main + "@" + version},
		{"build", "-ldflags=-s -w", "-o", p.controller(r), main},
	} {
		if _, err := output(goCommand(ctx, dir, r, args...)); err != nil {
			return err
		}
	}
	return nil
}

// source returns the folder of a release's module, which holds its CRDs and webhook configurations.
func source(ctx context.Context, dir string, r release.Release) (string, error) {
	printed, err := output(goCommand(ctx, dir, r, "mod", "download", "-json", r.Module()))
	if err != nil {
		return "", err
	}
	var module struct{ Dir string }
	err = json.Unmarshal(printed, &module)
	return module.Dir, err
}

func goCommand(ctx context.Context, dir string, r release.Release, args ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, "go", args...)
	command.Dir = dir
	if r.Project == release.JobSet && r.Minor >= 13 {
		command.Env = append(os.Environ(), "GOTOOLCHAIN=go1.27.3")
	}
	return command
}

func output(command *exec.Cmd) ([]byte, error) {
	var complaint strings.Builder
	command.Stderr = &complaint
	printed, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s%s", command, err, printed, &complaint)
	}
	return printed, nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func remove(dir string) {
	if err := os.RemoveAll(dir); err != nil {
		log.Print(err)
	}
}
