// Jobsetcheck says what a Kubernetes cluster would do with JobSet and Kueue manifests.
// See docs/command-line.md, or run it with --help.
package main

import (
	"cmp"
	"errors"
	"io"
	"os"
	"runtime/debug"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/heap"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/output"
)

const (
	exitOK     = 0
	exitFailed = 1
	exitUsage  = 2
)

// version is set by a release build, with -ldflags '-X main.version=v1.2.3'.
var version string

// errFailed ends a run whose output has already said what is wrong.
var errFailed = errors.New("the check failed")

func main() {
	heap.Budget(400, 240<<20)
	os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

func run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := checkCommand()
	root.AddCommand(whyCommand(), exportCommand(), explainCommand(), rulesCommand(), lspCommand())
	// Given nil, cobra would read the process's own arguments.
	root.SetArgs(append([]string{}, args...))
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	switch err := root.Execute(); {
	case err == nil:
		return exitOK
	case errors.Is(err, errFailed):
		return exitFailed
	default:
		root.PrintErrln("jobsetcheck:", output.Plain(err.Error()))
		return exitUsage
	}
}

func programVersion() string {
	var built string
	if info, ok := debug.ReadBuildInfo(); ok {
		built = info.Main.Version
	}
	return cmp.Or(version, built, "(devel)")
}
