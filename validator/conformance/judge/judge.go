// Package judge asks a real control plane what it does with manifests, many at a time.
package judge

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
	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// Judge asks one control plane.
type Judge struct {
	*plane.Plane
	// UseKubectl has kubectl send the text of every case. Otherwise only text that it alone can read goes through it.
	UseKubectl bool

	sandboxes  atomic.Int64
	namespaces sync.Map
	names      claims
}

// trial is a case on its way through the stages.
type trial struct {
	recording.Case
	documents, old []document
	settings       plane.Settings
	withKueue      bool

	mu    sync.Mutex
	entry recording.Entry
	// err is a fault of the harness. The case then has no answer.
	err error
}

// Ask returns the answers for cases of the plane's releases. An error names the cases that have none.
func (j *Judge) Ask(ctx context.Context, cases []recording.Case) ([]recording.Entry, error) {
	bySettings := map[string][]*trial{}
	for _, c := range cases {
		t := newTrial(c)
		key := fmt.Sprint(t.settings)
		bySettings[key] = append(bySettings[key], t)
	}
	var entries []recording.Entry
	var faults []error
	for _, key := range slices.Sorted(maps.Keys(bySettings)) {
		trials := bySettings[key]
		err := j.runStages(ctx, trials)
		if ctx.Err() != nil {
			return entries, ctx.Err()
		}
		for _, t := range trials {
			if fault := cmp.Or(t.err, err); fault != nil {
				faults = append(faults, fmt.Errorf("%s: %w", t.Name, fault))
			} else {
				entries = append(entries, t.conclude())
			}
		}
	}
	return entries, errors.Join(faults...)
}

func newTrial(c recording.Case) *trial {
	documents := readDocuments(c.Request.Files, c.Request.Values)
	t := &trial{
		Case: c, documents: withoutForeign(documents), old: withoutForeign(readDocuments(c.Request.Old, c.Request.Values)),
		settings:  plane.Settings{Gates: c.Request.FeatureGates, Kueue: kueueConfiguration(objectsOf(documents))},
		withKueue: c.Request.KueueVersion != release.None,
		entry:     recording.Entry{Name: c.Name, Key: c.Key()},
	}
	// An update meets whatever the controllers have made of the old object by then, which no manifest tells.
	if len(t.old) > 0 {
		t.Through = report.Apply
	}
	return t
}

func (j *Judge) runStages(ctx context.Context, trials []*trial) error {
	err := j.Run(ctx, trials[0].settings, "")
	if errors.Is(err, plane.ErrExited) && strings.Contains(err.Error(), `"logger":"setup"`) {
		for _, t := range trials {
			t.entry.Unasked = "the controller does not start with these settings: " + setupError(err)
		}
		return nil
	}
	if err != nil {
		return err
	}
	j.applyStage(ctx, trials)
	if err := j.childrenStage(ctx, reaching(trials, report.Apply)); err != nil {
		return err
	}
	return j.queueStage(ctx, reaching(trials, report.Children))
}

// reaching returns the trials that have passed a stage and ask for more.
func reaching(trials []*trial, passed report.Stage) []*trial {
	return slices.DeleteFunc(slices.Clone(trials), func(t *trial) bool {
		return t.err != nil || t.entry.Through != passed || t.Through == passed || t.entry.Unasked != "" || len(t.entry.Messages()) > 0
	})
}

func (t *trial) namespace() string { return cmp.Or(t.Request.Namespace, "default") }

// note adds messages to one of the entry's lists, or a fault to the trial.
func (t *trial) note(list *[]string, messages []string, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, message := range messages {
		*list = append(*list, stabilise(message))
	}
	slices.Sort(*list)
	*list = slices.Compact(*list)
	t.err = errors.Join(t.err, err)
}

func (t *trial) conclude() recording.Entry {
	switch e := &t.entry; {
	case e.Through == "":
		e.Verdict = report.Unchecked
	case len(e.Apply) > 0:
		e.Verdict = report.Rejected
	case len(e.Children) > 0:
		e.Verdict = report.ChildrenFail
	case len(e.Queue)+len(e.Inactive) > 0:
		e.Verdict = report.NeverAdmitted
	default:
		e.Verdict = report.OK
	}
	return t.entry
}

// each works on several items at a time, and logs how far a long list has got.
func each[T any](what string, items []T, work func(T)) {
	var workers errgroup.Group
	workers.SetLimit(8)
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
