package main

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
)

// settings are the flags that become a request's settings.
type settings struct {
	given         validator.Request
	gates, values []string
}

func (s *settings) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.BoolVar(&s.given.Complete, "complete", false, "the input is the whole queue set-up, so what it lacks does not exist")
	flags.StringVarP(&s.given.Namespace, "namespace", "n", "", "the namespace's `NAME`, for objects that give none")
	flags.StringArrayVar(&s.values, "set", nil, "give ${NAME} and $NAME a value, as `NAME=value` (repeatable)")
	flags.StringVar(&s.given.JobSetVersion, "jobset-version", "", releaseHelp(release.JobSet))
	flags.StringVar(&s.given.KueueVersion, "kueue-version", "", releaseHelp(release.Kueue))
	flags.StringToStringVar(&s.given.Releases, "release", nil, "a project's release, as `PROJECT=RELEASE` (repeatable), for "+projectIDs())
	flags.StringSliceVar(&s.gates, "feature-gates", nil, "JobSet's and Kueue's gates, as `A=true,B=false`")
	flags.StringSliceVar(&s.given.Ignore, "ignore", nil, "leave out the findings of this `RULE` (repeatable, or with commas)")

	completeFlag(cmd, "namespace", cobra.NoFileCompletions)
	completeFlag(cmd, "set", cobra.NoFileCompletions)
	completeFlag(cmd, "jobset-version", completeWith(versions(release.JobSet)))
	completeFlag(cmd, "kueue-version", completeWith(versions(release.Kueue)))
	completeFlag(cmd, "release", completeList(releaseChoices))
	completeFlag(cmd, "feature-gates", completeList(s.gateChoices))
	completeFlag(cmd, "ignore", completeList(ruleChoices))
}

func versions(project release.Project) []string {
	var names []string
	for _, r := range project.Releases() {
		names = append(names, r.Version())
	}
	if !project.Upstream().Required {
		names = append(names, release.None)
	}
	return names
}

func projectIDs() string {
	var ids []string
	for _, upstream := range release.Upstreams {
		ids = append(ids, upstream.ID)
	}
	return strings.Join(ids, ", ")
}

func releaseChoices() []string {
	var choices []string
	for _, upstream := range release.Upstreams {
		for _, version := range versions(upstream.Project) {
			choices = append(choices, upstream.ID+"="+version)
		}
	}
	return choices
}

func releaseHelp(project release.Project) string {
	names := versions(project)
	for i, r := range project.Releases() {
		if r.Default {
			names[i] += " (default)"
		}
	}
	return fmt.Sprintf("the cluster's %s `RELEASE`: %s", project, strings.Join(names, ", "))
}

// parse returns a request that has only the settings of the flags.
func (s *settings) parse(siteURL string) (validator.Request, error) {
	request := s.given
	request.SiteURL, request.Values, request.FeatureGates = siteURL, map[string]string{}, map[string]bool{}
	for _, pair := range s.values {
		name, value, found := strings.Cut(pair, "=")
		if !found || name == "" {
			return request, fmt.Errorf("--set takes NAME=value, not %q", pair)
		}
		request.Values[name] = value
	}
	for _, pair := range s.gates {
		name, value, _ := strings.Cut(pair, "=")
		on, err := strconv.ParseBool(strings.TrimSpace(value))
		if err != nil {
			return request, fmt.Errorf("--feature-gates takes NAME=true or NAME=false, not %q", pair)
		}
		request.FeatureGates[strings.TrimSpace(name)] = on
	}
	return request, nil
}
