package plane

import (
	"context"
	"embed"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// kubernetes is the newest API server that conda-forge packages.
const kubernetes = "1.34.3"

// Programs says where the programs are. Those that are missing get installed there.
type Programs struct {
	// Kubernetes is a conda environment whose bin folder holds etcd, kube-apiserver, kube-controller-manager, kube-scheduler and kubectl.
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
	folder(&p.Kubernetes, "kubernetes", "whose bin holds etcd, kubectl and Kubernetes' servers; installed if missing")
	folder(&p.Controllers, "controllers", "of programs named like jobset-v0.12.0 and kueue-v0.19.2; built if missing")
	return nil
}

func (p Programs) kubernetes(name string) string { return filepath.Join(p.Kubernetes, "bin", name) }

func (p Programs) controller(o Operator) string { return filepath.Join(p.Controllers, o.program()) }

func (p Programs) installKubernetes(ctx context.Context) error {
	if exists(p.kubernetes("kube-apiserver")) {
		return nil
	}
	log.Printf("installing Kubernetes %s and etcd into %s", kubernetes, p.Kubernetes)
	_, err := output(exec.CommandContext(ctx, "micromamba", "create", "--yes", "--quiet", "--prefix", p.Kubernetes,
		"--channel", "conda-forge", "kubernetes-server="+kubernetes, "kubernetes-client="+kubernetes, "etcd"))
	return err
}

//go:embed hosts
var hosts embed.FS

// provide compiles a controller that is missing, in a module of its own, so that it gets the library versions that it was released with.
func (p Programs) provide(ctx context.Context, o Operator) error {
	if exists(p.controller(o)) {
		return nil
	}
	log.Printf("building %s, which takes some minutes", o.module)
	dir, err := os.MkdirTemp("", "jobsetcheck-build-")
	if err != nil {
		return err
	}
	defer remove(dir)
	main := o.mainPackage()
	if o.main == "" {
		main = filepath.Join("hosts", o.Name+".go")
		if err := os.CopyFS(dir, hosts); err != nil {
			return err
		}
	}
	for _, args := range [][]string{
		{"mod", "init", "controller"},
		{"get", o.module},
		{"build", "-mod=mod", "-trimpath", "-ldflags=-s -w", "-o", p.controller(o), main},
	} {
		if _, err := output(goCommand(ctx, dir, o, args...)); err != nil {
			return err
		}
	}
	return nil
}

// source returns the folder of an operator's module, which holds its CRDs and webhook configurations.
func source(ctx context.Context, dir string, o Operator) (string, error) {
	printed, err := output(goCommand(ctx, dir, o, "mod", "download", "-json", o.module))
	if err != nil {
		return "", err
	}
	var module struct{ Dir string }
	err = json.Unmarshal(printed, &module)
	return module.Dir, err
}

func goCommand(ctx context.Context, dir string, o Operator, args ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, "go", args...)
	command.Dir = dir
	if o.Name == JobSet && o.release.Minor >= 13 {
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
