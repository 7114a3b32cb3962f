// Command conformance records what a real control plane does with the project's test manifests.
// docs/conformance.md describes it.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"syscall"

	"github.com/jobsetcheck/jobsetcheck/validator/conformance/plane"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/recording"
)

const usage = `Usage: conformance [flags] COMMAND [PATTERN]

  record   record the cases that are new or have changed, and drop those that are gone
  compare  record, and then print where the engine differs, with a table of agreement
  ask      ask the cluster again, and print its answers without recording them
  show     print the manifests; it starts no cluster
  export   test jobsetcheck export and why, and the kubectl command in docs/why.md

PATTERN is a regular expression for SUITE/CASE, such as '^mutations/0042$'.
With -seed, the cases are newly drawn, and their answers go to .cache/conformance, not among the recordings.

`

type options struct {
	root           string
	programs       plane.Programs
	pattern        *regexp.Regexp
	again, repeats bool
	seed, size     int
}

var commands = map[string]func(*runner, context.Context, recording.Suite) error{
	"record": (*runner).record, "compare": (*runner).compare, "ask": (*runner).ask, "show": (*runner).show, "export": (*runner).export,
}

func main() {
	log.SetFlags(log.Ltime)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx)
	stop()
	if err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	o, err := parseFlags()
	if err != nil {
		return err
	}
	suites, err := o.suites()
	if err != nil {
		return err
	}
	s := &runner{options: o}
	defer s.stop()
	for _, suite := range suites {
		if ctx.Err() == nil {
			err = errors.Join(err, commands[flag.Arg(0)](s, ctx, suite))
		}
	}
	switch {
	case flag.Arg(0) == "compare":
		err = errors.Join(err, printTallies(s.tallies))
	case flag.Arg(0) == "record" && o.seed == 0:
		err = errors.Join(err, dropOtherFiles(suites))
	}
	return errors.Join(err, ctx.Err())
}

func (o options) suites() ([]recording.Suite, error) {
	if o.seed == 0 {
		return recording.Suites(o.root)
	}
	folder := filepath.Join(o.root, ".cache", "conformance", fmt.Sprint("seed-", o.seed))
	return recording.Draw(o.seed, o.size, folder), os.MkdirAll(folder, 0o755)
}

func parseFlags() (o options, err error) {
	flag.StringVar(&o.root, "root", "../..", "the root of the repository")
	flag.BoolVar(&o.again, "again", false, "record the chosen cases even if they have a recording")
	flag.BoolVar(&o.repeats, "repeats", true, "record fixtures on the releases that they do not name, too")
	flag.IntVar(&o.seed, "seed", 0, "draw new cases from this seed; the recorded ones are those of 0")
	flag.IntVar(&o.size, "size", 50, "how many cases a draw has of each kind; the other suites get a multiple")
	if err := o.programs.AddFlags(); err != nil {
		return o, err
	}
	flag.Usage = func() {
		fmt.Fprint(os.Stderr, usage)
		flag.PrintDefaults()
	}
	flag.Parse()
	if commands[flag.Arg(0)] == nil || flag.NArg() > 2 || o.seed < 0 {
		flag.Usage()
		os.Exit(2)
	}
	o.pattern, err = regexp.Compile(flag.Arg(1))
	return o, err
}
