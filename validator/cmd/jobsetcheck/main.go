// Jobsetcheck says what a Kubernetes cluster would do with JobSet and Kueue manifests.
package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

func main() {
	var (
		request  validator.Request
		old, set []string
		gates    map[string]string
		output   string
		code     int
	)
	root := &cobra.Command{Use: "jobsetcheck FILE...", Args: cobra.MinimumNArgs(1), SilenceUsage: true}
	root.RunE = func(_ *cobra.Command, names []string) (err error) {
		if request.Files, err = read(names); err != nil {
			return err
		}
		if request.Old, err = read(old); err != nil {
			return err
		}
		request.Values, request.FeatureGates = map[string]string{}, map[string]bool{}
		for _, pair := range set {
			name, value, _ := strings.Cut(pair, "=")
			request.Values[name] = value
		}
		for name, value := range gates {
			if request.FeatureGates[name], err = strconv.ParseBool(value); err != nil {
				return err
			}
		}
		result := validator.Validate(request)
		if result.Verdict != report.OK {
			code = 1
		}
		if output == "json" {
			return json.NewEncoder(os.Stdout).Encode(result)
		}
		for _, f := range result.Findings {
			fmt.Printf("%s:%d:%d: %s: %s [%s]\n", f.File, f.Line, f.Column, f.Severity, f.Message, f.Rule)
		}
		for _, gap := range result.NotChecked {
			fmt.Printf("%s:%d: not checked: %s\n", gap.File, gap.Line, gap.Reason)
		}
		fmt.Println(result.Verdict)
		return nil
	}
	root.PersistentFlags().StringVarP(&output, "output", "o", "text", "text or json")
	flags := root.Flags()
	flags.StringArrayVar(&old, "old", nil, "the objects as applied earlier")
	flags.BoolVar(&request.Complete, "complete", false, "the input is the whole queue set-up")
	flags.StringVarP(&request.Namespace, "namespace", "n", "", "stands in for an omitted namespace")
	flags.StringArrayVar(&set, "set", nil, "NAME=value")
	flags.StringVar(&request.JobSetVersion, "jobset-version", "", "JobSet release")
	flags.StringVar(&request.KueueVersion, "kueue-version", "", "Kueue release, or none")
	flags.StringToStringVar(&gates, "feature-gates", nil, "A=true,B=false")
	flags.StringSliceVar(&request.Ignore, "ignore", nil, "rules to leave out")
	flags.StringVar(&request.SiteURL, "site-url", os.Getenv("JOBSETCHECK_SITE_URL"), "the site that findings link to")
	root.AddCommand(&cobra.Command{Use: "rules", RunE: func(*cobra.Command, []string) error {
		return json.NewEncoder(os.Stdout).Encode(validator.Rules())
	}})
	if root.Execute() != nil {
		code = 2
	}
	os.Exit(code)
}

func read(names []string) (files []validator.File, err error) {
	for _, name := range names {
		var text []byte
		if name == "-" {
			text, err = io.ReadAll(os.Stdin)
		} else {
			text, err = os.ReadFile(name)
		}
		if err != nil {
			return nil, err
		}
		files = append(files, validator.File{Name: name, Text: string(text)})
	}
	return files, nil
}
