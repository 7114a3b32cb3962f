package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"

	"github.com/jobsetcheck/jobsetcheck/validator/conformance/judge"
	"github.com/jobsetcheck/jobsetcheck/validator/conformance/plane"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/recording"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
)

// saveEvery bounds what an interrupted run loses.
const saveEvery = 500

func (o options) record(ctx context.Context, suite recording.Suite) error {
	if !slices.ContainsFunc(suite.CaseNames, func(name string) bool { return o.chooses(suite, name) }) {
		return nil
	}
	recorded, missing, err := suite.Load()
	if err != nil {
		return err
	}
	var entries []recording.Entry
	for _, r := range recorded {
		entries = append(entries, r.Entry)
	}
	save := func(answers []recording.Entry) error {
		for _, answer := range answers {
			if suite.Generated {
				answer.Apply, answer.Children, answer.Queue, answer.Inactive = nil, nil, nil, nil
			}
			entries = append(entries, answer)
		}
		return recording.Write(suite.Path, entries)
	}
	missing = slices.DeleteFunc(missing, func(c recording.Case) bool { return !o.chooses(suite, c.Name) })
	return errors.Join(save(nil), o.judge(ctx, suite, missing, save))
}

func (o options) ask(ctx context.Context, suite recording.Suite) error {
	printer := json.NewEncoder(os.Stdout)
	printer.SetEscapeHTML(false)
	return o.judge(ctx, suite, o.chosen(suite), func(answers []recording.Entry) (err error) {
		for _, answer := range answers {
			answer.Name = suite.Name + "/" + answer.Name
			err = errors.Join(err, printer.Encode(answer))
		}
		return err
	})
}

func (o options) show(_ context.Context, suite recording.Suite) error {
	for _, c := range o.chosen(suite) {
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

// judge starts a control plane for the cases, and hands over the answers as they come.
func (o options) judge(ctx context.Context, suite recording.Suite, cases []recording.Case, take func([]recording.Entry) error) error {
	if len(cases) == 0 {
		return nil
	}
	log.Printf("%s: asking about %d cases", suite.Name, len(cases))
	asker, cluster, err := o.start(ctx, cases[0])
	if err != nil {
		return err
	}
	defer asker.Stop()
	// kubectl reads a text alike whatever the release, and costs ten times what the requests do.
	asker.UseKubectl = !suite.Generated && cluster.Of(release.JobSet).Default && cluster.Of(release.Kueue).Default
	for chunk := range slices.Chunk(cases, saveEvery) {
		answers, unanswered := asker.Ask(ctx, chunk)
		if err = errors.Join(err, unanswered, take(answers)); ctx.Err() != nil {
			break
		}
	}
	return err
}

// start starts a control plane with the releases of a case.
func (o options) start(ctx context.Context, c recording.Case) (*judge.Judge, release.Cluster, error) {
	cluster, err := c.Cluster()
	if err != nil {
		return nil, cluster, err
	}
	running, err := plane.Start(ctx, o.programs, cluster)
	return &judge.Judge{Plane: running}, cluster, err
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
