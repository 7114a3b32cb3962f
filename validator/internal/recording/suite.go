package recording

import (
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/fixture"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// Suite is the cases of one file of recordings. They are all for the same releases.
type Suite struct {
	Name string
	Path string
	// Generated suites are recorded without their messages.
	Generated bool
	// CaseNames lists the cases, and Case makes the one at an index.
	CaseNames []string
	Case      func(index int) Case
}

// Suites returns everything that is recorded, given the root of the repository.
func Suites(root string) ([]Suite, error) {
	suites, err := written(root)
	for _, g := range generators() {
		suites = append(suites, g.suite(0, g.recorded, folder(root)))
	}
	return suites, err
}

func folder(root string) string { return filepath.Join(root, "validator", "testdata", "recorded") }

func pathIn(folder, suite string) string { return filepath.Join(folder, suite+".jsonl") }

// written returns the fixtures and the rule pages' examples, in one suite for each pair of releases.
func written(root string) ([]Suite, error) {
	fixtures, err := fixture.Fixtures(filepath.Join(root, "validator", "testdata"))
	if err != nil {
		return nil, err
	}
	examples, err := fixture.Examples(filepath.Join(root, "docs", "rules"))
	if err != nil {
		return nil, err
	}
	byReleases := map[string][]Case{}
	for _, f := range slices.Concat(fixtures, examples) {
		for _, c := range onEveryRelease(Case{Name: f.Name, Request: f.Request, Through: report.Start}) {
			// Another release may lack one of the case's gates.
			if cluster, err := c.Cluster(); err == nil {
				name := cluster.Of(release.JobSet).Slug() + "_kueue-" + cluster.Of(release.Kueue).Version()
				byReleases[name] = append(byReleases[name], c)
			}
		}
	}
	var suites []Suite
	for _, name := range slices.Sorted(maps.Keys(byReleases)) {
		suite := Suite{Name: name, Path: pathIn(folder(root), name), Case: func(index int) Case { return byReleases[name][index] }}
		for _, c := range byReleases[name] {
			suite.CaseNames = append(suite.CaseNames, c.Name)
		}
		suites = append(suites, suite)
	}
	return suites, nil
}

// onEveryRelease adds to a case that names no release the same case for each other release, at the apply stage.
func onEveryRelease(c Case) []Case {
	cases := []Case{c}
	if c.Request.JobSetVersion != "" || c.Request.KueueVersion != "" {
		return cases
	}
	for _, r := range append(slices.Clone(release.Supported), release.Release{}) {
		other := Case{Name: c.Name, Request: c.Request, Through: report.Apply, Repeated: true}
		switch {
		case r.Default: // as is the one release of each other project
			continue
		case r.Project != release.JobSet:
			other.Request.KueueVersion = r.Version()
		case strings.Contains(strings.ToLower(c.Request.Files[0].Text), "jobset"):
			other.Request.JobSetVersion = r.Version()
		default:
			continue
		}
		cases = append(cases, other)
	}
	return cases
}

// Recorded is a case with the cluster's answer.
type Recorded struct {
	Case
	Entry Entry
}

// Load parts the suite's cases into those that have a recording and those whose recording is missing or stale.
func (s Suite) Load() (recorded []Recorded, missing []Case, err error) {
	entries, err := Read(s.Path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, nil, err
	}
	byKey := map[string]Entry{}
	for _, entry := range entries {
		byKey[entry.Key] = entry
	}
	for i := range s.CaseNames {
		c := s.Case(i)
		if entry, ok := byKey[c.Key()]; ok {
			entry.Name = c.Name
			recorded = append(recorded, Recorded{c, entry})
		} else {
			missing = append(missing, c)
		}
	}
	return recorded, missing, nil
}
