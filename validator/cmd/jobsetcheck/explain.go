package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/output"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/source"
)

func explainCommand() *cobra.Command {
	var c check
	var manifests []string
	cmd := &cobra.Command{
		Use:   "explain [flags] -|FILE|MESSAGE",
		Short: "Say what a cluster's error message means",
		Long: `Say which rules may be behind what kubectl, an Event, a Workload's condition or a
controller's log said, likeliest first, and what to do.`,
		Example: `  kubectl apply -f train.yaml 2>&1 | jobsetcheck explain -
  kubectl apply -f train.yaml 2>&1 | jobsetcheck explain --manifest train.yaml -
  jobsetcheck explain 'follower pod node selector not set'`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := c.validate(); err != nil {
				return err
			}
			message, err := readMessage(cmd.InOrStdin(), args)
			if err != nil {
				return err
			}
			checked, err := checkManifests(&c, cmd, manifests)
			if err != nil {
				return err
			}
			out, matches := cmd.OutOrStdout(), validator.Locate(message, c.siteURL, checked)
			if c.output == "json" {
				return output.JSON(out, map[string]any{"matches": matches})
			}
			return output.Matches(out, matches, len(manifests) > 0, c.colored(out))
		},
	}
	cmd.Flags().SortFlags = false
	cmd.Flags().StringArrayVarP(&manifests, "manifest", "f", nil, "find the message's line in this `FILE` or folder (repeatable)")
	cmd.Flags().StringArrayVar(&c.old, "old", nil, "check the manifest as an update to the objects in this `FILE` or folder (repeatable)")
	completeFlag(cmd, "manifest", completeManifests)
	completeFlag(cmd, "old", completeManifests)
	c.settings.register(cmd)
	c.display.register(cmd, textOrJSON)
	return cmd
}

// checkManifests returns the report of the files behind a message, which is empty if none are named.
func checkManifests(c *check, cmd *cobra.Command, names []string) (validator.Report, error) {
	request, err := c.configure(cmd, names)
	if err != nil || len(names) == 0 {
		return validator.Report{}, err
	}
	in, err := c.read(cmd.InOrStdin(), names, request)
	if err != nil {
		return validator.Report{}, err
	}
	request.Files, request.Old = source.Texts(in.files), source.Texts(in.old)
	checked := in.addRenderings(output.Run{Report: in.validate(request), Request: request}).Report
	if checked.Error != "" {
		return checked, errors.New(checked.Error)
	}
	return checked, nil
}

func readMessage(stdin io.Reader, args []string) (string, error) {
	if len(args) == 0 {
		return "", errors.New(`give the message, a file that holds it, or "-" for standard input`)
	}
	// A message has spaces, so a single word is taken for a file's name, and a slip in it is reported.
	if info, err := os.Stat(args[0]); len(args) > 1 || err != nil && len(strings.Fields(args[0])) > 1 {
		return strings.Join(args, " "), nil
	} else if err == nil && info.IsDir() {
		return "", fmt.Errorf("cannot read %s: it is a folder", args[0])
	}
	files, err := (&source.Reader{Stdin: stdin}).Read(args)
	if err != nil {
		return "", err
	}
	if len(files[0].Text) > validator.MaxLinkBytes {
		return "", fmt.Errorf("the message is larger than the limit of %d MiB; give only the lines with the error", validator.MaxLinkBytes>>20)
	}
	return files[0].Text, nil
}
