package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/output"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/source"
)

const checkHelp = `Say what a Kubernetes cluster would do with JobSet and Kueue manifests: whether
they apply, whether their Jobs and Pods can be created, whether Kueue could ever
admit them, and whether their Pods could then start. It needs no cluster
and no network.

All the files and folders form one input; "-" is standard input. In a folder,
templates and kustomize patches are skipped, unless --render renders them.
Settings are also read from the nearest .jobsetcheck.yaml.

Exit codes: 0 no error; 1 an error, or nothing was checked; 2 wrong usage, or a
file that cannot be read or written.`

const checkExamples = `  jobsetcheck train.yaml queues/
  jobsetcheck --render .
  jobsetcheck why jobset/train -n ml
  helm template . | jobsetcheck -
  kubectl get jobset train -o yaml | jobsetcheck --old - train.yaml
  kubectl apply -f train.yaml 2>&1 | jobsetcheck explain -`

// check is the root command.
type check struct {
	display
	settings
	project
	warningsAsErrors bool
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
	c.project.register(cmd)
	c.settings.register(cmd)
	flags.BoolVar(&c.warningsAsErrors, "warnings-as-errors", false, "exit with 1 on a warning too")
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
	request, err := c.configure(cmd, names)
	if err != nil {
		return err
	}
	in, err := c.read(cmd.InOrStdin(), names, request)
	if err != nil {
		return err
	}
	request.Files, request.Old = source.Texts(in.files), source.Texts(in.old)
	if c.link {
		request.Files = append(request.Files, in.context...)
		return printLink(cmd, request, c.linkSecrets)
	}
	if isTerminal(cmd.ErrOrStderr()) {
		in.terminal = cmd.ErrOrStderr()
	}
	run := output.Run{
		Report: in.validate(request), Request: request, Sources: in.context, Version: cmd.Version,
		WarningsAsErrors: c.warningsAsErrors, AllowUnchecked: c.skipUnrelated || in.needsRendering,
	}
	out := cmd.OutOrStdout()
	switch {
	case c.diff:
		out, err = cmd.ErrOrStderr(), c.showFixes(cmd, in, run)
	case c.fix:
		if slices.Contains(names, "-") {
			out = cmd.ErrOrStderr()
		}
		run, err = applyFixes(cmd, in, run)
	}
	if err != nil {
		return err
	}
	run = in.addRenderings(run)
	if run.Report, err = c.applyBaseline(cmd, run.Report); err != nil {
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
	case c.link && (c.render || c.writeBaseline):
		return errors.New("--link checks nothing, so it cannot go with --render or --write-baseline")
	case c.diff && c.writeBaseline:
		return errors.New("--diff changes nothing, so it cannot go with --write-baseline")
	case c.link && c.output != "text":
		return fmt.Errorf("--link prints no report, so it cannot go with --output %s", c.output)
	}
	return c.validate()
}

// configure returns a request without files, with the settings of the flags and, where those are silent, of the settings file.
func (c *check) configure(cmd *cobra.Command, names []string) (validator.Request, error) {
	request, err := c.parse(c.siteURL)
	if err == nil {
		err = c.loadConfig(names)
	}
	if err != nil {
		return request, err
	}
	request = c.config.Fill(request)
	choose := func(flag string, given, configured bool) bool {
		return given || configured && !cmd.Flags().Changed(flag)
	}
	request.Complete = choose("complete", c.given.Complete, c.config.Complete)
	c.warningsAsErrors = choose("warnings-as-errors", c.warningsAsErrors, c.config.WarningsAsErrors)
	c.render = choose("render", c.render, c.config.Render) && !c.link
	return request, request.CheckSettings()
}
