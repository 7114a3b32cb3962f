package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/export"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/fieldpath"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/output"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// why is the command that reads one job and its cluster, and answers in short.
type why struct {
	display
	settings
	link bool
}

func whyCommand() *cobra.Command {
	w := &why{}
	cmd := &cobra.Command{
		Use:   "why [flags] KIND/NAME",
		Short: "Say why a job in your cluster does not run",
		Long: `Read a job and its cluster through your own kubectl, as export does, and say in
ten lines why the job does not run, and what would help.

Exit codes: 0 it runs, or only has to wait; 1 it cannot run, or was not checked;
2 wrong usage, or the cluster cannot be read.`,
		Example: `  jobsetcheck why jobset/train -n ml
  kubectl jobsetcheck why job/train --link`,
		RunE: w.run, ValidArgsFunction: cobra.NoFileCompletions,
	}
	cmd.Flags().SortFlags = false
	w.settings.register(cmd)
	cmd.Flags().Lookup("complete").Usage = "take what the cluster lacks as an error (default: if all could be read)"
	cmd.Flags().Lookup("namespace").Usage = "the `NAME` of the job's namespace (default: kubectl's)"
	cmd.Flags().Lookup("set").Hidden = true
	cmd.Flags().BoolVar(&w.link, "link", false, "print the playground's address for the job and its cluster")
	registerKubectlFlags(cmd)
	w.display.register(cmd, textOrJSON)
	return cmd
}

func (w *why) run(cmd *cobra.Command, args []string) error {
	// kubectl takes "jobset train" too.
	reference := strings.Join(args, "/")
	if strings.Count(reference, "/") != 1 {
		return errors.New("name one job, as in: jobsetcheck why jobset/train")
	}
	request, err := w.parse(w.siteURL)
	if err = errors.Join(err, w.validate(), request.CheckSettings()); err != nil {
		return err
	}
	missing, err := readCluster(cmd, reference, &request)
	if err != nil {
		return err
	}
	if w.link {
		if err := printLink(cmd, request, false); err != nil {
			return fmt.Errorf("%w; run jobsetcheck export > cluster.yaml, and drop that file on the page", err)
		}
		return nil
	}
	out, checked := cmd.OutOrStdout(), validator.Validate(request)
	switch {
	case checked.Error != "":
		return errors.New(checked.Error)
	case w.output == "json":
		err = output.JSON(out, checked)
	default:
		err = output.Why(out, checked, missing, w.colored(out))
	}
	if err == nil && checked.Objects[0].Verdict != report.OK {
		return errFailed
	}
	return err
}

// readCluster gives the request its files, the job first, and returns what could not be read.
func readCluster(cmd *cobra.Command, reference string, request *validator.Request) (missing []string, err error) {
	kubectl, namespace, err := connect(cmd, request.Namespace)
	if err != nil {
		return nil, err
	}
	job, err := kubectl.Job(cmd.Context(), namespace, reference)
	if err != nil {
		return nil, err
	}
	cluster, err := kubectl.Cluster(cmd.Context(), namespace)
	if err != nil {
		return nil, err
	}
	cluster.Objects = append(cluster.Objects, kubectl.Events(cmd.Context(), namespace, fieldpath.Path("metadata.name").Text(job))...)
	jobText, jobErr := export.Documents([]export.Object{job})
	clusterText, clusterErr := cluster.YAML()
	request.Files = []validator.File{{Name: "job.yaml", Text: jobText}, {Name: "cluster.yaml", Text: clusterText}}
	if request.Namespace = namespace; !cmd.Flags().Changed("complete") {
		request.Complete = len(cluster.Unread) == 0
	}
	return cluster.Missing(), errors.Join(jobErr, clusterErr)
}
