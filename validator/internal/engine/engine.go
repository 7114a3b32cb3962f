// Package engine takes an input through a cluster's steps, in a cluster's order.
package engine

import (
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/schema"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/textrules"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

// MaxFindings limits the findings that a report shows. The manifest package has the limits on text.
const MaxFindings = 1_000

// Engine is everything that the checker knows.
type Engine struct {
	Kinds    []*rule.Kind
	Mutators []rule.Mutator
	Rules    []*rule.Rule
}

// Task is one input and its settings.
type Task struct {
	Sources, OldSources []*manifest.Source
	Cluster             release.Cluster
	Complete            bool
	Namespace           string
	Ignore              []string
}

// A check is the state of one Run.
type check struct {
	*Engine
	Task
	input        *rule.Input
	items, olds  []*item
	hasOwnSchema map[*schema.Type]*manifest.Source
}

// An item is one object of the input, or one document that is not an object, with what was learnt about it.
type item struct {
	*rule.Object
	rule.Result
	fault *manifest.Fault
	// source is the file that the item comes from.
	source *manifest.Source
	// checked is set for an object that gets a verdict.
	checked   bool
	found     []placed
	unchecked []report.NotChecked
	// crash holds a panic, which costs this item its verdict and spares the others.
	crash any
}

func (it *item) isFault() bool  { return it.fault != nil }
func (it *item) isUpdate() bool { return it.Object != nil && it.Old != nil }
func (it *item) isWorkload() bool {
	return it.Object != nil && it.Kind != nil && it.Kind.Children != nil
}

func (it *item) release() {
	it.Value, it.View, it.Findings, it.Gaps = nil, nil, nil, nil
	// Only a finding's fixes still need the spec as written.
	if len(it.found) == 0 {
		delete(it.Text.Value, "spec")
	}
}

func where(items []*item, keep func(*item) bool) []*item {
	return slices.DeleteFunc(slices.Clone(items), func(it *item) bool { return !keep(it) })
}

// Run checks one input. Findings carry no URL yet.
func (e *Engine) Run(task Task) report.Report {
	c := &check{Engine: e, Task: task, input: &rule.Input{
		Cluster: task.Cluster, Complete: task.Complete, Namespace: task.Namespace,
		Rules: slices.DeleteFunc(slices.Clone(e.Rules), func(r *rule.Rule) bool { return !task.Cluster.In(r.Releases) }),
	}}
	if err := c.parse(); err != nil {
		return Refusal(err)
	}
	c.gatherTypes()

	each(c.olds, c.identify, c.decode)
	each(c.items, c.identify)
	c.pairUpdates()

	// Rules read these objects' views, so each step ends for all of them before the next starts,
	// and only a step that reads no other object changes a view.
	shared := where(c.items, func(it *item) bool { return !it.isWorkload() })
	updates := where(shared, (*item).isUpdate)
	each(where(shared, func(it *item) bool { return !it.isUpdate() }), c.decode)
	each(updates, c.decodeAlone)
	c.index()
	each(c.olds, c.mutateOld)
	each(c.olds, c.applyMutations)
	each(updates, c.mergeWithOld, c.decode)
	each(shared, c.mutate)
	each(shared, c.applyMutations, c.validateSchema)
	each(shared, c.validate)
	each(shared, c.queue, c.conclude)

	// No rule reads another workload's view, so each goes all the way alone, and then gives its memory back.
	each(where(c.items, (*item).isWorkload),
		c.mergeWithOld, c.decode, c.mutate, c.applyMutations, c.validateSchema, c.validate, c.queue, c.conclude, (*item).release)
	return c.report()
}

// Refusal is the report for an input that is not checked at all.
func Refusal(reason error) report.Report {
	return report.Report{
		Verdict: report.Unchecked, Error: reason.Error(), Objects: []report.Object{}, Findings: []report.Finding{},
		NotChecked: []report.NotChecked{{Line: 1, Reason: "Nothing was checked: " + reason.Error() + ".", Object: -1}},
	}
}

func (c *check) parse() error {
	type document struct {
		*manifest.Document
		source *manifest.Source
		items  []*item
	}
	var documents []document
	for _, source := range slices.Concat(c.Sources, c.OldSources) {
		for _, d := range source.Documents() {
			documents = append(documents, document{Document: d, source: source})
		}
	}
	tooMany := fmt.Errorf("the input has more than %d documents or objects; check it in parts", manifest.MaxDocuments)
	if len(documents) > manifest.MaxDocuments {
		return tooMany
	}
	var crash atomic.Pointer[error]
	parallel(len(documents), func(i int) {
		d := &documents[i]
		defer func() {
			if cause := recover(); cause != nil {
				crash.Store(new(internalError(cause)))
			}
		}()
		objects, faults := d.Parse()
		for _, fault := range faults {
			d.items = append(d.items, &item{fault: &fault, source: d.source})
		}
		for _, text := range objects {
			it := &item{Object: rule.NewObject(text), source: d.source}
			it.Stages = map[report.Stage]report.Outcome{}
			d.items = append(d.items, it)
		}
	})
	if err := crash.Load(); err != nil {
		return *err
	}
	for _, d := range documents {
		if len(c.OldSources) > 0 && slices.Contains(c.OldSources, d.source) {
			c.olds = append(c.olds, d.items...)
		} else {
			c.items = append(c.items, d.items...)
		}
		c.input.Partial = c.input.Partial || slices.ContainsFunc(d.items, (*item).isFault)
	}
	if len(c.items)+len(c.olds) > manifest.MaxDocuments {
		return tooMany
	}
	for i, it := range c.items {
		if it.Object != nil {
			it.Index = i
		} else {
			it.found = []placed{it.placeFault(i)}
		}
	}
	return nil
}

func (c *check) pass(it *item, stage report.Stage) *rule.Pass {
	return &rule.Pass{Object: it.Object, Result: &it.Result, Input: c.input, Stage: stage}
}

// conclude gives an object's findings and gaps their places in the text.
func (c *check) conclude(it *item) {
	textrules.ReportUnreadable(c.pass(it, rule.Apply))
	it.found, it.unchecked = it.placeFindings(), it.placeGaps()
}

// each takes every object through the steps, on all cores.
func each(items []*item, steps ...func(*item)) {
	parallel(len(items), func(i int) {
		it := items[i]
		if it.Object == nil || it.crash != nil {
			return
		}
		defer func() { it.crash = recover() }()
		for _, step := range steps {
			step(it)
		}
	})
}

func parallel(n int, work func(i int)) {
	var next atomic.Int64
	worker := func() {
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			work(i)
		}
	}
	var others sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) - 1 {
		others.Go(worker)
	}
	worker()
	others.Wait()
}

func internalError(cause any) error {
	return fmt.Errorf("jobsetcheck itself failed (internal error: %v); please report this input", cause)
}
