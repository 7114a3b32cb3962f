package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/jobsetcheck/jobsetcheck/validator/conformance/plane"
	"github.com/jobsetcheck/jobsetcheck/validator/conformance/recorder"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/recording"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
)

// saveEvery bounds what an interrupted run loses.
const saveEvery = 500

// runner runs a command on one suite after another, and keeps a control plane for as long as they have the same releases.
type runner struct {
	options
	recorder *recorder.Recorder
	releases [2]release.Release
	tallies  []tally
}

func (s *runner) record(ctx context.Context, suite recording.Suite) error {
	if !slices.ContainsFunc(suite.CaseNames, func(name string) bool { return s.chooses(suite, name) }) {
		return nil
	}
	recorded, wanted, err := suite.Load()
	if err != nil {
		return err
	}
	entries := map[string]recording.Entry{}
	for _, r := range recorded {
		if entries[r.Name] = r.Entry; s.again {
			wanted = append(wanted, r.Case)
		}
	}
	save := func(answers []recording.Entry) error {
		for _, answer := range answers {
			if suite.Generated && s.seed == 0 {
				answer.Apply, answer.Children, answer.Queue, answer.Inactive, answer.Start = nil, nil, nil, nil, nil
			}
			entries[answer.Name] = answer
		}
		return recording.Write(suite.Path, slices.Collect(maps.Values(entries)))
	}
	wanted = slices.DeleteFunc(wanted, func(c recording.Case) bool { return !s.chooses(suite, c.Name) || c.Repeated && !s.repeats })
	return errors.Join(save(nil), s.askAbout(ctx, suite, wanted, save))
}

func (s *runner) ask(ctx context.Context, suite recording.Suite) error {
	printer := json.NewEncoder(os.Stdout)
	printer.SetEscapeHTML(false)
	return s.askAbout(ctx, suite, s.chosen(suite), func(answers []recording.Entry) (err error) {
		for _, answer := range answers {
			answer.Name = suite.Name + "/" + answer.Name
			err = errors.Join(err, printer.Encode(answer))
		}
		return err
	})
}

func (s *runner) show(_ context.Context, suite recording.Suite) error {
	for _, c := range s.chosen(suite) {
		for _, file := range slices.Concat(c.Request.Old, c.Request.Files) {
			fmt.Printf("---\n# %s/%s: %s\n%s", suite.Name, c.Name, file.Name, file.Text)
		}
	}
	return nil
}

func (o options) chooses(suite recording.Suite, name string) bool {
	return o.pattern.MatchString(suite.Name + "/" + name)
}

func (o options) chosen(suite recording.Suite) []recording.Case {
	var cases []recording.Case
	for i, name := range suite.CaseNames {
		if o.chooses(suite, name) {
			cases = append(cases, suite.Case(i))
		}
	}
	return cases
}

// askAbout hands over the cluster's answers as they come.
func (s *runner) askAbout(ctx context.Context, suite recording.Suite, cases []recording.Case, take func([]recording.Entry) error) error {
	if len(cases) == 0 {
		return nil
	}
	log.Printf("%s: asking about %d cases", suite.Name, len(cases))
	err := s.start(ctx, cases[0])
	if err != nil {
		return err
	}
	// kubectl reads a text alike whatever the release, and costs ten times what the requests do.
	s.recorder.UseKubectl = !suite.Generated && s.releases[0].Default && s.releases[1].Default
	for chunk := range slices.Chunk(cases, saveEvery) {
		if err = errors.Join(err, s.recorder.Ask(ctx, chunk, take)); ctx.Err() != nil {
			break
		}
	}
	return err
}

// start provides a control plane with the releases of a case.
func (s *runner) start(ctx context.Context, c recording.Case) error {
	cluster, err := c.Cluster()
	releases := [2]release.Release{cluster.Of(release.JobSet), cluster.Of(release.Kueue)}
	if err != nil || s.recorder != nil && s.releases == releases {
		return err
	}
	s.stop()
	var others []plane.Operator
	if cluster.Of(release.JobSet).Default {
		others = plane.OtherOperators
	}
	running, err := plane.Start(ctx, s.programs, cluster, others...)
	if err == nil {
		s.recorder, s.releases = &recorder.Recorder{Plane: running}, releases
	}
	return err
}

func (s *runner) stop() {
	if s.recorder != nil {
		s.recorder.Stop()
		s.recorder = nil
	}
}

// dropOtherFiles deletes the recordings for releases that no case names any more.
func dropOtherFiles(suites []recording.Suite) error {
	files, err := filepath.Glob(filepath.Join(filepath.Dir(suites[0].Path), "jobset-*.jsonl"))
	for _, file := range files {
		if !slices.ContainsFunc(suites, func(s recording.Suite) bool { return s.Path == file }) {
			err = errors.Join(err, os.Remove(file))
		}
	}
	return err
}
