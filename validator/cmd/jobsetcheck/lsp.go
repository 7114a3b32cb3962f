package main

import (
	"cmp"
	"os"

	"github.com/spf13/cobra"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/lsp"
)

func lspCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lsp",
		Short: "Serve an editor, on standard input and output",
		Long: `Speak the Language Server Protocol on standard input and output: findings as you
type, fixes, completion, hover, and go to a queue's definition. Settings come
from .jobsetcheck.yaml.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			options := lsp.Options{Version: programVersion(), SiteURL: cmp.Or(os.Getenv(siteURLVariable), validator.DefaultSiteURL)}
			if !lsp.Serve(cmd.InOrStdin(), cmd.OutOrStdout(), options) {
				return errFailed
			}
			return nil
		},
	}
	cmd.Flags().Bool("stdio", true, "has no effect; some editors pass it")
	return cmd
}
