package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/jobsetcheck/jobsetcheck/validator"
)

// printLink prints the playground's address, and says on standard error which values it carries.
func printLink(cmd *cobra.Command, request validator.Request, withSecrets bool) error {
	shared, secrets := request.WithoutSecrets()
	if withSecrets {
		for _, name := range secrets {
			shared.Values[name] = request.Values[name]
		}
		secrets = nil
	}
	link, err := validator.PlaygroundURL(shared)
	if err != nil {
		return err
	}
	if len(shared.Values) > 0 {
		cmd.PrintErrf("The link carries the values of: %s.\n", strings.Join(slices.Sorted(maps.Keys(shared.Values)), ", "))
	}
	if len(secrets) > 0 {
		cmd.PrintErrf("The link leaves out what looks like a secret: %s. To carry that too, add --link-secrets.\n", strings.Join(secrets, ", "))
	}
	_, err = fmt.Fprintln(cmd.OutOrStdout(), link)
	return err
}
