// Package validator says what a Kubernetes cluster would do with JobSet and Kueue manifests:
// refuse them, accept them and never create their Pods, or never admit them.
//
// It does no I/O, and is safe for concurrent use. The same request always gets the same report.
package validator

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/engine"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
)

// MaxInputBytes limits the total size of a request's files, old files and values.
const MaxInputBytes = 16 << 20

// Validate checks one input. For wrong settings, or an input past a limit,
// the verdict is not-checked and Report.Error says why.
func Validate(request Request) Report {
	cluster, err := request.cluster()
	if err == nil {
		err = request.checkSize()
	}
	if err != nil {
		return engine.Refusal(err)
	}
	sources := func(files []File, old bool) (sources []*manifest.Source) {
		for _, file := range files {
			sources = append(sources, manifest.NewSource(file.Name, file.Text, old, request.Values))
		}
		return sources
	}
	answer := checker.Run(engine.Task{
		Sources: sources(request.Files, false), OldSources: sources(request.Old, true),
		Cluster: cluster, Complete: request.Complete, Namespace: request.Namespace, Ignore: request.Ignore,
	})
	for i, finding := range answer.Findings {
		answer.Findings[i].URL = RuleURL(request.SiteURL, finding.Rule)
	}
	return answer
}

// CheckSettings says what is wrong with a request's releases, gates, namespace or ignored rules.
func (r Request) CheckSettings() error {
	_, err := r.cluster()
	return err
}

func (r Request) cluster() (release.Cluster, error) {
	if r.Namespace != "" && len(validation.IsDNS1123Label(r.Namespace)) > 0 {
		return release.Cluster{}, fmt.Errorf("%s is not a namespace's name: use up to 63 lower-case letters, digits and hyphens", phrase.Value(r.Namespace))
	}
	for _, id := range r.Ignore {
		if err := checkRuleID(id); err != nil {
			return release.Cluster{}, err
		}
	}
	return release.Choose(r.Versions(), r.FeatureGates)
}

func checkRuleID(id string) error {
	var ids []string
	for _, r := range rules {
		ids = append(ids, r.ID)
	}
	if slices.Contains(ids, id) {
		return nil
	}
	if near, ok := phrase.Nearest(id, ids); ok {
		return fmt.Errorf("no rule is named %s; did you mean %s?", phrase.Value(id), near)
	}
	return fmt.Errorf("no rule is named %s", phrase.Value(id))
}

func (r Request) checkSize() error {
	size := 0
	for _, file := range slices.Concat(r.Files, r.Old) {
		size += manifest.Size(file.Text, r.Values)
	}
	for _, value := range r.Values {
		size += len(value)
	}
	if size > MaxInputBytes {
		return fmt.Errorf("the input is larger than the limit of %d MiB; check it in parts", MaxInputBytes>>20)
	}
	return nil
}
