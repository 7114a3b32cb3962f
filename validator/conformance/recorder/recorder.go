// Package recorder asks a real control plane what it does with manifests, many at a time.
package recorder

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/jobsetcheck/jobsetcheck/validator/conformance/plane"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/recording"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// Recorder asks one control plane.
type Recorder struct {
	*plane.Plane
	// UseKubectl has kubectl send the text of every case. Otherwise only text that it alone can read goes through it.
	UseKubectl bool

	sandboxes  atomic.Int64
	namespaces sync.Map
	names      nameLocks
}

// Ask gives take the answers for cases of the plane's releases, some at a time. An error names the cases that have none.
func (r *Recorder) Ask(ctx context.Context, cases []recording.Case, take func([]recording.Entry) error) (faults error) {
	bySettings := map[string][]*question{}
	for _, c := range cases {
		q := newQuestion(c)
		key := fmt.Sprint(q.settings)
		bySettings[key] = append(bySettings[key], q)
	}
	for _, key := range slices.Sorted(maps.Keys(bySettings)) {
		questions := bySettings[key]
		err := r.runStages(ctx, questions)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		var entries []recording.Entry
		for _, q := range questions {
			if fault := cmp.Or(q.err, err); fault != nil {
				faults = errors.Join(faults, fmt.Errorf("%s: %w", q.Name, fault))
			} else {
				entries = append(entries, q.conclude())
			}
		}
		faults = errors.Join(faults, take(entries))
	}
	return faults
}

// runStages asks about cases that have the same settings.
func (r *Recorder) runStages(ctx context.Context, questions []*question) error {
	settings := questions[0].settings
	for _, q := range questions {
		settings.Others = append(settings.Others, q.operators()...)
	}
	err := r.Run(ctx, settings, "")
	if chosen := settings.Kueue != nil || len(settings.Gates) > 0; chosen && errors.Is(err, plane.ErrExited) && strings.Contains(err.Error(), `"logger":"setup"`) {
		for _, q := range questions {
			q.entry.Unasked = "the controller does not start with these settings: " + setupError(err)
		}
		return nil
	}
	if err != nil {
		return err
	}
	r.applyStage(ctx, questions)
	if questions[0].Busy {
		return r.busyStage(ctx, settings, questions)
	}
	if err := r.childrenStage(ctx, settings, reaching(questions, report.Apply)); err != nil {
		return err
	}
	return r.queueAndStartStages(ctx, settings, reaching(questions, report.Children))
}

// reaching returns the questions that have passed a stage and ask for more.
func reaching(questions []*question, passed report.Stage) []*question {
	return slices.DeleteFunc(slices.Clone(questions), func(q *question) bool {
		failed := len(q.entry.Messages()) > 0 && (passed != report.Children || !q.queuesFirst())
		return q.err != nil || q.entry.Through != passed || q.Through == passed || q.entry.Unasked != "" || failed
	})
}

// each works on several items at a time, and logs how far a long list has got.
func each[T any](what string, items []T, work func(T)) {
	var workers errgroup.Group
	workers.SetLimit(12)
	for i, item := range items {
		if i%100 == 99 {
			log.Printf("%s: %d of %d", what, i+1, len(items))
		}
		workers.Go(func() error {
			work(item)
			return nil
		})
	}
	_ = workers.Wait() // No worker returns an error.
}
