package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/output"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
)

const (
	siteURLVariable     = "JOBSETCHECK_SITE_URL"
	stepSummaryVariable = "GITHUB_STEP_SUMMARY"
)

var (
	colorChoices = []string{"auto", "always", "never"}
	textOrJSON   = []output.Format{{Name: "text", Description: "for people"}, {Name: "json", Description: "for programs"}}
)

// display is the flags that every command has, which say how to print.
type display struct {
	output, color, siteURL string
	formats                []output.Format
}

func (d *display) register(cmd *cobra.Command, formats []output.Format) {
	d.formats = formats
	flags := cmd.Flags()
	flags.StringVarP(&d.output, "output", "o", "text", "the `FORMAT`: "+phrase.Or(d.formatNames()))
	flags.StringVar(&d.color, "color", "auto", "`WHEN` to use colour: "+phrase.Or(colorChoices))
	flags.StringVar(&d.siteURL, "site-url", cmp.Or(os.Getenv(siteURLVariable), validator.DefaultSiteURL),
		"the `URL` of the site that links lead to; also $"+siteURLVariable)

	var choices []string
	for _, format := range formats {
		choices = append(choices, cobra.CompletionWithDesc(format.Name, format.Description))
	}
	completeFlag(cmd, "output", completeWith(choices))
	completeFlag(cmd, "color", completeWith(colorChoices))
	completeFlag(cmd, "site-url", cobra.NoFileCompletions)
}

func (d *display) formatNames() []string {
	var names []string
	for _, format := range d.formats {
		names = append(names, format.Name)
	}
	return names
}

func (d *display) validate() error {
	if !slices.Contains(d.formatNames(), d.output) {
		return fmt.Errorf("--output takes %s, not %q", phrase.Or(d.formatNames()), d.output)
	}
	if !slices.Contains(colorChoices, d.color) {
		return fmt.Errorf("--color takes %s, not %q", phrase.Or(colorChoices), d.color)
	}
	site, err := url.Parse(cmp.Or(d.siteURL, validator.DefaultSiteURL))
	if err != nil || site.Scheme != "http" && site.Scheme != "https" || site.Host == "" || strings.ContainsAny(d.siteURL, "?# ") {
		return fmt.Errorf("--site-url and $%s take an address such as https://example.org/jobsetcheck, not %q", siteURLVariable, d.siteURL)
	}
	return nil
}

// format returns the chosen format, once validate has passed.
func (d *display) format() output.Format { return d.formats[slices.Index(d.formatNames(), d.output)] }

func (d *display) colored(w io.Writer) bool {
	return wantsColor(d.color, isTerminal(w))
}

func wantsColor(when string, terminal bool) bool {
	return when == "always" || when == "auto" && terminal && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// appendStepSummary adds a run to the job's summary page, if this is a step of GitHub Actions.
func appendStepSummary(run output.Run) error {
	name := os.Getenv(stepSummaryVariable)
	if name == "" {
		return nil
	}
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o644)
	if err != nil {
		return err
	}
	return errors.Join(output.StepSummary(file, run), file.Close())
}
