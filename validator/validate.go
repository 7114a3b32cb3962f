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

// MaxInputBytes limits the total size of a request's files, old files and values, and MaxLinkBytes that of the text in a link.
const (
	MaxInputBytes = 256 << 20
	MaxLinkBytes  = 16 << 20
)

// Validate checks one input. For wrong settings, or an input past a limit,
// the verdict is not-checked and Report.Error says why.
func Validate(request Request) Report { return ValidateWithProgress(request, nil) }

// ValidateWithProgress is Validate, and tells progress, if that is not nil, how many bytes have been read, about once for each percent.
func ValidateWithProgress(request Request, progress func(done, total int)) Report {
	return request.run(nil, progress, func(file File, old bool) (*manifest.Source, bool) {
		return manifest.NewSource(file.Name, file.Text, old, request.Values), true
	})
}

// run takes each file's source from open, which also says whether that is still to be read.
func (r Request) run(memory *engine.Memory, progress func(done, total int), open func(file File, old bool) (*manifest.Source, bool)) Report {
	cluster, err := r.cluster()
	if err == nil {
		err = r.checkSize()
	}
	if err != nil {
		return engine.Refusal(err)
	}
	meter := &progressMeter{tell: progress}
	sources := func(files []File, old bool) (sources []*manifest.Source) {
		for _, file := range files {
			source, unread := open(file, old)
			if unread && progress != nil {
				source.OnRead, meter.total = meter.add, meter.total+len(file.Text)
			}
			sources = append(sources, source)
		}
		return sources
	}
	answer := checker.Run(engine.Task{
		Sources: sources(r.Files, false), OldSources: sources(r.Old, true),
		Cluster: cluster, Complete: r.Complete, Namespace: r.Namespace, Ignore: r.Ignore, Memory: memory,
	})
	for i, finding := range answer.Findings {
		answer.Findings[i].URL = RuleURL(r.SiteURL, finding.Rule)
		for j, other := range finding.SeeAlso {
			finding.SeeAlso[j].URL = RuleURL(r.SiteURL, other.Rule)
		}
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
		return fmt.Errorf("the input is larger than the limit of %d MiB", MaxInputBytes>>20)
	}
	return nil
}
