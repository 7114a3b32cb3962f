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
	"regexp"
	"syscall"

	"github.com/jobsetcheck/jobsetcheck/validator/conformance/plane"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/recording"
)

const usage = `Usage: conformance [flags] COMMAND [PATTERN]

  record   record the cases that are new or have changed, and drop those that are gone
  ask      ask the cluster again, and print its answers without recording them
  show     print the manifests; it starts no cluster
  export   test the command in docs/queues.md that exports a queue set-up

PATTERN is a regular expression for SUITE/CASE, such as '^mutations/0042$'.

`

type options struct {
	root     string
	programs plane.Programs
	pattern  *regexp.Regexp
}

var commands = map[string]func(options, context.Context, recording.Suite) error{
	"record": options.record, "ask": options.ask, "show": options.show, "export": options.export,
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
	suites, err := recording.Suites(o.root)
	if err != nil {
		return err
	}
	for _, suite := range suites {
		if ctx.Err() == nil {
			err = errors.Join(err, commands[flag.Arg(0)](o, ctx, suite))
		}
	}
	if flag.Arg(0) == "record" {
		err = errors.Join(err, dropOtherFiles(suites))
	}
	return err
}

func parseFlags() (o options, err error) {
	flag.StringVar(&o.root, "root", "../..", "the root of the repository")
	if err := o.programs.AddFlags(); err != nil {
		return o, err
	}
	flag.Usage = func() {
		fmt.Fprint(os.Stderr, usage)
		flag.PrintDefaults()
	}
	flag.Parse()
	if commands[flag.Arg(0)] == nil || flag.NArg() > 2 {
		flag.Usage()
		os.Exit(2)
	}
	o.pattern, err = regexp.Compile(flag.Arg(1))
	return o, err
}
