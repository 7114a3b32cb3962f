package main

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/output"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/source"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

const checkHelp = `Say what a Kubernetes cluster would do with JobSet and Kueue manifests: whether
they apply, whether their Jobs and Pods can be created, whether Kueue could ever
admit them, and whether their Pods could then start. It needs no cluster
and no network.

All the files and folders form one input; "-" is standard input.

Exit codes: 0 no error; 1 an error, or nothing was checked; 2 wrong usage, or a
file that cannot be read or written.`

const checkExamples = `  jobsetcheck train.yaml queues/
  helm template . | jobsetcheck -
  kubectl get jobset train -o yaml | jobsetcheck --old - train.yaml
  kubectl apply -f train.yaml 2>&1 | jobsetcheck explain -`

// check is the root command.
type check struct {
	display
	settings
	old              []string
	warningsAsErrors bool
	skipUnrelated    bool
	fix, diff, link  bool
	linkSecrets      bool
}

func checkCommand() *cobra.Command {
	c := &check{}
	cmd := &cobra.Command{
		Use: "jobsetcheck [flags] FILE|FOLDER|-...", Long: checkHelp, Example: checkExamples,
		Version: programVersion(), Args: cobra.ArbitraryArgs, RunE: c.run,
		ValidArgsFunction: completeManifests, SilenceErrors: true, SilenceUsage: true,
	}
	cmd.SetVersionTemplate("jobsetcheck {{.Version}}\n")
	cmd.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringArrayVar(&c.old, "old", nil, "check objects as updates to those in this `FILE` or folder (repeatable)")
	completeFlag(cmd, "old", completeManifests)
	c.settings.register(cmd)
	flags.BoolVar(&c.warningsAsErrors, "warnings-as-errors", false, "exit with 1 on a warning too")
	flags.BoolVar(&c.skipUnrelated, "skip-unrelated", false, "skip files that are not manifests, and succeed if nothing is left to check")
	flags.BoolVar(&c.fix, "fix", false, "apply the fixes that have one right answer, then report what is left")
	flags.BoolVar(&c.diff, "diff", false, "print what --fix would change, and change nothing")
	flags.BoolVar(&c.link, "link", false, "print the playground's address for this input, and check nothing")
	flags.BoolVar(&c.linkSecrets, "link-secrets", false, "with --link, also carry the values whose names look like secrets")
	c.display.register(cmd, output.Formats)
	return cmd
}

func (c *check) run(cmd *cobra.Command, names []string) error {
	if err := c.checkUsage(names); err != nil {
		return err
	}
	request, err := c.request(c.siteURL)
	if err != nil {
		return err
	}
	in, err := c.read(cmd.InOrStdin(), names)
	if err != nil {
		return err
	}
	request.Files, request.Old = source.Texts(in.files), source.Texts(in.old)
	if c.link {
		return printLink(cmd, request, c.linkSecrets)
	}
	run := output.Run{
		Report: validator.Validate(request), Request: request, Version: cmd.Version,
		WarningsAsErrors: c.warningsAsErrors, AllowUnchecked: c.skipUnrelated,
	}
	out := cmd.OutOrStdout()
	switch {
	case c.diff:
		out, err = cmd.ErrOrStderr(), c.showFixes(cmd, in.files, run)
	case c.fix:
		if slices.Contains(names, "-") {
			out = cmd.ErrOrStderr()
		}
		run, err = applyFixes(cmd, in.files, run)
	}
	if err != nil {
		return err
	}
	run.NotChecked, run.Color = append(run.NotChecked, in.skipped...), c.colored(out)
	if err := c.format().Write(out, run); err != nil {
		return err
	}
	if c.output == "github" {
		if err := appendStepSummary(run); err != nil {
			return fmt.Errorf("cannot write the step summary: %w", err)
		}
	}
	if run.Failed() {
		return errFailed
	}
	return nil
}

func (c *check) checkUsage(names []string) error {
	switch {
	case len(names) == 0:
		return errors.New(`name a file, a folder, or "-" for standard input; see jobsetcheck --help`)
	case c.link && (c.fix || c.diff):
		return errors.New("--link checks nothing, so it cannot go with --fix or --diff")
	case c.linkSecrets && !c.link:
		return errors.New("--link-secrets goes only with --link")
	case c.link && c.output != "text":
		return fmt.Errorf("--link prints no report, so it cannot go with --output %s", c.output)
	}
	return c.validate()
}

type input struct {
	files, old []source.File
	skipped    []report.NotChecked
}

func (c *check) read(stdin io.Reader, names []string) (in input, err error) {
	reader := source.Reader{Stdin: stdin, Skip: func(file source.File) bool {
		skip := (file.Found || c.skipUnrelated && !file.Stdin) && !file.IsManifest()
		if skip {
			in.skipped = append(in.skipped, report.NotChecked{
				File: file.Name, Line: 1, Object: -1, Reason: "The file was skipped, as it is not a Kubernetes manifest.",
			})
		}
		return skip
	}}
	if in.files, err = reader.Read(names); err != nil {
		return input{}, err
	}
	if in.old, err = reader.Read(c.old); err != nil {
		return input{}, err
	}
	// A "kubectl get" that fails leaves nothing in the pipe.
	if len(c.old) > 0 && !slices.ContainsFunc(in.old, source.File.IsManifest) {
		in.skipped = append(in.skipped, report.NotChecked{Line: 1, Object: -1, Reason: "--old gave no manifest, so every object was checked as new."})
	}
	return in, nil
}
