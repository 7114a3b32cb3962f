package main

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/output"
)

func rulesCommand() *cobra.Command {
	var d display
	cmd := &cobra.Command{
		Use:               "rules [flags] [RULE...]",
		Short:             "List the rules, or describe the ones named",
		ValidArgsFunction: completeList(ruleChoices),
		RunE: func(cmd *cobra.Command, ids []string) error {
			if err := d.validate(); err != nil {
				return err
			}
			// The check of ignored ids is the one that knows every id and suggests the nearest.
			if err := (validator.Request{Ignore: ids}).CheckSettings(); err != nil {
				return err
			}
			rules := slices.DeleteFunc(validator.Rules(), func(r validator.Rule) bool {
				return len(ids) > 0 && !slices.Contains(ids, r.ID)
			})
			out := cmd.OutOrStdout()
			switch {
			case d.output == "json":
				return output.JSON(out, rules)
			case len(ids) > 0:
				return output.RuleDetails(out, rules, d.siteURL, d.colored(out))
			}
			return output.RuleTable(out, rules, d.colored(out))
		},
	}
	d.register(cmd, textOrJSON)
	return cmd
}
