package main

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/export"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/output"
)

// kubectlFlags are handed on as they are.
var kubectlFlags = [][2]string{
	{"kubeconfig", "kubectl's configuration `FILE`"},
	{"context", "the `NAME` of kubectl's context"},
	{"as", "the `USER` to act as"},
}

func registerKubectlFlags(cmd *cobra.Command) {
	for _, flag := range kubectlFlags {
		cmd.Flags().String(flag[0], "", flag[1])
	}
}

// connect returns the user's kubectl, and the given namespace or else that of its context.
func connect(cmd *cobra.Command, namespace string) (kubectl export.Kubectl, _ string, err error) {
	for _, flag := range kubectlFlags {
		if given := cmd.Flags().Lookup(flag[0]); given.Changed {
			kubectl.Flags = append(kubectl.Flags, "--"+given.Name+"="+given.Value.String())
		}
	}
	if namespace == "" {
		namespace, err = kubectl.Namespace(cmd.Context())
	}
	return kubectl, namespace, err
}

func exportCommand() *cobra.Command {
	var given validator.Request
	cmd := &cobra.Command{
		Use:   "export [flags]",
		Short: "Print what a check needs of your cluster",
		Long: `Print your cluster's queues, Workloads and Nodes, and the policies of one
namespace, to check jobs against or to paste into the page. It runs your own
kubectl, which only reads. Environment values, commands and the Nodes' image
lists are left out. What it may not read, it skips and names.`,
		Example: `  jobsetcheck export -n ml > cluster.yaml
  jobsetcheck --complete -n ml cluster.yaml train.yaml`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := given.CheckSettings(); err != nil {
				return err
			}
			kubectl, namespace, err := connect(cmd, given.Namespace)
			if err != nil {
				return err
			}
			cluster, err := kubectl.Cluster(cmd.Context(), namespace)
			if err != nil {
				return err
			}
			text, err := cluster.YAML()
			if err != nil {
				return err
			}
			for _, unread := range cluster.Unread {
				cmd.PrintErrf("Cannot read %s: %s\n", unread.What, output.Plain(unread.Why))
			}
			if len(cluster.Unread) > 0 {
				cmd.PrintErrln("So the export is not complete: check it without --complete.")
			}
			_, err = io.WriteString(cmd.OutOrStdout(), text)
			return err
		},
	}
	cmd.Flags().StringVarP(&given.Namespace, "namespace", "n", "", "the `NAME` of the namespace that the jobs run in (default: kubectl's)")
	completeFlag(cmd, "namespace", cobra.NoFileCompletions)
	registerKubectlFlags(cmd)
	return cmd
}
